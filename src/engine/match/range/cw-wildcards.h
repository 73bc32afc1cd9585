#pragma once

#include "match/cw-probe.h"

G_BEGIN_DECLS

/* The wildcard cells of a table. */
typedef struct _CwWildcards CwWildcards;

/* Takes over @rows (element-type gint32), which are in the order they are tried.
 * Returns: (nullable): NULL once cancelled */
CwWildcards *cw_wildcards_new (CwRules *rules, GArray *rows, GCancellable *cancellable);
void cw_wildcards_free (CwWildcards *wildcards);

/* Changes each of @rows for a wildcard that fits the cell and is tried before it. */
void cw_wildcards_find (const CwWildcards *wildcards, const CwProbe *probe, gint32 *rows);

G_END_DECLS

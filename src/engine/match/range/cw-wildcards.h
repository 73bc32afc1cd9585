#pragma once

#include "match/cw-finder.h"
#include "match/index/cw-literals.h"

/* The wildcard cells of a table. */
typedef struct _CwWildcards CwWildcards;

/* Returns: (nullable): NULL where there are none, and once cancelled */
CwWildcards *cw_wildcards_new (CwRules *rules, GCancellable *cancellable);
void cw_wildcards_free (CwWildcards *wildcards);

/* Changes each of @rows for a wildcard that fits the cell and is tried before it. */
void cw_wildcards_find (const CwWildcards *wildcards, CwCandidates *candidates,
                        const CwProbe *probe, gint32 *rows);

/* Appends to @fits the rows that fit the one cell of @probe, in no order. */
void cw_wildcards_list_fits (const CwWildcards *wildcards, CwCandidates *candidates,
                             const CwProbe *probe, GArray *fits);

/* Returns: (transfer full): which of the wildcards in @keys are worth trying on a text */
CwLiterals *cw_wildcards_index_pieces (const CwColumn *keys, GCancellable *cancellable);

/* Whether @key is @wildcard with any text in place of each star. */
gboolean cw_wildcard_fits (CwText wildcard, CwText key);

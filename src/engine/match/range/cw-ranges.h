#pragma once

#include "match/cw-probe.h"

G_BEGIN_DECLS

/* The ranges, wildcards and default rows of a table. */
typedef struct _CwRanges CwRanges;

CwRanges *cw_ranges_new (CwRules *rules, gboolean exclude_high, GCancellable *cancellable,
                         GError **error);
void cw_ranges_free (CwRanges *ranges);

/* Writes each cell's row, or CW_NONE. */
void cw_ranges_find (const CwRanges *ranges, const CwProbe *probe, gint32 *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRanges, cw_ranges_free)

G_END_DECLS

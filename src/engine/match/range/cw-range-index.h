#pragma once

#include "match/cw-finder.h"

G_BEGIN_DECLS

/* The bounds and the default rows of a table. Rows with a wildcard are left out. */
typedef struct _CwRangeIndex CwRangeIndex;

/* Reads the bounds as @type. Unless that is the field's own, it leaves no notes in @rules. */
CwRangeIndex *cw_range_index_new (CwRules *rules, CwValueType type, GCancellable *cancellable,
                                  GError **error);
void cw_range_index_free (CwRangeIndex *ranges);

/* Writes each cell's row, or CW_NONE. */
void cw_range_index_find (const CwRangeIndex *ranges, const CwProbe *probe, gint32 *rows);

/* Gives the cells whose row is CW_NONE the default one. */
void cw_range_index_find_default (const CwRangeIndex *ranges, const CwProbe *probe, gint32 *rows);

/* Appends to @fits the rows that hold the one cell of @probe, in no order. */
void cw_range_index_list_fits (const CwRangeIndex *ranges, const CwProbe *probe, GArray *fits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRangeIndex, cw_range_index_free)

G_END_DECLS

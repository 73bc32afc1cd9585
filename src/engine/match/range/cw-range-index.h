#pragma once

#include "match/cw-finder.h"
#include "match/range/cw-row-range.h"

/* The bounds and the default rows of a table. Rows with a wildcard or only a value are left out. */
typedef struct _CwRangeIndex CwRangeIndex;

/* Unless @reading has the field's own type, it leaves no notes in @rules, and passes over the rows
 * whose bounds it cannot read. Dates are found by their position on its clock. */
CwRangeIndex *cw_range_index_new (CwRules *rules, const CwBoundsReading *reading,
                                  GCancellable *cancellable, GError **error);
void cw_range_index_free (CwRangeIndex *ranges);

/* Writes each cell's row, or CW_NONE. */
void cw_range_index_find (const CwRangeIndex *ranges, const CwProbe *probe, gint32 *rows);

/* Gives the cells whose row is CW_NONE the default one. */
void cw_range_index_find_default (const CwRangeIndex *ranges, const CwProbe *probe, gint32 *rows);

/* Appends to @fits the rows that hold the one cell of @probe, in no order. Under "join" that is
 * every prefix, and else only the longest. */
void cw_range_index_list_fits (const CwRangeIndex *ranges, const CwProbe *probe, GArray *fits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRangeIndex, cw_range_index_free)

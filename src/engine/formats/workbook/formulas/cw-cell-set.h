#pragma once

#include "formats/workbook/sheet/cw-cell-range.h"

/* Some of a sheet's cells, at about a bit each. */
typedef struct _CwCellSet CwCellSet;

CwCellSet *cw_cell_set_new (void);
void cw_cell_set_free (CwCellSet *set);
void cw_cell_set_add (CwCellSet *set, guint32 row, guint32 column);
void cw_cell_set_add_range (CwCellSet *set, CwCellRange range);

/* Whether any cell of @range is in the (nullable) @set. */
gboolean cw_cell_set_meets (const CwCellSet *set, CwCellRange range);

static inline gboolean
cw_cell_set_contains (const CwCellSet *set, guint32 row, guint32 column)
{
  return set != NULL && cw_cell_set_meets (set, (CwCellRange){ row, column, row, column });
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwCellSet, cw_cell_set_free)

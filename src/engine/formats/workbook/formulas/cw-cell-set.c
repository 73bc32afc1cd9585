#include "formats/workbook/formulas/cw-cell-set.h"

#define PAGE_ROWS 4096U
#define N_PAGES (CW_SHEET_ROWS / PAGE_ROWS + 1)

typedef struct
{
  guint64 *pages[N_PAGES]; /* (nullable): a bit for each row */
} Column;

struct _CwCellSet
{
  GPtrArray *columns; /* (element-type Column) (nullable items) */
  GArray *ranges;     /* (element-type CwCellRange): those too large for bits */
};

static void
free_column_cb (gpointer data)
{
  Column *column = data;
  for (guint i = 0; column != NULL && i < N_PAGES; i++)
    g_free (column->pages[i]);
  g_free (column);
}

CwCellSet *
cw_cell_set_new (void)
{
  CwCellSet *set = g_new (CwCellSet, 1);
  set->columns = g_ptr_array_new_with_free_func (free_column_cb);
  set->ranges = g_array_new (FALSE, FALSE, sizeof (CwCellRange));
  return set;
}

void
cw_cell_set_free (CwCellSet *set)
{
  if (set == NULL)
    return;
  g_ptr_array_unref (set->columns);
  g_array_unref (set->ranges);
  g_free (set);
}

void
cw_cell_set_add (CwCellSet *set, guint32 row, guint32 column)
{
  if (column >= set->columns->len)
    g_ptr_array_set_size (set->columns, (int) column + 1);
  if (set->columns->pdata[column] == NULL)
    set->columns->pdata[column] = g_new0 (Column, 1);
  guint64 **page = &((Column *) set->columns->pdata[column])->pages[row / PAGE_ROWS];
  if (*page == NULL)
    *page = g_new0 (guint64, PAGE_ROWS / 64);
  (*page)[row % PAGE_ROWS / 64] |= (guint64) 1 << row % 64;
}

void
cw_cell_set_add_range (CwCellSet *set, CwCellRange range)
{
  if ((guint64) (range.bottom - range.top + 1) * (range.right - range.left + 1) > PAGE_ROWS)
    g_array_append_val (set->ranges, range);
  else
    for (guint32 column = range.left; column <= range.right; column++)
      for (guint32 row = range.top; row <= range.bottom; row++)
        cw_cell_set_add (set, row, column);
}

static gboolean
column_meets (const Column *column, guint32 top, guint32 bottom)
{
  for (guint32 row = top; row <= bottom;)
    {
      const guint64 *page = column->pages[row / PAGE_ROWS];
      guint64 bits = page != NULL ? page[row % PAGE_ROWS / 64] >> row % 64 : 0;
      if (bits != 0)
        return row + __builtin_ctzll (bits) <= bottom;
      row = (row | (page != NULL ? 63 : PAGE_ROWS - 1)) + 1;
    }
  return FALSE;
}

gboolean
cw_cell_set_meets (const CwCellSet *set, CwCellRange range)
{
  if (set == NULL)
    return FALSE;
  for (guint32 i = range.left; i <= range.right && i < set->columns->len; i++)
    if (set->columns->pdata[i] != NULL &&
        column_meets (set->columns->pdata[i], range.top, range.bottom))
      return TRUE;
  for (guint i = 0; i < set->ranges->len; i++)
    if (cw_cell_ranges_meet (g_array_index (set->ranges, CwCellRange, i), range))
      return TRUE;
  return FALSE;
}

#pragma once

#include "formats/workbook/xlsx/cw-xlsx-tables.h"

typedef struct
{
  guint sheet;
  CwCellRange range;
} CwSheetRange;

/* The copy of some of the workbook's cells that its pivot tables are made from. */
typedef struct
{
  char *part;
  char *source;         /* (nullable): those cells as a formula names them, where that is known */
  CwSheetRange cells;   /* likewise; its top is 0 where it is not */
  GArray *shown_in;     /* (element-type CwSheetRange): the cells that its pivot tables fill */
  GHashTable *filtered; /* the numbers of the fields of which one of those shows only some items */
} CwXlsxPivotCache;

/* Caches of data from outside the workbook are left out.
 * Returns: (transfer full) (element-type CwXlsxPivotCache) (nullable) */
GArray *cw_xlsx_pivots_read (const CwXlsx *xlsx, GArray *tables, GError **error);

#pragma once

#include "formats/workbook/xlsx/cw-xlsx.h"

/* A range that was formatted as a table. Formulas can refer to it and its columns by name. */
typedef struct
{
  char *part;
  char *name;
  guint sheet;
  CwCellRange range;
  gboolean has_header;
  gboolean has_totals;
  gboolean in_formulas; /* some formula that has been read names its columns */
  GPtrArray *columns;   /* (element-type utf8) */
  GString *formulas;    /* of its calculated columns and totals, with commas between */
  guint32 last_id;      /* of its columns */
} CwXlsxTable;

/* Returns: (transfer full) (element-type CwXlsxTable) (nullable): those of @only_sheet, or of all
 * sheets for -1 */
GArray *cw_xlsx_tables_read (const CwXlsx *xlsx, int only_sheet, GError **error);

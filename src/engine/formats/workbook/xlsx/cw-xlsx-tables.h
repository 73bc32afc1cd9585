#pragma once

#include "formats/workbook/xlsx/cw-xlsx.h"

G_BEGIN_DECLS

/* A range that was formatted as a table. Formulas can refer to it and its columns by name. */
typedef struct
{
  char *part;
  char *name;
  guint sheet;
  CwCellRange range;
  gboolean has_header;
  gboolean is_queried; /* its columns come from outside the workbook */
  GPtrArray *columns;  /* (element-type utf8) */
  guint32 last_id;     /* of its columns */
} CwXlsxTable;

/* Returns: (transfer full) (element-type CwXlsxTable) (nullable): those of all sheets */
GArray *cw_xlsx_tables_read (const CwXlsx *xlsx, GError **error);

G_END_DECLS

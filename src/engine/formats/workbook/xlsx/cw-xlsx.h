#pragma once

#include "formats/workbook/package/cw-relations.h"
#include "formats/workbook/sheet/cw-sheet.h"
#include "formats/workbook/xlsx/cw-shared-strings.h"
#include "formats/workbook/xlsx/cw-xlsx-styles.h"

G_BEGIN_DECLS

/* An .xlsx or .xlsm workbook. */
typedef struct
{
  CwWorkbook book;
  char *part;        /* that lists the sheets */
  GArray *relations; /* (element-type CwRelation): of that part */
  gboolean from_1904;

  /* Loaded with the first sheet that is read. */
  GArray *styles;           /* (nullable) (element-type CwNumberFormat) */
  CwSharedStrings *strings; /* (nullable) */
} CwXlsx;

/* Takes over @package. */
CwWorkbook *cw_xlsx_open (CwPackage *package, GCancellable *cancellable, GError **error);

/* Returns: (nullable): NULL for a workbook of another kind */
CwXlsx *cw_xlsx_from (CwWorkbook *book);

/* Returns: (transfer none) (nullable): the part of @type, such as "styles", if it is there */
const char *cw_xlsx_find_part (const CwXlsx *xlsx, const char *type);

CwSheetReader *cw_xlsx_sheet_open (CwXlsx *xlsx, guint sheet, GError **error);

G_END_DECLS

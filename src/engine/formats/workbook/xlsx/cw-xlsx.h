#pragma once

#include "formats/workbook/formulas/cw-cell-set.h"
#include "formats/workbook/package/cw-relations.h"
#include "formats/workbook/sheet/cw-sheet.h"
#include "formats/workbook/xlsx/cw-shared-strings.h"
#include "formats/workbook/xlsx/cw-xlsx-styles.h"

/* A copy that asks for calculation says by this "calcId" that the results it has are real. To
 * Excel it is merely an old version. */
#define CW_XLSX_OWN_CALCULATION "103277"

/* An .xlsx or .xlsm workbook. */
typedef struct
{
  CwWorkbook book;
  char *part;        /* that lists the sheets */
  GArray *relations; /* (element-type CwRelation): of that part */

  /* It asks to be calculated as it opens, so a result of 0 may only hold the place of one. */
  gboolean has_placeholders;
  CwCellSet *calculated; /* by sheet and column: where another result than 0 has been met */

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

gboolean cw_xlsx_has_macros (const CwXlsx *xlsx);

/* Whether @relation leads to a sheet of macros or a dialog. Those may have cells, but no data. */
gboolean cw_xlsx_is_program_sheet (const CwRelation *relation);

CwSheetReader *cw_xlsx_sheet_open (CwXlsx *xlsx, guint sheet, GError **error);

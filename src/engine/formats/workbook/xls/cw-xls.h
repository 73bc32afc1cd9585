#pragma once

#include "formats/workbook/sheet/cw-sheet.h"
#include "formats/workbook/xls/cw-biff.h"

/* A workbook of Excel 97 to 2003. All of its records are in memory. */
typedef struct
{
  CwWorkbook book;
  GBytes *records;
  GArray *starts;  /* (element-type CwBiff): of each of the book's sheets */
  GArray *styles;  /* (element-type CwNumberFormat) */
  GArray *strings; /* (element-type CwText): the shared ones */
  GArray *links;   /* (element-type int): the sheets that formulas name, or -1 if not here */
  GArray *names;   /* (element-type CwBiff): the record of each defined name */
  CwArena arena;
  gboolean was_calculated; /* it names the version of the program that worked out its formulas */
} CwXls;

/* Takes over @package, which has no archive. */
CwWorkbook *cw_xls_open (CwPackage *package, GCancellable *cancellable, GError **error);

CwSheetReader *cw_xls_sheet_open (CwWorkbook *book, guint sheet, GError **error);

/* Whether the sheet whose records follow @biff is one with a grid, and not a chart, a macro sheet
 * or a dialog. One that is damaged counts as having cells: its fault shows if it is chosen. */
gboolean cw_xls_sheet_survey (CwBiff biff, gboolean *has_cells);

/* Both return FALSE. @sheet is (nullable). */
gboolean cw_xls_fail_damaged (const CwXls *xls, const char *sheet, GError **error);
gboolean cw_xls_fail_older (const CwXls *xls, GError **error);

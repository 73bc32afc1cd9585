#pragma once

#include "formats/workbook/sheet/cw-sheet.h"

/* All the sheets of an OpenDocument workbook are in one part. */
#define CW_ODS_CONTENT "content.xml"
#define CW_ODS_DEPTH_OF_SHEET 4

/* What LibreOffice encrypts whole has this part in place of the others. */
#define CW_ODS_ENCRYPTED "encrypted-package"

/* Takes over @package. */
CwWorkbook *cw_ods_open (CwPackage *package, GCancellable *cancellable, GError **error);

CwSheetReader *cw_ods_sheet_open (CwWorkbook *book, guint sheet, GError **error);

/* Whether the element being handled is a sheet. @in_spreadsheet follows its parent. */
gboolean cw_ods_starts_sheet (CwXml *xml, const char *name, gboolean *in_spreadsheet);

/* Where the parser has paused after a row, passes over more of that sheet without parsing it. */
void cw_ods_skip_rows (CwXml *xml);

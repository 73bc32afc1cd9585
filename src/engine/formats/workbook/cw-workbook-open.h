#pragma once

#include "formats/workbook/sheet/cw-sheet.h"

/* Opens a workbook of whichever kind its contents are. */
CwWorkbook *cw_workbook_open (const char *path, GCancellable *cancellable, GError **error);

/* Returns: (transfer full): the names of the sheets that have cells, the hidden ones last */
GStrv cw_workbook_list_sheets (const CwWorkbook *book);

/* The sheet called @name or, for NULL, the first visible one that has cells; else -1. */
int cw_workbook_choose_sheet (const CwWorkbook *book, const char *name, GError **error);

/* Adds the note that @sheet was chosen for the user, where others could have been. */
void cw_workbook_remark_on_choice (const CwWorkbook *book, guint sheet, GPtrArray *problems);

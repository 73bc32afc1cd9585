#pragma once

#include "formats/workbook/package/cw-package.h"
#include "formats/workbook/sheet/cw-cell-text.h"

/* Reads the number format of each cell style from the (nullable) @part.
 * Returns: (transfer full) (element-type CwNumberFormat) (nullable) */
GArray *cw_xlsx_styles_read (CwPackage *package, const char *part, GError **error);

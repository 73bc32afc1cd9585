#pragma once

#include "formats/workbook/package/cw-package-copy.h"

/* Whether a workbook at @path is one that may have macros. */
gboolean cw_path_allows_macros (const char *path);

/* Makes the package say that it is the kind of workbook that @path names, since Excel opens no
 * other. The parts that were removed leave its list. */
gboolean cw_content_types_patch (CwPackageCopy *copy, const char *path, GError **error);

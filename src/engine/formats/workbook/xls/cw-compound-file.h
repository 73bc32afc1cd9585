#pragma once

#include "formats/workbook/package/cw-package.h"

/* Microsoft's older container: a file system of streams, in one file. */
#define CW_COMPOUND_FILE_MAGIC "\xd0\xcf\x11\xe0"

/* Returns: (transfer full) (nullable): the records of the workbook in the file of @package, which
 * some programs write without the container */
GBytes *cw_compound_file_read_workbook (const CwPackage *package, GCancellable *cancellable,
                                        GError **error);

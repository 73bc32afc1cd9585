#pragma once

#include "io/cw-formats.h"

G_BEGIN_DECLS

/* Reads .xlsx, .xlsm and .ods, and writes the first two. Its list of tables has the sheets with
 * cells: the visible ones in their order, so that the default is first, and then the hidden. */
extern const CwFormatClass cw_workbook_format;

G_END_DECLS

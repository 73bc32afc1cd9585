#pragma once

#include "io/cw-formats.h"

/* Their lists of tables have the sheets with cells: the visible ones in their order, so that the
 * default is first, and then the hidden. */
extern const CwFormatClass cw_xlsx_format;
extern const CwFormatClass cw_ods_format;

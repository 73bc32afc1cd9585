#pragma once

#include "io/cw-formats.h"

/* The files of a folder as one source, each in its own format. It also takes a single file that is
 * to get a source_column, and so comes first. */
extern const CwFormatClass cw_folder_format;

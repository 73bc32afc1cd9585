#pragma once

#include <zip.h>

#include "formats/workbook/package/cw-packer.h"

/* A slice of a file, as libzip reads it. Each has its own position, so several can share @fd. */

zip_source_t *cw_file_slice_new_part (int fd, CwPacked bytes);

/* The whole file. Its new version goes to the (nullable) @rewritten. Returns: (nullable) */
zip_t *cw_file_slice_open_archive (int fd, FILE *rewritten);

#pragma once

#include "io/cw-formats.h"

/* The files of a folder as one source, each in its own format. It also takes a single file that is
 * to get a source_column, and so comes first. */
extern const CwFormatClass cw_folder_format;

const char *cw_folder_get_pattern (const CwReadOptions *options);

/* Whether a file called @name counts in a folder that is read with @options. */
gboolean cw_folder_takes_name (const CwReadOptions *options, const char *name);

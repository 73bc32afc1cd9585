#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A text that differs once the file at the (nullable) @path has been written to or replaced.
 * Returns: (transfer full) (nullable): NULL where there is no ordinary file */
char *cw_file_dup_stamp (const char *path);

G_END_DECLS

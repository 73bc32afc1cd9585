#pragma once

#include "project/cw-project.h"

G_BEGIN_DECLS

/* A text that differs once the file at the (nullable) @path has been written to or replaced.
 * Returns: (transfer full) (nullable): NULL where there is no ordinary file */
char *cw_file_dup_stamp (const char *path);

/* The same for all that a read node reads: its file, or those of its folder that count. */
char *cw_node_dup_stamp (CwNode *node);

G_END_DECLS

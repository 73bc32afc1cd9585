#pragma once

#include "io/cw-file-options.h"
#include "project/cw-project.h"

/* Which keys of a read or write node apply to its file, folder or database. The "find" functions
 * look at the disk, so the window calls them only in a worker. */

CwKeyGroups cw_node_find_key_groups (CwProject *project, CwNode *node);

/* By the node's settings alone. It misses a folder to read, and a file with a misleading name. */
CwKeyGroups cw_node_guess_key_groups (CwProject *project, CwNode *node);

/* For the absolute @path or an address that no node has yet. */
CwKeyGroups cw_path_find_key_groups (const char *path, gboolean writing);

/* Points @node at such a @path, which has @groups. Clears the keys that chose a part of the old
 * place, and proposes a name for a table or the files to write. */
void cw_node_point_at (CwProject *project, CwNode *node, const char *path, CwKeyGroups groups);

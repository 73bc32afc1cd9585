#pragma once

#include "project/cw-project.h"

/* Returns: (transfer full): what the node does, in one line */
char *cw_node_dup_summary (CwNode *node, gboolean reads_folder);

/* Returns: (transfer full): each node's name, after its folder's where two files share a name */
GStrv cw_project_dup_card_titles (CwProject *project);

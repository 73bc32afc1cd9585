#pragma once

#include "project/cw-project.h"

G_BEGIN_DECLS

/* Returns: (transfer full): what the node does, in one line */
char *cw_node_dup_summary (CwNode *node);

G_END_DECLS

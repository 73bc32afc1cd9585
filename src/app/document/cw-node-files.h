#pragma once

#include "project/cw-graph.h"

/* Returns: (transfer none) (nullable): the read node that the rows of @node come from */
CwNode *cw_node_find_origin (CwNode *node);

/* Returns: (transfer none) (nullable): the first field of @node that takes its table from @port.
 * With @or_corrections, a field that takes its corrections from there counts too. */
CwField *cw_node_find_port_user (CwNode *node, int port, gboolean or_corrections);

/* Returns: (transfer container) (element-type CwNode): the read nodes whose rows are data, that is
 * all but those that only supply replacement tables */
GPtrArray *cw_project_list_data (CwProject *project);

/* Where a chooser should open.
 * Returns: (transfer full) (nullable): the first data file, or else the project's own */
char *cw_project_dup_data_file (CwProject *project);

/* What a chooser should suggest for a file to be called @name, which may be the user's text.
 * Returns: (transfer full): a path beside the data, or else the name alone */
char *cw_project_dup_path_beside_data (CwProject *project, const char *name);

/* Returns: (transfer full) (nullable): the project's own file, or else its first data file */
char *cw_project_dup_nearest_file (CwProject *project);

/* Returns: (transfer full): what the window calls the project */
char *cw_project_dup_name (CwProject *project);

#pragma once

#include "project/cw-project.h"

G_BEGIN_DECLS

#define CW_PROJECT_SUFFIX ".crosswalk"

gboolean cw_path_is_project (const char *path);

/* Whether a sandbox handed the file over through the document portal, without its neighbours. */
gboolean cw_path_is_from_portal (const char *path);

/* Returns: (transfer full): the file's name without its suffixes, for display */
char *cw_path_dup_stem (const char *path);

/* Returns: (transfer full): the file's folder, for display, with ~ for home */
char *cw_path_dup_folder (const char *path);

/* Returns: (transfer full): the path of @name in the folder of the program's own state */
char *cw_state_path (const char *name);

/* Returns: (transfer full): the path of @name among the installed data, or under CROSSWALK_DATADIR
 */
char *cw_data_path (const char *name);

/* Returns: (transfer full) (nullable): the absolute path of a read or write node's file */
char *cw_node_dup_file (CwNode *node);

/* Returns: (transfer full) (nullable): the project's own file, or else the first that it names */
char *cw_project_dup_nearest_file (CwProject *project);

/* Returns: (transfer full): what the window calls the project */
char *cw_project_dup_name (CwProject *project);

G_END_DECLS

#pragma once

#include <glib.h>

#define CW_PROJECT_SUFFIX ".crosswalk"

gboolean cw_path_is_project (const char *path);

/* Returns: (transfer full): the file's name without its suffixes, for display */
char *cw_path_dup_stem (const char *path);

/* Returns: (transfer full): the file's folder, for display, with ~ for home */
char *cw_path_dup_folder (const char *path);

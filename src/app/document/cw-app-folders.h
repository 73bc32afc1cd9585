#pragma once

#include <glib.h>

/* Returns: (transfer full): the path of @name in the folder of the program's own state */
char *cw_state_path (const char *name);

/* The installed data lies under CROSSWALK_DATADIR, where that is set.
 * Returns: (transfer full): the path of @name in it */
char *cw_data_path (const char *name);

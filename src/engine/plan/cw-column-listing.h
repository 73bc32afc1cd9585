#pragma once

#include "project/cw-project.h"

/* What each write node would write, and which columns of the data that takes. Like a check, it
 * reads only headers and replacement tables.
 * Returns: (transfer full) (nullable): what `crosswalk-cli columns` prints */
char *cw_project_list_columns (CwProject *project, GError **error);

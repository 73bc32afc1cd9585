#pragma once

#include "project/cw-project.h"

G_BEGIN_DECLS

/* What each write node would write, and which columns of the data that takes. Like a check, it
 * reads only headers and replacement tables.
 * Returns: (transfer full) (nullable): what `crosswalk-cli columns` prints */
char *cw_project_list_columns (CwProject *project, GError **error);

G_END_DECLS

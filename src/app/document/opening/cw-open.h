#pragma once

#include "project/cw-project.h"

/* Returns: (transfer full) */
void cw_open_project_async (const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CwProject *cw_open_project_finish (GAsyncResult *result, GError **error);

/* Returns: the path that was asked for */
const char *cw_open_project_get_path (GAsyncResult *result);

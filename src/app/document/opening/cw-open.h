#pragma once

#include "project/cw-project.h"

G_BEGIN_DECLS

/* Fails where @path is no file and no folder. Blocks. */
gboolean cw_require_file (const char *path, GError **error);

/* Returns: (transfer full) */
void cw_open_project_async (const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CwProject *cw_open_project_finish (GAsyncResult *result, GError **error);

/* Returns: the path that was asked for */
const char *cw_open_project_get_path (GAsyncResult *result);

/* A workbook's sheets, or a database's tables. Any other file has none, and so has one that cannot
 * be read: its node will say why.
 * Returns: (transfer full): from the finish function, NULL when cancelled */
GStrv cw_list_sheets (const char *path, GCancellable *cancellable);
void cw_list_sheets_async (const char *path, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
GStrv cw_list_sheets_finish (GAsyncResult *result);

G_END_DECLS

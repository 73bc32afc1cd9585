#pragma once

#include "plan/cw-cache.h"
#include "project/cw-project.h"

G_BEGIN_DECLS

/* Every error, warning and note that needs no pass over the data, each placed on its node. A node
 * that only waits for a broken one before it has no problem of its own. Reads headers and
 * replacement tables. @cache is (nullable).
 * Returns: (transfer full) (element-type GError) (nullable): NULL when cancelled */
GPtrArray *cw_project_check (CwProject *project, CwCache *cache, GCancellable *cancellable,
                             GError **error);

/* The same on a snapshot, in a worker. */
void cw_project_check_async (CwProject *project, CwCache *cache, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *cw_project_check_finish (GAsyncResult *result, GError **error);

G_END_DECLS

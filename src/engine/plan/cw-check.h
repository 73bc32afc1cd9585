#pragma once

#include "plan/cw-cache.h"
#include "project/cw-project.h"

/* Every error, warning and note that needs no pass over the data, each placed on its node. A node
 * that only waits for a broken one before it has no problem of its own. Reads headers and
 * replacement tables. @cache is (nullable).
 * Returns: (transfer full) (element-type GError) (nullable): NULL when cancelled */
GPtrArray *cw_project_check (CwProject *project, CwCache *cache, GCancellable *cancellable,
                             GError **error);

/* The same without reading standard input, asking a database whether it can be written, or noting
 * the outputs that are outside the project's folder. */
GPtrArray *cw_project_check_while_editing (CwProject *project, CwCache *cache,
                                           GCancellable *cancellable, GError **error);

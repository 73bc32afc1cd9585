#pragma once

#include "project/cw-project.h"

/* A result that a run would replace is kept under a name with its date, so that whatever reads the
 * result finds the new one under the old name. These calls block. */

/* Returns: (transfer full): a free path for the result at @path, such as orders-2026-03-31.csv */
char *cw_result_dup_kept_path (const char *path);

/* Renames the results at the (nullable) @paths. With @error, it is only some of them. A
 * name by which @project would read the result as data is an error.
 * Returns: (transfer full) (element-type GFile): for each, its old place and its new one */
GPtrArray *cw_results_keep (CwProject *project, const char *const *paths, GError **error);

/* After a run that has not written them. */
void cw_results_put_back (const GPtrArray *moves);

#pragma once

#include "project/cw-project.h"

/* Looks in @folder for what @project cannot find. Where a sandbox handed the project's file
 * over alone and the folder holds it, the project moves there and is found there from now on.
 * Each file that is still missing is then looked for by its name, and each output that has no
 * folder, or none that the sandbox may write in, moves there. The callback's source is @project. */
void cw_locate_async (CwProject *project, const char *folder, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data);

/* Changes @project, and fails where nothing was found. */
gboolean cw_locate_finish (CwProject *project, GAsyncResult *result, GError **error);

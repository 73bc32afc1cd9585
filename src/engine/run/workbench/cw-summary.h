#pragma once

#include "project/cw-project.h"
#include "run/workbench/cw-baseline.h"

G_BEGIN_DECLS

/* Refuses a @path that the project reads or writes. */
gboolean cw_summary_check_path (CwProject *project, const char *path, GError **error);

/* Writes one page of HTML on the run of @project that ended at @ended with @report. It reads the
 * files again for their checksums, so call it in a worker, on a copy of the project as it ran. A
 * file that has changed since gets no checksum. @since is (nullable). */
gboolean cw_summary_write (CwProject *project, const CwReport *report, GDateTime *ended,
                           const CwBaseline *since, const char *path, GCancellable *cancellable,
                           GError **error);

G_END_DECLS

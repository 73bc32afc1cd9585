#pragma once

#include "project/cw-project.h"
#include "run/workbench/cw-baseline.h"

/* One page of HTML on the run of @project that ended at @ended with @report. It reads the files
 * again for their checksums, so call it in a worker, on a copy of the project as it ran. A file
 * that has changed since gets no checksum. @since is (nullable), and so is @contents, which is from
 * cw_commit_map_contents() where the outputs are not in place yet.
 * Returns: (transfer full) (nullable): NULL when cancelled */
char *cw_summary_compose (CwProject *project, const CwReport *report, GDateTime *ended,
                          const CwBaseline *since, GHashTable *contents, GCancellable *cancellable,
                          GError **error);

/* Writes that page after the run, unless the project reads or writes @path. */
gboolean cw_summary_write (CwProject *project, const CwReport *report, GDateTime *ended,
                           const CwBaseline *since, const char *path, GCancellable *cancellable,
                           GError **error);

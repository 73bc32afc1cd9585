#pragma once

#include "io/cw-table-writer.h"
#include "plan/cw-executor.h"

/* The log of changed cells. With @names_files it has a last column for each row's own file. */
CwTableWriter *cw_changes_open (const char *path, gboolean names_files, CwAudience audience,
                                GError **error);

/* Adds the changes in the executor's batch, which follows @rows_before rows of @file. */
gboolean cw_changes_add (CwTableWriter *log, CwExecutor *executor, const char *file,
                         guint64 rows_before, GError **error);

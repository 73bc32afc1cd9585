#pragma once

#include "plan/cw-cache.h"
#include "project/cw-project.h"
#include "run/cw-report.h"

/* One pass over a project's whole files. It takes a snapshot of the project when it is made, so
 * the project may be edited meanwhile. It runs once. */
#define CW_TYPE_RUN (cw_run_get_type ())
G_DECLARE_FINAL_TYPE (CwRun, cw_run, CW, RUN, GObject)

/* Runs every write node. @cache is (nullable). */
CwRun *cw_run_new (CwProject *project, CwCache *cache);

/* Gathers the statistics of the Replace node @node over its whole input, and writes no data.
 * other: stop does not end it. */
CwRun *cw_run_new_survey (CwProject *project, CwCache *cache, const char *node);

/* A batch of a node's output. */
typedef struct
{
  guint n;
  const CwText *const *columns; /* as they were asked for, with CW_TEXT_SLACK */
  const char *origin;           /* the name of the rows' own file */

  /*< private >*/
  const struct CwRows *rows;
  const guint *source_rows;
} CwScannedRows;

/* The line of @row in its file. It may be slow. */
guint64 cw_scanned_rows_get_line (const CwScannedRows *rows, guint row);

/* Gets the batches in their order, one call at a time, on any thread. Returns FALSE to end the
 * run early, which is no error. */
typedef gboolean (*CwScanFunc) (const CwScannedRows *rows, gpointer data);

struct CwPlan;

/* Hands @func the @columns of the output of @node, over its whole input. The caller keeps @plan,
 * which has compiled @node without an error, and whose cancellable stops the scan. It may hold
 * later nodes too, which do not run: a pipe can be opened by one plan only. */
CwRun *cw_run_new_scan (struct CwPlan *plan, const char *node, const guint *columns,
                        guint n_columns, CwScanFunc func, gpointer data);

/* 0 for one on each processor that the program may use. */
void cw_run_set_threads (CwRun *self, guint threads);
void cw_run_set_block_size (CwRun *self, gsize bytes);

/* Files that appear with the outputs: the log of changed cells, the report, the totals, and the
 * summary, which marks what is new since the report at the (nullable) @since_path. */
void cw_run_set_changes_path (CwRun *self, const char *path);
void cw_run_set_report_path (CwRun *self, const char *path);
void cw_run_set_totals_path (CwRun *self, const char *path);
void cw_run_set_summary_path (CwRun *self, const char *path, const char *since_path);

/* Leaves the write nodes' files alone: for exporting the changes after a run. */
void cw_run_set_dry (CwRun *self, gboolean dry);

/* Has the report count each field's values, so that a later run can tell which are new. Its JSON
 * then tells more of the data, since a short value can be guessed from its digest. */
void cw_run_count_values (CwRun *self);

/* Returns: (transfer full) (nullable) */
CwReport *cw_run_execute (CwRun *self, GCancellable *cancellable, GError **error);
void cw_run_execute_async (CwRun *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);
CwReport *cw_run_execute_finish (CwRun *self, GAsyncResult *result, GError **error);

typedef struct
{
  guint64 rows;
  guint64 bytes;
  guint64 total_bytes; /* 0 while unknown */
} CwProgress;

/* Any thread may poll this while the run goes on. */
CwProgress cw_run_get_progress (CwRun *self);

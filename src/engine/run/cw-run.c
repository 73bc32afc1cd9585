#include "run/cw-run.h"

#include <sched.h>

#include "io/cw-source.h"
#include "run/cw-run-request.h"

/* Past this the ordered writing is all that takes time. */
#define MOST_DEFAULT_THREADS 8
#define MOST_THREADS 256

struct _CwRun
{
  GObject parent_instance;
  CwRunRequest request;
  gboolean started;
};

G_DEFINE_FINAL_TYPE (CwRun, cw_run, G_TYPE_OBJECT)

static void
cw_run_finalize (GObject *object)
{
  CwRunRequest *request = &CW_RUN (object)->request;
  g_clear_object (&request->project);
  g_clear_object (&request->cache);
  g_array_unref (request->scanned);
  g_free (request->node);
  g_free (request->changes_path);
  g_free (request->report_path);
  g_free (request->totals_path);
  g_free (request->summary_path);
  g_free (request->since_path);
  G_OBJECT_CLASS (cw_run_parent_class)->finalize (object);
}

static void
cw_run_class_init (CwRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_run_finalize;
}

static void
cw_run_init (CwRun *self)
{
  self->request.block_size = CW_BLOCK_BYTES;
  self->request.scanned = g_array_new (FALSE, FALSE, sizeof (guint));
  cw_run_set_threads (self, 0);
}

CwRun *
cw_run_new (CwProject *project, CwCache *cache)
{
  g_return_val_if_fail (CW_IS_PROJECT (project), NULL);
  CwRun *self = g_object_new (CW_TYPE_RUN, NULL);
  self->request.project = cw_project_copy (project);
  g_set_object (&self->request.cache, cache);
  return self;
}

CwRun *
cw_run_new_survey (CwProject *project, CwCache *cache, const char *node)
{
  g_return_val_if_fail (node != NULL, NULL);
  CwRun *self = cw_run_new (project, cache);
  self->request.node = g_strdup (node);
  return self;
}

CwRun *
cw_run_new_scan (CwPlan *plan, const char *node, const guint *columns, guint n_columns,
                 CwScanFunc func, gpointer data)
{
  CwRun *self = g_object_new (CW_TYPE_RUN, NULL);
  self->request.plan = plan;
  self->request.node = g_strdup (node);
  g_array_append_vals (self->request.scanned, columns, n_columns);
  self->request.scan = func;
  self->request.scan_data = data;
  return self;
}

guint64
cw_scanned_rows_get_line (const CwScannedRows *rows, guint row)
{
  return cw_rows_get_line (rows->rows,
                           cw_row_map_get ((CwRowMap){ rows->n, rows->source_rows }, row));
}

void
cw_run_set_threads (CwRun *self, guint threads)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  cpu_set_t allowed;
  if (threads == 0 && sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    threads = MIN (CPU_COUNT (&allowed), MOST_DEFAULT_THREADS);
  self->request.n_threads = threads > 0 ? MIN (threads, MOST_THREADS) : MOST_DEFAULT_THREADS;
}

void
cw_run_set_block_size (CwRun *self, gsize bytes)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started && bytes > 0);
  self->request.block_size = bytes;
}

void
cw_run_set_changes_path (CwRun *self, const char *path)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  g_free (self->request.changes_path);
  self->request.changes_path = g_strdup (path);
}

void
cw_run_set_report_path (CwRun *self, const char *path)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  g_free (self->request.report_path);
  self->request.report_path = g_strdup (path);
}

void
cw_run_set_totals_path (CwRun *self, const char *path)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  g_free (self->request.totals_path);
  self->request.totals_path = g_strdup (path);
}

void
cw_run_set_summary_path (CwRun *self, const char *path, const char *since_path)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started && self->request.summary_path == NULL);
  self->request.summary_path = g_strdup (path);
  self->request.since_path = path != NULL ? g_strdup (since_path) : NULL;
}

void
cw_run_set_dry (CwRun *self, gboolean dry)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  self->request.dry = dry;
}

void
cw_run_count_values (CwRun *self)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  self->request.counts_values = TRUE;
}

CwReport *
cw_run_execute (CwRun *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CW_IS_RUN (self) && !self->started, NULL);
  self->started = TRUE;
  return cw_run_request_carry_out (&self->request, cancellable, error);
}

static void
execute_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  CwReport *report = cw_run_request_carry_out (&CW_RUN (self)->request, cancellable, &error);
  if (report != NULL)
    g_task_return_pointer (task, report, (GDestroyNotify) cw_report_unref);
  else
    g_task_return_error (task, error);
}

void
cw_run_execute_async (CwRun *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_return_if_fail (CW_IS_RUN (self) && !self->started);
  self->started = TRUE;
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  /* A cancel that comes after the files have appeared must not say that nothing was written. */
  g_task_set_check_cancellable (task, self->request.node != NULL);
  g_task_run_in_thread (task, execute_in_thread);
}

CwReport *
cw_run_execute_finish (CwRun *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);
  return g_task_propagate_pointer (G_TASK (result), error);
}

CwProgress
cw_run_get_progress (CwRun *self)
{
  CwProgress *progress = &self->request.progress;
  return (CwProgress){ __atomic_load_n (&progress->rows, __ATOMIC_RELAXED),
                       __atomic_load_n (&progress->bytes, __ATOMIC_RELAXED),
                       __atomic_load_n (&progress->total_bytes, __ATOMIC_RELAXED) };
}

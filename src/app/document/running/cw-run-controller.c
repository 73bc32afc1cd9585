#include "document/running/cw-run-controller.h"

#include "document/running/cw-kept-results.h"
#include "document/running/cw-preflight.h"
#include "run/workbench/cw-summary.h"
#include "widgets/cw-task.h"

/* A run or an export, for a worker. The user's @stop is not the task's cancellable: a stop that
 * comes after the files are in place must not pass for one that kept them as they were. */
typedef struct
{
  GCancellable *stop;
  CwRunMemory *memory;
  CwRun *run;            /* NULL for a summary */
  char *export_path;     /* NULL for a plain run */
  CwRunOutcome *outcome; /* what an export describes, or what a run gave */
  gboolean rehearses;
  GStrv kept; /* (nullable) */
} Job;

struct _CwRunController
{
  GObject parent_instance;
  CwDocument *document;
  CwRunControllerState state;

  CwTask *task; /* its data is a Job */
  GCancellable *stop;
  gint64 start_time;

  CwProject *snapshot;
  guint revision;
  CwRunOutcome *outcome;
  GError *error;
};

G_DEFINE_FINAL_TYPE (CwRunController, cw_run_controller, G_TYPE_OBJECT)

static guint changed_signal;
static guint exported_signal;

static void
outcome_clear (gpointer data)
{
  CwRunOutcome *outcome = data;

  cw_report_unref (outcome->report);
  g_date_time_unref (outcome->ended);
  g_clear_pointer (&outcome->since, cw_baseline_unref);
  g_free (outcome->n_new);
}

static void
outcome_unref (CwRunOutcome *outcome)
{
  g_atomic_rc_box_release_full (outcome, outcome_clear);
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_object_unref (job->stop);
  g_object_unref (job->memory);
  g_clear_object (&job->run);
  g_free (job->export_path);
  g_strfreev (job->kept);
  g_clear_pointer (&job->outcome, outcome_unref);
}

static void
set_state (CwRunController *self, CwRunControllerState state)
{
  if (state == CW_RUN_CONTROLLER_IDLE || state == CW_RUN_CONTROLLER_RUNNING)
    {
      g_clear_pointer (&self->outcome, outcome_unref);
      g_clear_error (&self->error);
    }
  self->state = state;
  cw_document_set_failure (self->document, state == CW_RUN_CONTROLLER_FAILED ? self->error : NULL);
  g_signal_emit (self, changed_signal, 0);
}

static CwRunOutcome *
conclude (CwProject *project, CwRunMemory *memory, CwReport *report)
{
  CwRunOutcome *outcome = g_atomic_rc_box_new0 (CwRunOutcome);

  outcome->report = cw_report_ref (report);
  outcome->ended = g_date_time_new_now_local ();
  g_autoptr (CwBaseline) since = cw_run_memory_recall (memory, project);
  outcome->since = cw_baseline_follow_columns (since, report);
  outcome->n_new = g_new0 (guint, report->fields->len);
  for (guint i = 0; i < report->fields->len; i++)
    outcome->n_new[i] = cw_baseline_count_new (outcome->since, report->fields->pdata[i]);
  cw_run_memory_record (memory, project, report);
  cw_preflight_remember (project, report);
  return outcome;
}

static CwReport *
execute (const Job *job, CwProject *project, GError **error)
{
  g_autoptr (GPtrArray) moves = cw_results_keep (project, (const char *const *) job->kept, error);
  CwReport *report = *error == NULL ? cw_run_execute (job->run, job->stop, error) : NULL;

  if (report == NULL)
    cw_results_put_back (moves);
  return report;
}

static void
carry_out (CwTask *task)
{
  Job *job = task->data;
  g_autoptr (CwReport) report = NULL;

  if (job->run != NULL)
    report = execute (job, task->project, &task->error);
  else
    cw_summary_write (task->project, job->outcome->report, job->outcome->ended, job->outcome->since,
                      job->export_path, job->stop, &task->error);
  if (report != NULL && job->export_path == NULL && !job->rehearses)
    job->outcome = conclude (task->project, job->memory, report);
}

static void
finished_cb (gpointer owner, CwTask *task)
{
  /* A window that waits for the end lets go of it at the first signal. */
  g_autoptr (CwRunController) self = g_object_ref (owner);
  Job *job = task->data;
  g_autoptr (GError) error = g_steal_pointer (&task->error);
  gboolean stopped = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_clear_object (&self->stop);
  cw_file_watch_end_run (cw_document_get_file_watch (self->document));
  if (job->export_path != NULL)
    {
      set_state (self, CW_RUN_CONTROLLER_DONE);
      if (!stopped)
        g_signal_emit (self, exported_signal, 0, job->export_path, error);
    }
  else if (error == NULL && job->rehearses)
    {
      set_state (self, CW_RUN_CONTROLLER_IDLE);
      if (!g_cancellable_is_cancelled (job->stop))
        g_signal_emit_by_name (self, "rehearsed");
    }
  else if (error == NULL)
    {
      self->outcome = g_steal_pointer (&job->outcome);
      set_state (self, CW_RUN_CONTROLLER_DONE);
    }
  else
    {
      self->error = g_steal_pointer (&error);
      set_state (self, stopped ? CW_RUN_CONTROLLER_IDLE : CW_RUN_CONTROLLER_FAILED);
    }
}

/* Takes the (nullable) @run. */
static void
launch (CwRunController *self, CwRun *run, const char *export_path, gboolean rehearses,
        const char *const *kept)
{
  static const CwTaskType type = { carry_out, finished_cb, job_clear, sizeof (Job) };
  Job job = { g_cancellable_new (),
              g_object_ref (cw_document_get_run_memory (self->document)),
              run,
              g_strdup (export_path),
              export_path != NULL ? g_atomic_rc_box_acquire (self->outcome) : NULL,
              rehearses,
              g_strdupv ((GStrv) kept) };

  self->stop = g_object_ref (job.stop);
  self->start_time = g_get_monotonic_time ();
  cw_task_start (&self->task, &type, self, self->snapshot, &job);
  set_state (self, export_path != NULL ? CW_RUN_CONTROLLER_EXPORTING : CW_RUN_CONTROLLER_RUNNING);
}

static void
start (CwRunController *self, gboolean rehearses, const char *const *kept)
{
  if (cw_run_controller_is_busy (self))
    return;
  g_clear_object (&self->snapshot);
  self->snapshot = cw_project_copy (cw_document_get_project (self->document));
  self->revision = cw_document_get_revision (self->document);
  cw_file_watch_begin_run (cw_document_get_file_watch (self->document));
  CwRun *run = cw_run_new (self->snapshot, cw_document_get_cache (self->document));
  cw_run_count_values (run);
  cw_run_set_dry (run, rehearses);
  launch (self, run, NULL, rehearses, kept);
}

void
cw_run_controller_start (CwRunController *self)
{
  start (self, FALSE, NULL);
}

void
cw_run_controller_start_keeping (CwRunController *self, const char *const *paths)
{
  start (self, FALSE, paths);
}

void
cw_run_controller_rehearse (CwRunController *self)
{
  start (self, TRUE, NULL);
}

gboolean
cw_run_controller_export (CwRunController *self, const char *path, CwExport export)
{
  CwRun *run = NULL;

  if (self->state != CW_RUN_CONTROLLER_DONE)
    return FALSE;
  if (export != CW_EXPORT_SUMMARY)
    {
      run = cw_run_new (self->snapshot, cw_document_get_cache (self->document));
      cw_run_set_dry (run, TRUE);
      (export == CW_EXPORT_TOTALS ? cw_run_set_totals_path : cw_run_set_changes_path) (run, path);
    }
  launch (self, run, path, FALSE, NULL);
  return TRUE;
}

void
cw_run_controller_cancel (CwRunController *self)
{
  if (cw_run_controller_is_busy (self))
    g_cancellable_cancel (self->stop);
  else
    set_state (self, CW_RUN_CONTROLLER_IDLE);
}

static void
document_changed_cb (CwRunController *self)
{
  if ((self->state == CW_RUN_CONTROLLER_DONE || self->state == CW_RUN_CONTROLLER_FAILED) &&
      !cw_run_controller_is_current (self))
    set_state (self, CW_RUN_CONTROLLER_IDLE);
}

CwDocument *
cw_run_controller_get_document (CwRunController *self)
{
  return self->document;
}

CwRunControllerState
cw_run_controller_get_state (CwRunController *self)
{
  return self->state;
}

gboolean
cw_run_controller_is_busy (CwRunController *self)
{
  return self->task != NULL;
}

gboolean
cw_run_controller_is_current (CwRunController *self)
{
  return self->revision == cw_document_get_revision (self->document);
}

CwProgress
cw_run_controller_get_progress (CwRunController *self, double *seconds)
{
  const Job *job = self->task->data;

  *seconds = (double) (g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC;
  return job->run != NULL ? cw_run_get_progress (job->run) : (CwProgress){ 0 };
}

CwReport *
cw_run_controller_get_report (CwRunController *self)
{
  return self->outcome != NULL ? self->outcome->report : NULL;
}

const CwRunOutcome *
cw_run_controller_get_outcome (CwRunController *self)
{
  return self->outcome;
}

const GError *
cw_run_controller_get_error (CwRunController *self)
{
  return self->error;
}

static void
cw_run_controller_finalize (GObject *object)
{
  CwRunController *self = CW_RUN_CONTROLLER (object);

  g_clear_object (&self->document);
  g_clear_object (&self->snapshot);
  g_cancellable_cancel (self->stop);
  g_clear_object (&self->stop);
  g_clear_pointer (&self->outcome, outcome_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (cw_run_controller_parent_class)->finalize (object);
}

static void
cw_run_controller_class_init (CwRunControllerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_run_controller_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_RUN_CONTROLLER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("rehearsed", CW_TYPE_RUN_CONTROLLER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  exported_signal = g_signal_new ("exported", CW_TYPE_RUN_CONTROLLER, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
}

static void
cw_run_controller_init (CwRunController *self)
{
}

CwRunController *
cw_run_controller_new (CwDocument *document)
{
  CwRunController *self = g_object_new (CW_TYPE_RUN_CONTROLLER, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

#include "document/cw-run-controller.h"

#include "document/cw-file-stamp.h"
#include "document/cw-memo.h"
#include "document/cw-project-files.h"

struct _CwRunController
{
  GObject parent_instance;
  CwDocument *document;
  CwRunControllerState state;

  CwRun *run;
  GCancellable *cancellable;
  gint64 start_time;
  char *changes_path;

  CwProject *snapshot;
  guint revision;
  CwReport *report;
  GError *error;
};

G_DEFINE_FINAL_TYPE (CwRunController, cw_run_controller, G_TYPE_OBJECT)

static guint changed_signal;
static guint exported_signal;

static void
set_state (CwRunController *self, CwRunControllerState state)
{
  if (state == CW_RUN_CONTROLLER_IDLE || state == CW_RUN_CONTROLLER_RUNNING)
    {
      g_clear_pointer (&self->report, cw_report_unref);
      g_clear_error (&self->error);
    }
  self->state = state;
  g_signal_emit (self, changed_signal, 0);
}

static void
find_foreign_in_thread (GTask *task, gpointer source, gpointer project, GCancellable *cancellable)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = !cw_node_has_output (node) ? cw_node_dup_file (node) : NULL;
      g_autofree char *version = path != NULL ? cw_file_dup_stamp (path) : NULL;
      g_autofree char *written = version != NULL ? cw_memo_get (CW_MEMO_WRITTEN, path) : NULL;

      if (g_strcmp0 (version, written) != 0)
        g_strv_builder_add (paths, path);
    }
  g_task_return_pointer (task, g_strv_builder_end (paths), (GDestroyNotify) g_strfreev);
}

void
cw_run_controller_find_foreign_async (CwRunController *self, GCancellable *cancellable,
                                      GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, cw_project_copy (cw_document_get_project (self->document)),
                        g_object_unref);
  g_task_run_in_thread (task, find_foreign_in_thread);
}

GStrv
cw_run_controller_find_foreign_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static void
remember_outputs (const CwReport *report)
{
  for (guint i = 0; i < report->outputs->len; i++)
    {
      const CwOutputStats *output = g_ptr_array_index (report->outputs, i);
      g_autofree char *version = cw_file_dup_stamp (output->path);

      if (version != NULL)
        cw_memo_set (CW_MEMO_WRITTEN, output->path, version);
    }
}

static void
run_in_thread (GTask *task, gpointer source, gpointer user_data, GCancellable *cancellable)
{
  CwRunController *self = user_data;
  GError *error = NULL;
  CwReport *report = cw_run_execute (self->run, cancellable, &error);

  if (report == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  if (self->changes_path == NULL)
    remember_outputs (report);
  g_task_return_pointer (task, report, (GDestroyNotify) cw_report_unref);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CwRunController) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *changes_path = g_steal_pointer (&self->changes_path);
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_clear_object (&self->run);
  g_clear_object (&self->cancellable);
  if (changes_path != NULL)
    {
      set_state (self, CW_RUN_CONTROLLER_DONE);
      if (!cancelled)
        g_signal_emit (self, exported_signal, 0, changes_path, error);
    }
  else if (report != NULL)
    {
      self->report = cw_report_ref (report);
      if (cw_run_controller_is_current (self))
        cw_document_set_report (self->document, report);
      set_state (self, CW_RUN_CONTROLLER_DONE);
    }
  else
    {
      self->error = g_steal_pointer (&error);
      set_state (self, cancelled ? CW_RUN_CONTROLLER_IDLE : CW_RUN_CONTROLLER_FAILED);
    }
}

static void
launch (CwRunController *self, const char *changes_path)
{
  g_autoptr (GTask) task = NULL;

  self->run = cw_run_new (self->snapshot, cw_document_get_cache (self->document));
  self->changes_path = g_strdup (changes_path);
  if (changes_path != NULL)
    {
      cw_run_set_dry (self->run, TRUE);
      cw_run_set_changes_path (self->run, changes_path);
    }
  self->cancellable = g_cancellable_new ();
  self->start_time = g_get_monotonic_time ();

  /* A cancel that comes after the files are in place must not pass for one that kept them. */
  task = g_task_new (NULL, self->cancellable, finished_cb, g_object_ref (self));
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_in_thread);
  set_state (self, changes_path != NULL ? CW_RUN_CONTROLLER_EXPORTING : CW_RUN_CONTROLLER_RUNNING);
}

void
cw_run_controller_start (CwRunController *self)
{
  if (cw_run_controller_is_busy (self))
    return;
  g_clear_object (&self->snapshot);
  self->snapshot = cw_project_copy (cw_document_get_project (self->document));
  self->revision = cw_document_get_revision (self->document);
  launch (self, NULL);
}

void
cw_run_controller_export_changes (CwRunController *self, const char *path)
{
  g_return_if_fail (self->state == CW_RUN_CONTROLLER_DONE);

  launch (self, path);
}

void
cw_run_controller_cancel (CwRunController *self)
{
  if (cw_run_controller_is_busy (self))
    g_cancellable_cancel (self->cancellable);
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
  return self->run != NULL;
}

gboolean
cw_run_controller_is_current (CwRunController *self)
{
  return self->revision == cw_document_get_revision (self->document);
}

CwProgress
cw_run_controller_get_progress (CwRunController *self, double *seconds)
{
  *seconds = (double) (g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC;
  return cw_run_get_progress (self->run);
}

CwReport *
cw_run_controller_get_report (CwRunController *self)
{
  return self->report;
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
  g_clear_pointer (&self->report, cw_report_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (cw_run_controller_parent_class)->finalize (object);
}

static void
cw_run_controller_class_init (CwRunControllerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_run_controller_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_RUN_CONTROLLER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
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

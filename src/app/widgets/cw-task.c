#include "config.h"

#include "widgets/cw-task.h"

typedef struct
{
  CwTask task;
  const CwTaskType *type;
  GObject *owner; /* weak; NULL once cancelled */
  CwTask **slot;
} Task;

static Task *
task_new (const CwTaskType *type, CwProject *project, gpointer data, GCancellable *cancellable)
{
  Task *self = g_new0 (Task, 1);

  self->type = type;
  self->task.data = type->data_size > 0 ? g_memdup2 (data, type->data_size) : data;
  self->task.project = project != NULL ? cw_project_copy (project) : NULL;
  self->task.monitor.cancellable =
      cancellable != NULL ? g_object_ref (cancellable) : g_cancellable_new ();
  return self;
}

static void
task_free (gpointer data)
{
  CwTask *task = data;
  const CwTaskType *type = ((Task *) data)->type;

  if (task->result != NULL && type->free_result != NULL)
    type->free_result (task->result);
  if (task->data != NULL && type->clear_data != NULL)
    type->clear_data (task->data);
  if (type->data_size > 0)
    g_free (task->data);
  g_clear_object (&task->project);
  g_clear_error (&task->error);
  g_object_unref (task->monitor.cancellable);
  g_free (task);
}

static void
work_in_thread (GTask *runner, gpointer source, gpointer data, GCancellable *cancellable)
{
  Task *self = data;

  self->type->work (&self->task);
  if (self->task.error != NULL)
    g_task_return_error (runner, g_error_copy (self->task.error));
  else
    g_task_return_pointer (runner, self, NULL);
}

static void
run (Task *self, GDestroyNotify free_func, gpointer source, GAsyncReadyCallback callback,
     gpointer user_data)
{
  g_autoptr (GTask) runner =
      g_task_new (source, self->task.monitor.cancellable, callback, user_data);

  g_task_set_task_data (runner, self, free_func);
  g_task_run_in_thread (runner, work_in_thread);
}

static GObject *
leave_owner (Task *self)
{
  if (self->slot != NULL)
    *self->slot = NULL;
  return g_steal_pointer (&self->owner);
}

static void
abandon (gpointer self, GObject *owner)
{
  leave_owner (self);
  g_cancellable_cancel (((CwTask *) self)->monitor.cancellable);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Task *self = data;

  if (self->owner != NULL)
    {
      GObject *owner = leave_owner (self);

      g_object_weak_unref (owner, abandon, self);
      if (self->type->done != NULL)
        self->type->done (owner, &self->task);
    }
  task_free (self);
}

void
cw_task_start (CwTask **slot, const CwTaskType *type, gpointer owner, CwProject *project,
               gpointer data)
{
  g_return_if_fail (G_IS_OBJECT (owner));

  Task *self = task_new (type, project, data, NULL);

  if (slot != NULL)
    {
      cw_task_cancel (slot);
      *slot = &self->task;
    }
  self->slot = slot;
  self->owner = owner;
  g_object_weak_ref (owner, abandon, self);
  run (self, NULL, NULL, finished_cb, self);
}

void
cw_task_cancel (CwTask **slot)
{
  Task *self = (Task *) *slot;

  if (self == NULL)
    return;
  g_object_weak_unref (self->owner, abandon, self);
  abandon (self, self->owner);
}

double
cw_task_get_fraction (CwTask *task)
{
  return task != NULL ? cw_monitor_get_fraction (&task->monitor) : -1;
}

void
cw_task_run_async (const CwTaskType *type, gpointer source, CwProject *project, gpointer data,
                   GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  run (task_new (type, project, data, cancellable), task_free, source, callback, user_data);
}

CwTask *
cw_task_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gpointer
cw_task_steal_result (GAsyncResult *result, GError **error)
{
  CwTask *task = cw_task_finish (result, error);

  return task != NULL ? g_steal_pointer (&task->result) : NULL;
}

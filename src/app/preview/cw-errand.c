#include "config.h"

#include "preview/cw-errand.h"

typedef struct
{
  CwErrand *errand;
  const CwErrandKind *kind;
  gpointer job;
  CwEffort effort;
} Trip;

static void
trip_free (gpointer data)
{
  Trip *trip = data;
  trip->kind->clear (trip->job);
  g_object_unref (trip->effort.cancellable);
  g_free (trip->job);
  g_free (trip);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Trip *trip = data;
  GError *error = NULL;

  trip->kind->work (trip->job, &trip->effort, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
returned_cb (GObject *source, GAsyncResult *result, gpointer owner)
{
  Trip *trip = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (g_cancellable_is_cancelled (trip->effort.cancellable))
    return;
  trip->errand->effort = NULL;
  trip->kind->done (owner, trip->job, error);
}

void
cw_errand_start (CwErrand *errand, const CwErrandKind *kind, gconstpointer job, gpointer owner)
{
  Trip *trip = g_new (Trip, 1);

  cw_errand_cancel (errand);
  *trip = (Trip){ errand, kind, g_memdup2 (job, kind->job_size), { g_cancellable_new () } };
  errand->effort = &trip->effort;

  g_autoptr (GTask) task = g_task_new (NULL, trip->effort.cancellable, returned_cb, owner);
  g_task_set_task_data (task, trip, trip_free);
  g_task_run_in_thread (task, work_in_thread);
}

void
cw_errand_cancel (CwErrand *errand)
{
  CwEffort *effort = g_steal_pointer (&errand->effort);

  if (effort != NULL)
    g_cancellable_cancel (effort->cancellable);
}

double
cw_errand_get_fraction (const CwErrand *errand)
{
  return errand->effort != NULL ? cw_effort_get_fraction (errand->effort) : -1;
}

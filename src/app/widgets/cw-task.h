#pragma once

#include "project/cw-project.h"
#include "suggest/cw-monitor.h"

/* Work for another thread. The work touches only its task, never its owner or the live project.
 *
 *   static const CwTaskType type = { read_names, names_read_cb, .clear_data = g_free,
 *                                    .free_result = (GDestroyNotify) g_strfreev };
 *
 *   cw_task_start (&self->reading, &type, self, project, g_strdup (path));
 */
typedef struct
{
  gpointer data;
  CwProject *project; /* (nullable): a snapshot, which the work may change */
  CwMonitor monitor;  /* the cancellable, and the progress */

  /* The work sets these, or writes into @data. Steal what you keep: the task frees the rest. */
  gpointer result;
  GError *error;
} CwTask;

/* All but @work may be left out. */
typedef struct
{
  void (*work) (CwTask *task);
  void (*done) (gpointer owner, CwTask *task); /* on the main thread */
  GDestroyNotify clear_data;
  gsize data_size; /* if set, the task copies the struct at @data, which may be on the stack */
  GDestroyNotify free_result;
} CwTaskType;

/* Takes over @data, and takes a snapshot of the (nullable) @project. The task is cancelled when
 * @owner, a GObject, is disposed. A cancelled task never calls done(). It is freed on the main
 * thread either way.
 *
 * @slot is (nullable), or a member of @owner that holds the task until just before done(), and is
 * NULL while idle. A task that is already there is cancelled. */
void cw_task_start (CwTask **slot, const CwTaskType *type, gpointer owner, CwProject *project,
                    gpointer data);
void cw_task_cancel (CwTask **slot);

/* From 0 to 1, or -1 if @task is NULL. */
double cw_task_get_fraction (CwTask *task);

/* The same work as the body of an _async() function. As in GIO, @callback takes the place of done()
 * and is called even after cancelling, and either thread may free the task. */
void cw_task_run_async (const CwTaskType *type, gpointer source, CwProject *project, gpointer data,
                        GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);

/* Call one of these, once. Both give NULL if the work set an error or was cancelled. */
CwTask *cw_task_finish (GAsyncResult *result, GError **error);
gpointer cw_task_steal_result (GAsyncResult *result, GError **error);

#include "document/cw-write-queue.h"

typedef struct
{
  GTask *task;
  GTaskThreadFunc func;
} Job;

static GThreadPool *pool;

static gboolean
drop_task_cb (gpointer task)
{
  g_object_unref (task);
  return G_SOURCE_REMOVE;
}

static void
run_job (gpointer data, gpointer user_data)
{
  g_autofree Job *job = data;

  job->func (job->task, g_task_get_source_object (job->task), g_task_get_task_data (job->task),
             g_task_get_cancellable (job->task));

  /* This may be the last reference to an object of the main thread. */
  g_idle_add (drop_task_cb, job->task);
}

void
cw_write_queue_push (GTask *task, GTaskThreadFunc func)
{
  Job job = { g_object_ref (task), func };

  if (pool == NULL)
    pool = g_thread_pool_new (run_job, NULL, 1, FALSE, NULL);
  g_thread_pool_push (pool, g_memdup2 (&job, sizeof job), NULL);
}

void
cw_write_queue_flush (void)
{
  if (pool != NULL)
    g_thread_pool_free (g_steal_pointer (&pool), FALSE, TRUE);
}

#include "suggest/cw-effort.h"

#include <pthread.h>
#include <sched.h>

#define MOST_THREADS 16
#define ITEMS_AT_ONCE 64

typedef struct
{
  CwEffort *effort;
  guint n, next;
  double from, until;
  CwEffortFunc func;
  gpointer data;
} Job;

typedef struct
{
  Job *job;
  guint number;
  pthread_t thread;
} Worker;

double
cw_effort_get_fraction (CwEffort *effort)
{
  return g_atomic_int_get (&effort->permille) / 1000.0;
}

gboolean
cw_effort_reach (CwEffort *effort, double fraction, GError **error)
{
  g_atomic_int_set (&effort->permille, (int) (1000 * fraction));
  return !g_cancellable_set_error_if_cancelled (effort->cancellable, error);
}

guint
cw_effort_count_threads (const CwEffort *effort)
{
  cpu_set_t allowed;
  guint n = effort->n_threads;
  if (n == 0 && sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    n = CPU_COUNT (&allowed);
  return CLAMP (n, 1, MOST_THREADS);
}

static gpointer
work_cb (gpointer data)
{
  const Worker *worker = data;
  Job *job = worker->job;
  while (!g_cancellable_is_cancelled (job->effort->cancellable))
    {
      guint first = __atomic_fetch_add (&job->next, ITEMS_AT_ONCE, __ATOMIC_RELAXED);
      if (first >= job->n)
        break;
      if (worker->number == 0)
        cw_effort_reach (job->effort, job->from + (job->until - job->from) * first / job->n, NULL);
      job->func (first, MIN (first + ITEMS_AT_ONCE, job->n), worker->number, job->data);
    }
  return NULL;
}

gboolean
cw_effort_share (CwEffort *effort, guint n, guint n_threads, double until, CwEffortFunc func,
                 gpointer data, GError **error)
{
  Job job = { effort, n, 0, MIN (cw_effort_get_fraction (effort), until), until, func, data };
  g_autofree Worker *workers = g_new (Worker, n_threads);
  guint started = 1;
  for (; started < MIN (n_threads, n / ITEMS_AT_ONCE); started++)
    {
      workers[started] = (Worker){ &job, started };
      if (pthread_create (&workers[started].thread, NULL, work_cb, &workers[started]) != 0)
        break;
    }
  work_cb (&(Worker){ &job, 0 });
  for (guint i = 1; i < started; i++)
    pthread_join (workers[i].thread, NULL);
  return cw_effort_reach (effort, until, error);
}

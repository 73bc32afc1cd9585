#include "suggest/cw-monitor.h"

#include <pthread.h>
#include <sched.h>

#define MOST_THREADS 16
#define ITEMS_AT_ONCE 64

typedef struct
{
  CwMonitor *monitor;
  guint n, next;
  CwParallelFunc func;
  gpointer data;
} Job;

typedef struct
{
  Job *job;
  guint number;
  pthread_t thread;
} Worker;

double
cw_monitor_get_fraction (CwMonitor *monitor)
{
  return g_atomic_int_get (&monitor->permille) / 1000.0;
}

gboolean
cw_monitor_report (CwMonitor *monitor, double fraction, GError **error)
{
  g_atomic_int_set (&monitor->permille, (int) (1000 * fraction));
  return !g_cancellable_set_error_if_cancelled (monitor->cancellable, error);
}

guint
cw_monitor_count_threads (const CwMonitor *monitor)
{
  cpu_set_t allowed;
  guint n = monitor->n_threads;
  if (n == 0 && sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    n = CPU_COUNT (&allowed);
  return CLAMP (n, 1, MOST_THREADS);
}

static gpointer
work_cb (gpointer data)
{
  const Worker *worker = data;
  Job *job = worker->job;
  while (!g_cancellable_is_cancelled (job->monitor->cancellable))
    {
      guint first = __atomic_fetch_add (&job->next, ITEMS_AT_ONCE, __ATOMIC_RELAXED);
      if (first >= job->n)
        break;
      if (worker->number == 0)
        cw_monitor_report (job->monitor, (double) first / job->n, NULL);
      job->func (first, MIN (first + ITEMS_AT_ONCE, job->n), worker->number, job->data);
    }
  return NULL;
}

gboolean
cw_monitor_run_parallel (CwMonitor *monitor, guint n, guint n_threads, CwParallelFunc func,
                         gpointer data, GError **error)
{
  Job job = { monitor, n, 0, func, data };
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
  return cw_monitor_report (monitor, 1, error);
}

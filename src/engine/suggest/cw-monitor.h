#pragma once

#include <gio/gio.h>

/* The progress monitor of a long job: the caller cancels the job and reads its progress through it.
 * Zeroed memory is ready for use. It must outlive the call that it is given to. */
typedef struct
{
  GCancellable *cancellable; /* (nullable) */
  guint n_threads;           /* 0 for one on each processor */

  /*< private >*/
  int permille;
} CwMonitor;

/* From 0 to 1. Any thread may poll this while the job goes on. */
double cw_monitor_get_fraction (CwMonitor *monitor);

/* Does the items from @first up to @end. @thread counts from 0. */
typedef void (*CwParallelFunc) (guint first, guint end, guint thread, gpointer data);

guint cw_monitor_count_threads (const CwMonitor *monitor);

/* Calls @func for @n items on up to @n_threads, and moves the progress from 0 to 1 meanwhile.
 * Fails only when cancelled. */
gboolean cw_monitor_run_parallel (CwMonitor *monitor, guint n, guint n_threads, CwParallelFunc func,
                                  gpointer data, GError **error);

/* Sets the progress. Fails if the job has been cancelled. */
gboolean cw_monitor_report (CwMonitor *monitor, double fraction, GError **error);

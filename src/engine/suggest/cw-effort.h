#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* How a long search is steered and watched. Zeroed memory is ready for use; it must outlive the
 * call that it is given to. */
typedef struct
{
  GCancellable *cancellable; /* (nullable) */
  guint n_threads;           /* 0 for one on each processor */

  /*< private >*/
  int permille;
} CwEffort;

/* From 0 to 1. Any thread may poll this while the search goes on. */
double cw_effort_get_fraction (CwEffort *effort);

/* Does the items from @first up to @end. @thread counts from 0. */
typedef void (*CwEffortFunc) (guint first, guint end, guint thread, gpointer data);

guint cw_effort_count_threads (const CwEffort *effort);

/* Shares @n items out among @n_threads, while the fraction moves on to @until. Fails only when
 * cancelled. */
gboolean cw_effort_share (CwEffort *effort, guint n, guint n_threads, double until,
                          CwEffortFunc func, gpointer data, GError **error);

/* For a stage that one thread does: sets the fraction, and fails when cancelled. */
gboolean cw_effort_reach (CwEffort *effort, double fraction, GError **error);

G_END_DECLS

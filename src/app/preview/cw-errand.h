#pragma once

#include "suggest/cw-effort.h"

G_BEGIN_DECLS

/* One piece of work at a time in a worker. Zeroed memory is idle. Its owner holds it as a member
 * and cancels it in dispose. */
typedef struct
{
  CwEffort *effort; /* NULL while idle */
} CwErrand;

typedef struct
{
  gsize job_size;
  /* In the worker. It leaves its outcome in @job. */
  void (*work) (gpointer job, CwEffort *effort, GError **error);
  /* On the main thread, unless cancelled. The errand is idle again. @error is (nullable). */
  void (*done) (gpointer owner, gpointer job, const GError *error);
  /* On either. */
  void (*clear) (gpointer job);
} CwErrandKind;

/* Cancels the work under way, and takes over what @job holds. */
void cw_errand_start (CwErrand *errand, const CwErrandKind *kind, gconstpointer job,
                      gpointer owner);
void cw_errand_cancel (CwErrand *errand);

static inline gboolean
cw_errand_is_busy (const CwErrand *errand)
{
  return errand->effort != NULL;
}

/* From 0 to 1, or -1 while idle. */
double cw_errand_get_fraction (const CwErrand *errand);

G_END_DECLS

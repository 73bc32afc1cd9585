#pragma once

#include <glib.h>

/* Takes jobs through three stages on several threads, with a bounded number in flight. Every
 * thread does every stage, so that a job mostly stays in one processor's cache. */
typedef struct
{
  gpointer (*new_job) (gpointer data);
  void (*free_job) (gpointer job, gpointer data);

  /* One thread at a time. Returns FALSE when there is no more to do. */
  gboolean (*fill) (gpointer job, gpointer data);

  /* Any number at once; @thread counts from 0. */
  void (*process) (gpointer job, guint thread, gpointer data);

  /* One thread at a time, in the order of filling. Returns FALSE to stop. */
  gboolean (*drain) (gpointer job, gpointer data);
} CwPipeline;

void cw_pipeline_run (const CwPipeline *stages, guint n_threads, gpointer data);

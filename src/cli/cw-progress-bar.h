#pragma once

#include "run/cw-run.h"
#include "suggest/cw-monitor.h"

/* A line on standard error, which a thread of its own redraws. */
typedef struct _CwProgressBar CwProgressBar;

/* Follows @run or, where that is NULL, @monitor. */
CwProgressBar *cw_progress_bar_new (CwRun *run, CwMonitor *monitor);
void cw_progress_bar_free (CwProgressBar *bar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwProgressBar, cw_progress_bar_free)

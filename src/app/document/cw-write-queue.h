#pragma once

#include <gio/gio.h>

/* As g_task_run_in_thread(), but one task at a time and in order, so that an older save or draft
 * never lands on top of a newer one. */
void cw_write_queue_push (GTask *task, GTaskThreadFunc func);

/* Waits for every task pushed so far. */
void cw_write_queue_flush (void);

#include "lockstep.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "document/cw-write-queue.h"
#include "widget-test.h"

/* In microseconds: the time at which the clock stands, or 0, and how far it is ahead otherwise. */
static _Atomic gint64 held_time, lead;

static GQueue waiting;
static guint n_running;

static gint64
get_true_time (void)
{
  struct timespec now;

  syscall (SYS_clock_gettime, CLOCK_MONOTONIC, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* Takes the place of the C library's, for GLib's timeouts and GTK's animations too. */
int
clock_gettime (clockid_t clock_id, struct timespec *tp)
{
  if (clock_id != CLOCK_MONOTONIC)
    return (int) syscall (SYS_clock_gettime, clock_id, tp);

  gint64 held = held_time, now = held != 0 ? held : get_true_time () + lead;
  *tp = (struct timespec){ now / G_USEC_PER_SEC, now % G_USEC_PER_SEC * 1000 };
  return 0;
}

static void
completed_cb (void)
{
  n_running--;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__ (g_task_run_in_thread) __wrap_g_task_run_in_thread, __real_g_task_run_in_thread;
__typeof__ (cw_write_queue_push) __wrap_cw_write_queue_push, __real_cw_write_queue_push;
__typeof__ (g_file_monitor) __wrap_g_file_monitor;

static void
start (GTask *task, GTaskThreadFunc work)
{
  n_running++;
  g_signal_connect (task, "notify::completed", completed_cb, NULL);
  __real_g_task_run_in_thread (task, work);
}

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc work)
{
  if (held_time == 0)
    start (task, work);
  else
    {
      g_object_set_data (G_OBJECT (task), "work", work);
      g_queue_push_tail (&waiting, g_object_ref (task));
    }
}

void
__wrap_cw_write_queue_push (GTask *task, GTaskThreadFunc work)
{
  __real_cw_write_queue_push (task, work);
  cw_write_queue_flush ();
}

GFileMonitor *
__wrap_g_file_monitor (GFile *file, GFileMonitorFlags flags, GCancellable *cancellable,
                       GError **error)
{
  return NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

void
lockstep_begin (void)
{
  /* A whole multiple of the usual length of a frame, which GTK rounds times to. */
  held_time = (g_get_monotonic_time () / 16667 + 1) * 16667;
  wait_until (n_running == 0);
}

void
lockstep_end (void)
{
  lockstep_work ();
  lead = held_time - get_true_time ();
  held_time = 0;
}

void
lockstep_pass (guint milliseconds)
{
  held_time += milliseconds * G_TIME_SPAN_MILLISECOND;
  for (gboolean busy = TRUE; busy;)
    {
      gdk_display_sync (gdk_display_get_default ());
      for (busy = FALSE; g_main_context_iteration (NULL, FALSE);)
        busy = TRUE;
    }
}

void
lockstep_work (void)
{
  for (lockstep_pass (0); waiting.length > 0; lockstep_pass (0))
    {
      g_autoptr (GTask) task = g_queue_pop_head (&waiting);

      start (task, g_object_get_data (G_OBJECT (task), "work"));
      wait_until (n_running == 0);
    }
}

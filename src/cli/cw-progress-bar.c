#include "config.h"

#include "cw-progress-bar.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#define BAR_WIDTH 30
#define REDRAW_MICROSECONDS 100000
#define CLEAR_LINE "\r\033[K"

struct _CwProgressBar
{
  CwRun *run; /* or else */
  CwMonitor *monitor;
  GAsyncQueue *stop;
  GThread *thread;
};

static void
append_bar (GString *line, guint percent)
{
  g_string_append_c (line, '[');
  for (guint i = 0; i < BAR_WIDTH; i++)
    g_string_append_c (line, 100 * i < percent * BAR_WIDTH ? '#' : '-');
  g_string_append_printf (line, "] %3u%%  ", percent);
}

static void
append_run (GString *line, CwRun *run)
{
  CwProgress progress = cw_run_get_progress (run);
  if (progress.total_bytes > 0)
    append_bar (line, MIN (100 * progress.bytes / progress.total_bytes, 100));
  g_string_append_printf (line, g_dngettext (GETTEXT_PACKAGE, "%lu row", "%lu rows", progress.rows),
                          (gulong) progress.rows);
}

static gpointer
draw_cb (gpointer data)
{
  const CwProgressBar *bar = data;
  do
    {
      g_autoptr (GString) line = g_string_new (CLEAR_LINE);
      if (bar->run != NULL)
        append_run (line, bar->run);
      else
        append_bar (line, (guint) (100 * cw_monitor_get_fraction (bar->monitor)));
      fputs (line->str, stderr);
    }
  while (g_async_queue_timeout_pop (bar->stop, REDRAW_MICROSECONDS) == NULL);
  fputs (CLEAR_LINE, stderr);
  return NULL;
}

CwProgressBar *
cw_progress_bar_new (CwRun *run, CwMonitor *monitor)
{
  CwProgressBar *bar = g_new (CwProgressBar, 1);
  *bar = (CwProgressBar){ run, monitor, g_async_queue_new () };
  bar->thread = g_thread_new ("progress", draw_cb, bar);
  return bar;
}

void
cw_progress_bar_free (CwProgressBar *bar)
{
  g_async_queue_push (bar->stop, bar);
  g_thread_join (bar->thread);
  g_async_queue_unref (bar->stop);
  g_free (bar);
}

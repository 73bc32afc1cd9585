#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cw-arguments.h"
#include "cw-error.h"
#include "cw-progress-bar.h"
#include "plan/cw-check.h"
#include "run/cw-run.h"

enum
{
  EXIT_DONE,
  EXIT_AT_FAULT,
  EXIT_USAGE,
};

/* Messages stay UTF-8 in any locale: under cron, g_printerr() would turn users' text into "?". */
static void
print_message (const GError *problem, const char *message)
{
  const char *format = cw_error_stops_run (problem)        ? _ ("Error: %s")
                       : problem->code == CW_ERROR_WARNING ? _ ("Warning: %s")
                                                           : _ ("Note: %s");
  g_autofree char *line = g_strdup_printf (format, message);
  fprintf (stderr, "%s\n", line);
}

static int
print_problem (const GError *problem, gboolean quiet)
{
  g_autofree char *message = cw_error_describe (problem);
  if (!quiet || cw_error_stops_run (problem))
    print_message (problem, message);
  return cw_error_stops_run (problem) ? EXIT_AT_FAULT : EXIT_DONE;
}

static int
print_problems (GPtrArray *problems, gboolean quiet)
{
  int status = EXIT_DONE;
  for (guint i = 0; i < problems->len; i++)
    status |= print_problem (problems->pdata[i], quiet);
  return status;
}

static CwProject *
load_project (const CwArguments *arguments, GError **error)
{
  g_autoptr (CwProject) project = cw_project_load (arguments->project, error);
  for (GStrv setting = arguments->settings; project != NULL && setting != NULL && *setting != NULL;
       setting++)
    {
      g_auto (GStrv) parts = g_strsplit (*setting, "=", 2);
      if (!cw_project_set_node_path (project, parts[0], parts[1], error))
        return NULL;
    }
  return g_steal_pointer (&project);
}

static void
print_summary (const CwReport *report)
{
  g_autofree char *rows = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%lu row written", "%lu rows written", report->rows_written),
      (gulong) report->rows_written);
  g_autofree char *cells = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%lu cell changed", "%lu cells changed", report->cells_changed),
      (gulong) report->cells_changed);
  fprintf (stderr, "%s, %s\n", rows, cells);
}

static void
keep_result (GObject *run, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static CwReport *
execute_with_progress (CwRun *run, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  guint bar = cw_progress_bar_start (run);
  cw_run_execute_async (run, NULL, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  cw_progress_bar_stop (bar);
  return cw_run_execute_finish (run, result, error);
}

static int
run_project (CwProject *project, const CwArguments *arguments)
{
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, arguments->threads);
  cw_run_set_report_path (run, arguments->report);
  cw_run_set_changes_path (run, arguments->changes);

  /* A bar would be drawn over rows that go to the same terminal. */
  gboolean watched = !arguments->quiet && isatty (STDERR_FILENO);
  gboolean prints_rows = FALSE;
  for (GStrv setting = arguments->settings; setting != NULL && *setting != NULL; setting++)
    prints_rows |= g_str_has_suffix (*setting, "=-") && isatty (STDOUT_FILENO);

  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = watched && !prints_rows ? execute_with_progress (run, &error)
                                                        : cw_run_execute (run, NULL, &error);
  if (report == NULL)
    return print_problem (error, FALSE);
  print_problems (report->warnings, arguments->quiet);
  if (watched)
    print_summary (report);
  return EXIT_DONE;
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* A limit on file size is then an error with a message, like a full disk. */
  signal (SIGXFSZ, SIG_IGN);

  g_autoptr (GError) error = NULL;
  g_auto (CwArguments) arguments = { 0 };
  if (!cw_arguments_parse (&arguments, argc, argv, &error))
    {
      print_problem (error, FALSE);
      fprintf (stderr, "%s\n", _ ("See “crosswalk-cli --help”."));
      return EXIT_USAGE;
    }
  if (arguments.command == CW_COMMAND_VERSION)
    return puts ("crosswalk-cli " PACKAGE_VERSION) < 0;

  g_autoptr (CwProject) project = load_project (&arguments, &error);
  if (project == NULL)
    {
      /* The loader's message names the place itself. */
      g_autoptr (GError) unplaced =
          g_error_new_literal (error->domain, error->code, error->message);
      return print_problem (unplaced, FALSE);
    }
  if (arguments.command == CW_COMMAND_RUN)
    return run_project (project, &arguments);
  g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
  return print_problems (problems, arguments.quiet);
}

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#include "cw-commands.h"
#include "cw-progress-bar.h"
#include "plan/cw-plan.h"
#include "run/workbench/cw-summary.h"

static void
print_totals (const CwReport *report)
{
  g_autofree char *rows = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%lu row written", "%lu rows written", report->rows_written),
      (gulong) report->rows_written);
  g_autofree char *cells = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%lu cell changed", "%lu cells changed", report->cells_changed),
      (gulong) report->cells_changed);
  fprintf (stderr, "%s, %s\n", rows, cells);
}

/* The summary is written after the run, so what can be found wrong with it is found before. */
static gboolean
prepare_summary (CwProject *project, const CwArguments *arguments, CwBaseline **since,
                 GError **error)
{
  if (arguments->summary == NULL)
    return TRUE;
  g_autoptr (CwPlan) plan = cw_plan_new (project, NULL, CW_PLAN_NO_STDIN, NULL);
  const char *others[] = { arguments->report, arguments->changes, arguments->since };
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    if (others[i] != NULL)
      cw_plan_claim_output (plan, others[i], NULL);
  if (!cw_plan_claim_output (plan, arguments->summary, error) ||
      !cw_summary_check_path (project, arguments->summary, error))
    return FALSE;
  *since = arguments->since != NULL ? cw_baseline_load (arguments->since, error) : NULL;
  return arguments->since == NULL || *since != NULL;
}

CwExit
cw_run_command (CwProject *project, const CwArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwBaseline) since = NULL;
  if (!prepare_summary (project, arguments, &since, &error))
    return cw_print_problem (error, FALSE);

  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, arguments->threads);
  cw_run_set_report_path (run, arguments->report);
  cw_run_set_changes_path (run, arguments->changes);

  /* A bar would be drawn over rows that go to the same terminal. */
  gboolean watched = cw_arguments_are_watched (arguments);
  gboolean prints_rows = FALSE;
  for (GStrv setting = arguments->settings; setting != NULL && *setting != NULL; setting++)
    prints_rows |= g_str_has_suffix (*setting, "=-") && isatty (STDOUT_FILENO);

  g_autoptr (CwReport) report = cw_execute_with_bar (run, watched && !prints_rows, &error);
  if (report == NULL)
    return cw_print_problem (error, FALSE);
  cw_print_problems (report->warnings, arguments->quiet);
  if (watched)
    print_totals (report);

  g_autoptr (GDateTime) ended = g_date_time_new_now_local ();
  if (arguments->summary != NULL &&
      !cw_summary_write (project, report, ended, since, arguments->summary, NULL, &error))
    return cw_print_problem (error, FALSE);
  return CW_EXIT_DONE;
}

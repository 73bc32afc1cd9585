#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#include "cw-commands.h"
#include "cw-progress-bar.h"
#include "io/bytes/cw-shutdown.h"
#include "run/cw-field-coverage.h"

static void
print_coverage (const CwFieldStats *stats)
{
  const CwMeasureSums *measure = stats->measures;
  g_autofree char *other = cw_amount_dup_rounded (measure->other.sum, measure->type);
  g_autofree char *of_rows = cw_field_stats_dup_percent (stats);
  g_autofree char *of_amount = cw_amount_dup_percent (&measure->matched, &measure->other);
  /* Translators: a field, its share of rows, its share of a column such as “cost”, and a sum */
  fprintf (stderr, _ ("“%s”: %s%% of the rows and %s%% of “%s” matched, %s unmatched\n"),
           stats->field, of_rows, of_amount, measure->name, other);
}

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
  for (guint i = 0; i < report->fields->len; i++)
    if (((const CwFieldStats *) report->fields->pdata[i])->n_measures > 0 &&
        !cw_field_stats_only_tidies (report->fields->pdata[i]))
      print_coverage (report->fields->pdata[i]);
}

CwExit
cw_run_command (CwProject *project, const CwArguments *arguments)
{
  cw_shutdown_watch ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, arguments->threads);
  cw_run_set_report_path (run, arguments->report);
  if (arguments->full_report)
    cw_run_count_values (run);
  cw_run_set_changes_path (run, arguments->changes);
  cw_run_set_totals_path (run, arguments->totals);
  cw_run_set_summary_path (run, arguments->summary, arguments->since);

  /* A bar would be drawn over rows that go to the same terminal. */
  gboolean watched = cw_arguments_are_watched (arguments);
  gboolean prints_rows = FALSE;
  for (GStrv setting = arguments->settings; setting != NULL && *setting != NULL; setting++)
    prints_rows |= g_str_has_suffix (*setting, "=-") && isatty (STDOUT_FILENO);

  CwProgressBar *bar = watched && !prints_rows ? cw_progress_bar_new (run, NULL) : NULL;
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
  g_clear_pointer (&bar, cw_progress_bar_free);
  if (report == NULL)
    return cw_print_problem (error, FALSE);
  cw_print_problems (report->warnings, arguments->quiet);
  if (watched)
    print_totals (report);
  return CW_EXIT_DONE;
}

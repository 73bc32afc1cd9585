#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "plan/cw-step.h"
#include "run/cw-report-private.h"

#define MOST_VALUES_LISTED 20

G_DEFINE_BOXED_TYPE (CwReport, cw_report, cw_report_ref, cw_report_unref)

static void
output_stats_free (gpointer data)
{
  CwOutputStats *stats = data;
  g_free (stats->node);
  g_free (stats->path);
  g_free (stats);
}

CwReport *
cw_report_new (GPtrArray *warnings)
{
  CwReport *report = g_atomic_rc_box_new0 (CwReport);
  report->outputs = g_ptr_array_new_with_free_func (output_stats_free);
  report->fields = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_field_stats_free);
  report->warnings = g_ptr_array_ref (warnings);
  return report;
}

/**
 * cw_report_ref:
 *
 * Returns: (transfer full): @report
 */
CwReport *
cw_report_ref (CwReport *report)
{
  return g_atomic_rc_box_acquire (report);
}

static void
report_clear (gpointer data)
{
  CwReport *report = data;
  g_ptr_array_unref (report->outputs);
  g_ptr_array_unref (report->fields);
  g_ptr_array_unref (report->warnings);
}

void
cw_report_unref (CwReport *report)
{
  g_atomic_rc_box_release_full (report, report_clear);
}

const CwFieldStats *
cw_report_find_field (const CwReport *report, const char *node, const char *field)
{
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      if (g_strcmp0 (stats->node, node) == 0 && g_strcmp0 (stats->field, field) == 0)
        return stats;
    }
  return NULL;
}

void
cw_report_add_output (CwReport *report, const char *node, const char *path, guint64 rows,
                      guint64 n_formulas, gboolean protected)
{
  CwOutputStats *stats = g_new (CwOutputStats, 1);
  *stats = (CwOutputStats){ g_strdup (node), g_strdup (path), rows };
  g_ptr_array_add (report->outputs, stats);
  report->rows_written += rows;
  if (n_formulas == 0)
    return;

  const char *format =
      protected
          ? g_dngettext (
                GETTEXT_PACKAGE,
                "%lu cell got a ' before it, so that no spreadsheet runs it as a formula.",
                "%lu cells got a ' before them, so that no spreadsheet runs them as formulas.",
                n_formulas)
          : g_dngettext (
                GETTEXT_PACKAGE,
                "%lu cell would run as a formula in a spreadsheet. Turn “protect_formulas” on to put a ' before it.",
                "%lu cells would run as formulas in a spreadsheet. Turn “protect_formulas” on to put a ' before them.",
                n_formulas);
  cw_error_locate (cw_problems_add (report->warnings, protected ? CW_ERROR_NOTE : CW_ERROR_WARNING,
                                    "protect_formulas", format, (gulong) n_formulas),
                   node, NULL);
}

void
cw_field_stats_remark (const CwFieldStats *stats, GPtrArray *problems)
{
  if (stats->emptied == 0)
    return;
  const CwTable *table = cw_matcher_get_rules (cw_recoder_get_external (stats->recoder))->table;
  GError *warning = cw_problems_add (
      problems, CW_ERROR_WARNING, NULL,
      g_dngettext (GETTEXT_PACKAGE, "%lu cell of “%s” was emptied by a blank new value in %s.",
                   "%lu cells of “%s” were emptied by blank new values in %s.", stats->emptied),
      (gulong) stats->emptied, stats->field, table->schema->origin);
  cw_error_locate (warning, stats->node, stats->field);
}

gboolean
cw_field_stats_refuse_others (const CwFieldStats *stats, const char *origin, GError **error)
{
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < MIN (n, MOST_VALUES_LISTED); i++)
    {
      g_autofree char *excerpt = cw_text_excerpt (values[i].value);
      g_string_append_printf (list, "%s“%s” (%" G_GUINT64_FORMAT ")", i > 0 ? ", " : "", excerpt,
                              values[i].count);
    }
  if (n > MOST_VALUES_LISTED)
    g_string_append (list, ", …");

  GError *refusal = NULL;
  cw_fail (&refusal, CW_ERROR_DATA, "other",
           g_dngettext (GETTEXT_PACKAGE,
                        "%s: no rule matches %lu cell of “%s”: %s. Add a rule, or change “other”.",
                        "%s: no rule matches %lu cells of “%s”: %s. Add rules, or change “other”.",
                        stats->other),
           origin, (gulong) stats->other, stats->field, list->str);
  cw_error_locate (refusal, stats->node, stats->field);
  g_propagate_error (error, refusal);
  return FALSE;
}

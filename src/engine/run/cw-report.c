#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-problem-groups.h"
#include "match/lookup/cw-near-misses.h"
#include "plan/cw-step.h"
#include "run/cw-report-private.h"
#include "table/cw-value.h"

#define MOST_VALUES_LISTED 20

CwInputStats *
cw_input_stats_new (const char *node, GStrv columns)
{
  return g_memdup2 (&(CwInputStats){ g_strdup (node), columns }, sizeof (CwInputStats));
}

void
cw_input_stats_free (CwInputStats *stats)
{
  g_free (stats->node);
  g_strfreev (stats->columns);
  g_free (stats);
}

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
  report->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_input_stats_free);
  report->outputs = g_ptr_array_new_with_free_func (output_stats_free);
  report->fields = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_field_stats_free);
  report->warnings = g_ptr_array_ref (warnings);
  return report;
}

CwReport *
cw_report_ref (CwReport *report)
{
  return g_atomic_rc_box_acquire (report);
}

static void
report_clear (gpointer data)
{
  CwReport *report = data;
  g_ptr_array_unref (report->inputs);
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
cw_report_add_output (CwReport *report, const char *node, const char *path, guint64 rows)
{
  CwOutputStats *stats = g_new (CwOutputStats, 1);
  *stats = (CwOutputStats){ g_strdup (node), g_strdup (path), rows };
  g_ptr_array_add (report->outputs, stats);
  report->rows_written += rows;
}

/* Whether a rule of @matcher that has a hit gives an empty new value of its own. */
static gboolean
has_emptied (const CwFieldStats *stats, const CwMatcher *matcher)
{
  const CwRuleTable *rules = cw_matcher_get_rules (matcher);
  guint first = cw_recoder_get_first_rule (stats->recoder, matcher);
  for (guint column = 0; column < rules->table->schema->n_columns; column++)
    for (guint row = 0; rules->usages[column] == CW_USAGE_REPLACE && row < rules->table->n_rows;
         row++)
      if (stats->hits[first + row] > 0 &&
          cw_text_trim (cw_table_get (rules->table, row, column)).len == 0 &&
          !cw_recoder_is_same_as (stats->recoder, first + row))
        return TRUE;
  return FALSE;
}

static void
remark_on_emptied (const CwFieldStats *stats, GPtrArray *problems)
{
  const CwMatcher *corrections = cw_recoder_get_corrections (stats->recoder),
                  *external = cw_recoder_get_external (stats->recoder);
  gboolean corrected = corrections != NULL && has_emptied (stats, corrections);
  g_autofree char *files = g_strjoin (
      ", ", cw_matcher_get_rules (corrected ? corrections : external)->table->schema->origin,
      corrected && has_emptied (stats, external)
          ? cw_matcher_get_rules (external)->table->schema->origin
          : NULL,
      NULL);
  cw_error_set_topic (
      "emptied cells",
      cw_problems_add (problems, CW_ERROR_WARNING, NULL,
                       g_dngettext (GETTEXT_PACKAGE,
                                    "%'lu cell of “%s” was emptied by a blank new value in %s.",
                                    "%'lu cells of “%s” were emptied by blank new values in %s.",
                                    stats->emptied),
                       (gulong) stats->emptied, stats->field, files));
}

static void
remark_on_clashes (const CwFieldStats *stats, GPtrArray *problems)
{
  for (const CwClash *clash = stats->clashes.first; clash < stats->clashes.first + stats->clashes.n;
       clash++)
    {
      guint row;
      const CwRuleTable *rules = cw_recoder_locate_rule (stats->recoder, clash->rule, &row);
      g_autofree char *sentence = cw_recoder_describe_clash (stats->recoder, clash);
      cw_rule_table_locate (rules, row,
                            cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", sentence));
    }
  if (stats->clashes.there_are_more)
    cw_problems_add (problems, CW_ERROR_WARNING, NULL,
                     _ ("More cells loosely fit rules with different results."));
}

/* The causes that can be told for unmatched cells. */
static void
remark_on_unmatched (const CwFieldStats *stats, GPtrArray *problems)
{
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  g_auto (GStrv) sentences = cw_recoder_describe_near_misses (stats->recoder, values, n);
  for (char **sentence = sentences; *sentence != NULL; sentence++)
    cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", *sentence);
  remark_on_clashes (stats, problems);
}

void
cw_field_stats_check_currencies (const CwFieldStats *stats, GPtrArray *problems)
{
  guint first = problems->len;
  cw_cell_notes_check (&stats->notes, problems);
  if (problems->len > first)
    cw_error_locate (problems->pdata[first], stats->node, stats->field);
}

void
cw_field_stats_remark (const CwFieldStats *stats, GPtrArray *problems)
{
  guint first = problems->len;
  if (stats->emptied > 0)
    remark_on_emptied (stats, problems);
  remark_on_unmatched (stats, problems);
  cw_field_stats_check_currencies (stats, problems);
  for (guint i = first; i < problems->len; i++)
    cw_error_locate (problems->pdata[i], stats->node, stats->field);
  cw_field_stats_check_measures (stats, problems);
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
      g_string_append (list, i > 0 ? ", " : "");
      if (values[i].value.len > 0 || cw_recoder_get_match (stats->recoder) != CW_MATCH_CONDITIONS)
        g_string_append_printf (list, "“%s” ", excerpt);
      for (guint k = 0; k < cw_recoder_get_n_keys (stats->recoder); k++)
        {
          g_autofree char *key = cw_text_excerpt (values[i].keys[k]);
          g_string_append_printf (list, "[%s “%s”] ", cw_recoder_get_key_name (stats->recoder, k),
                                  key);
        }
      g_string_append_printf (list, "(%" G_GUINT64_FORMAT ")", values[i].count);
    }
  if (cw_value_counts_is_partial (stats->unmatched))
    /* Translators: ends a list of values that are too many to count */
    g_string_append_printf (list, " %s", _ ("and many more"));
  else
    cw_counts_append_more (list, n - MIN (n, MOST_VALUES_LISTED));

  GError *refusal = NULL;
  cw_fail (&refusal, CW_ERROR_DATA, "other",
           g_dngettext (GETTEXT_PACKAGE,
                        "%s: no rule matches %'lu cell of “%s”: %s. Add a rule, or change “%s”.",
                        "%s: no rule matches %'lu cells of “%s”: %s. Add rules, or change “%s”.",
                        stats->other),
           origin, (gulong) stats->other, stats->field, list->str, cw_key_label ("other"));
  g_autoptr (GPtrArray) causes = cw_problems_new ();
  remark_on_unmatched (stats, causes);
  for (guint i = 0; i < causes->len; i++)
    cw_error_append (refusal, ((GError *) causes->pdata[i])->message);
  cw_error_locate (refusal, stats->node, stats->field);
  g_propagate_error (error, refusal);
  return FALSE;
}

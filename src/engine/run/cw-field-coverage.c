#include "config.h"

#include "run/cw-field-coverage.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"

guint
cw_field_stats_get_permille (const CwFieldStats *stats)
{
  guint64 all = stats->matched + stats->other - stats->empty;
  return all > 0 ? 1000 * stats->matched / all : 1000;
}

char *
cw_percent_dup (guint permille, gboolean any)
{
  return any && permille < 10 ? g_strdup ("<1") : g_strdup_printf ("%u", permille / 10);
}

char *
cw_field_stats_dup_percent (const CwFieldStats *stats)
{
  return cw_percent_dup (cw_field_stats_get_permille (stats), stats->matched > 0);
}

char *
cw_amount_dup_percent (const CwAmount *part, const CwAmount *rest)
{
  return cw_percent_dup (cw_amount_get_permille (part, rest), part->size > 0);
}

gboolean
cw_field_stats_only_tidies (const CwFieldStats *stats)
{
  return stats->others_stay && cw_recoder_tidies (stats->recoder) &&
         cw_recoder_get_n_rules (stats->recoder) == 0;
}

const CwFieldStats *
cw_report_find_least_matched (const CwReport *report)
{
  const CwFieldStats *least = NULL;
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      if (!stats->others_stay && (least == NULL || cw_field_stats_get_permille (stats) <
                                                       cw_field_stats_get_permille (least)))
        least = stats;
    }
  return least;
}

gboolean
cw_field_stats_is_empty_value (const CwFieldStats *stats, CwText value)
{
  return cw_value_is_empty (value, cw_recoder_get_match (stats->recoder), stats->trim);
}

guint
cw_field_stats_count_unmatched (const CwFieldStats *stats)
{
  guint n = 0, count = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  for (guint i = 0; i < n; i++)
    count += !cw_field_stats_is_empty_value (stats, values[i].value);
  return count;
}

static CwText
get_cell (const CwRuleTable *rules, guint row, CwUsage usage)
{
  int column = cw_rule_table_find_usage (rules, usage);
  return column >= 0 ? cw_table_get (rules->table, row, column) : cw_text ("");
}

guint
cw_field_stats_count_changed_values (const CwFieldStats *stats)
{
  guint n_values = 0;
  guint64 n_cells = 0;
  if (cw_recoder_get_match (stats->recoder) != CW_MATCH_VALUE)
    return 0;
  for (guint rule = 0; rule < cw_recoder_get_n_rules (stats->recoder); rule++)
    {
      if (stats->hits[rule] == 0)
        continue;
      guint row = 0;
      const CwRuleTable *rules = cw_recoder_locate_rule (stats->recoder, (gint32) rule, &row);
      if (get_cell (rules, row, CW_USAGE_REGEX).len + get_cell (rules, row, CW_USAGE_WILDCARD).len >
          0)
        return 0;
      if (cw_text_equal (get_cell (rules, row, CW_USAGE_VALUE),
                         get_cell (rules, row, CW_USAGE_REPLACE)))
        continue;
      n_values++;
      n_cells += stats->hits[rule];
    }
  return n_cells >= stats->changed && n_values <= stats->changed ? n_values : 0;
}

char *
cw_field_stats_describe_changes (const CwFieldStats *stats)
{
  gulong n = cw_field_stats_count_changed_values (stats);
  if (n > 0)
    return cw_counts_printf (
        g_dngettext (GETTEXT_PACKAGE, "%'lu value changed", "%'lu values changed", n), n);
  n = stats->changed;
  return cw_counts_printf (
      g_dngettext (GETTEXT_PACKAGE, "%'lu cell changed", "%'lu cells changed", n), n);
}

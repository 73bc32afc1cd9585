#include "config.h"

#include "run/workbench/cw-summary-field.h"

#include <glib/gi18n-lib.h>

#include "match/lookup/cw-comparisons.h"
#include "run/cw-field-coverage.h"
#include "run/workbench/cw-html.h"
#include "run/workbench/cw-summary-amounts.h"
#include "run/workbench/cw-summary-list.h"

typedef struct
{
  GString *html;
  const CwFieldStats *stats;
  const char *replace_with;
  const CwBaseline *since;
} Section;

static void
put_bar (GString *html, const char *label, guint permille)
{
  g_autofree char *width = g_strdup_printf ("%u.%u%%", permille / 10, permille % 10);
  cw_html_append (
      html,
      "<div class=\"bar\" role=\"img\" aria-label=\"%s\"><div style=\"width:%s\"></div></div>\n",
      label, width);
}

static void
put_amount_coverage (GString *html, const CwMeasureSums *measure)
{
  g_autofree char *percent = cw_amount_dup_percent (&measure->matched, &measure->other);
  /* Translators: a number, and a column of amounts, such as “cost” */
  g_autofree char *share = g_strdup_printf (_ ("%s%% of “%s” matched"), percent, measure->name);
  g_autofree char *matched = cw_amount_dup_rounded (measure->matched.sum, measure->type);
  g_autofree char *other = cw_amount_dup_rounded (measure->other.sum, measure->type);
  cw_html_append (html, "<p class=\"share second\">%s</p>\n", share);
  put_bar (html, share, cw_amount_get_permille (&measure->matched, &measure->other));
  cw_html_append (html,
                  "<dl><div><dt>%s</dt><dd>%s</dd></div><div><dt>%s</dt><dd>%s</dd></div></dl>\n",
                  _ ("Amount matched"), matched, _ ("Amount unmatched"), other);
  if (measure->total.size != ABS (measure->total.sum))
    cw_html_append (html, "<p class=\"note\">%s</p>\n",
                    _ ("Some amounts are negative. The percentage ignores their signs."));
}

static void
put_coverage (const Section *section)
{
  const CwFieldStats *stats = section->stats;
  g_autofree char *percent = cw_field_stats_dup_percent (stats);
  g_autofree char *share = stats->others_stay
                               ? cw_field_stats_describe_changes (stats)
                               /* Translators: the share of a field's cells that a rule matched */
                               : g_strdup_printf (_ ("%s%% matched"), percent);
  cw_html_append (section->html, "<p class=\"share\">%s</p></header>\n", share);
  if (cw_field_stats_only_tidies (stats))
    return;
  if (!stats->others_stay)
    put_bar (section->html, share, cw_field_stats_get_permille (stats));
  g_string_append (section->html, "<dl>");
  cw_html_append_figure (section->html, _ ("Cells matched"), stats->matched);
  cw_html_append_figure (section->html,
                         stats->others_stay ? _ ("Other cells") : _ ("Cells unmatched"),
                         stats->other - stats->empty);
  if (stats->empty > 0)
    cw_html_append_figure (section->html, _ ("Empty cells"), stats->empty);
  cw_html_append_figure (section->html, _ ("Cells changed"), stats->changed);
  g_string_append (section->html, "</dl>\n");
  if (stats->n_measures > 0)
    put_amount_coverage (section->html, stats->measures);
}

/* Ends a line of a list with its count, and its amount if it has one. */
static void
put_figures (const Section *section, const CwValueCount *item)
{
  cw_html_append_count (section->html, "<td class=\"n\">", item->count, "");
  if (item->amounts != NULL)
    cw_summary_append_amount (section->html, section->stats->measures, item->amounts[0]);
  g_string_append_c (section->html, '\n');
}

/* A cell that a same_as rule has led to a row of the table counts for that rule alone. */
static CwValueCount
get_hits (const CwFieldStats *stats, guint rule)
{
  return (CwValueCount){ .count = stats->hits[rule] -
                                  (stats->respelled_hits != NULL ? stats->respelled_hits[rule] : 0),
                         .amounts = stats->hit_amounts != NULL ? &stats->hit_amounts[rule] : NULL };
}

/* Appends the row's cells of @usage that say something, and returns how many there are. */
static guint
put_cells (GString *html, const CwRuleTable *rules, guint row, CwUsage usage, const char *label)
{
  guint n = 0;
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    {
      CwText cell = cw_table_get (rules->table, row, i);
      if (rules->usages[i] != usage || cell.len == 0)
        continue;
      if (html->str[html->len - 1] != '\n')
        g_string_append (html, n > 0 ? ", " : " ");
      if (label != NULL && n == 0)
        cw_html_append (html, "<i>%s</i> ", label);
      cw_html_append_cell (html, cell);
      n++;
    }
  return n;
}

static void
put_old_value (GString *html, const CwRuleTable *rules, guint row)
{
  guint n = put_cells (html, rules, row, CW_USAGE_VALUE, NULL);
  n += put_cells (html, rules, row, CW_USAGE_REGEX, _ ("pattern"));
  n += put_cells (html, rules, row, CW_USAGE_WILDCARD, _ ("pattern"));
  int low = cw_rule_table_find_usage (rules, CW_USAGE_LOW);
  gboolean is_whole_range =
      low >= 0 && cw_is_comparison (cw_text_trim (cw_table_get (rules->table, row, low)),
                                    &rules->table->schema->notation);
  n += put_cells (html, rules, row, CW_USAGE_LOW, is_whole_range ? NULL : C_ ("range", "from"));
  n += put_cells (html, rules, row, CW_USAGE_HIGH, C_ ("range", "to"));
  for (guint k = 0; k < rules->n_keys; k++)
    {
      CwText test = cw_table_get (rules->table, row, rules->keys[k].column);
      if (rules->usages[rules->keys[k].column] != CW_USAGE_WHEN || cw_text_is_blank (test))
        continue;
      cw_html_append (html, n++ > 0 ? ", <i>%s</i> " : "<i>%s</i> ", rules->keys[k].name);
      cw_html_append_cell (html, test);
    }
  if (n == 0)
    cw_html_append (html, "<i>%s</i>",
                    cw_rule_table_find_usage (rules, CW_USAGE_WHEN) >= 0 && rules->n_keys > 0
                        ? _ ("All the rest")
                        : _ ("no value"));
  put_cells (html, rules, row, CW_USAGE_KEY, C_ ("key", "for"));
  put_cells (html, rules, row, CW_USAGE_VALID_FROM, _ ("valid from"));
  put_cells (html, rules, row, CW_USAGE_VALID_UNTIL, _ ("valid until"));
}

static void
put_new_value (const Section *section, const CwRuleTable *rules, guint row)
{
  GString *html = section->html;
  if (section->replace_with != NULL)
    {
      cw_html_append_cell (html, cw_text (section->replace_with));
      return;
    }
  if (put_cells (html, rules, row, CW_USAGE_SAME_AS, _ ("same as")) > 0 ||
      put_cells (html, rules, row, CW_USAGE_REPLACE, NULL) > 0)
    return;
  gboolean replaces = cw_recoder_get_match (section->stats->recoder) == CW_MATCH_WORDS;
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    replaces |= rules->usages[i] == CW_USAGE_REPLACE;
  cw_html_append (html, "<i>%s</i>", replaces ? _ ("empty") : _ ("unchanged"));
}

static void
put_rule (gconstpointer data, guint rule)
{
  const Section *section = data;
  guint row = 0;
  const CwRuleTable *rules = cw_recoder_locate_rule (section->stats->recoder, (gint32) rule, &row);
  g_string_append (section->html, "<tr><td>\n");
  put_old_value (section->html, rules, row);
  g_string_append (section->html, "<td class=\"to\">\n");
  put_new_value (section, rules, row);
  CwValueCount hits = get_hits (section->stats, rule);
  put_figures (section, &hits);
}

static void
put_unmatched (gconstpointer data, guint index)
{
  const Section *section = data;
  guint n = 0;
  const CwValueCount *value = cw_value_counts_get (section->stats->unmatched, &n) + index;
  cw_summary_append_value (section->html, section->stats, value);
  if (cw_baseline_judge_unmatched (section->since, section->stats, value) == CW_NOVELTY_NEW)
    cw_html_append (section->html, " <mark>%s</mark>", C_ ("value", "new"));
  put_figures (section, value);
}

static void
put_list (const Section *section, CwSummaryList list, const GArray *items)
{
  list.measure = section->stats->n_measures > 0 ? section->stats->measures[0].name : NULL;
  list.data = section;
  cw_summary_append_list (section->html, &list, items);
}

static int
most_hits_cb (gconstpointer a, gconstpointer b, gpointer stats)
{
  CwValueCount left = get_hits (stats, *(const guint *) a),
               right = get_hits (stats, *(const guint *) b);
  return cw_largest_first (&left, &right);
}

static void
put_rules (const Section *section)
{
  const CwFieldStats *stats = section->stats;
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint rule = 0; rule < cw_recoder_get_n_rules (stats->recoder); rule++)
    if (get_hits (stats, rule).count > 0)
      g_array_append_val (used, rule);
  g_array_sort_with_data (used, most_hits_cb, (gpointer) stats);
  put_list (section,
            (CwSummaryList){
                _ ("Replacements"), { _ ("Old value"), _ ("New value") }, .put_line = put_rule },
            used);
}

static void
put_unmatched_list (const Section *section)
{
  const CwFieldStats *stats = section->stats;
  guint n = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  g_autoptr (GArray) listed = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n; i++)
    if (!cw_field_stats_is_empty_value (stats, values[i].value))
      g_array_append_val (listed, i);
  g_array_sort_with_data (listed, cw_largest_place_first, (gpointer) values);
  put_list (section,
            (CwSummaryList){ stats->others_stay ? _ ("Other values") : _ ("Unmatched values"),
                             { _ ("Value") },
                             .put_line = put_unmatched },
            listed);
  if (cw_value_counts_is_partial (stats->unmatched))
    cw_html_append (section->html, "<p class=\"note\">%s</p>\n",
                    _ ("There are more unmatched values than could be counted."));
}

void
cw_summary_append_field (GString *html, const CwFieldStats *stats, const char *node_name,
                         const char *replace_with, const CwBaseline *since)
{
  Section section = { html, stats, replace_with, since };
  cw_html_append (html, "<section><header><h2><bdi>%s</bdi>", stats->field);
  if (node_name != NULL)
    cw_html_append (html, " <small>%s</small>", node_name);
  g_string_append (html, "</h2>");
  put_coverage (&section);
  cw_summary_append_totals (html, stats);
  if (!cw_field_stats_only_tidies (stats))
    {
      (stats->others_stay ? put_rules : put_unmatched_list) (&section);
      (stats->others_stay ? put_unmatched_list : put_rules) (&section);
    }
  g_string_append (html, "</section>\n");
}

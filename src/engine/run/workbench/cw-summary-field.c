#include "config.h"

#include "run/workbench/cw-summary-field.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "match/lookup/cw-comparisons.h"
#include "run/workbench/cw-html.h"
#include "run/workbench/cw-summary-amounts.h"

#define MOST_LINES 1000
#define MOST_LINES_SHOWN 15

typedef struct
{
  GString *html;
  const CwFieldStats *stats;
  const char *replace_with;
  const CwBaseline *since;
} Section;

/* One of a section's tables. An item is the number of a rule or of an unmatched value. */
typedef struct
{
  const char *title;
  const char *headings[2]; /* the second is (nullable) */
  void (*put_line) (const Section *section, guint item);
} List;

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
  guint permille = cw_amount_get_permille (&measure->matched, &measure->other);
  /* Translators: %s is a column of amounts, such as “cost” */
  g_autofree char *share = g_strdup_printf (_ ("%.*f%% of “%s” matched"), permille % 10 != 0,
                                            permille / 10.0, measure->name);
  g_autofree char *matched = cw_amount_dup_rounded (measure->matched.sum, measure->type);
  g_autofree char *other = cw_amount_dup_rounded (measure->other.sum, measure->type);
  cw_html_append (html, "<p class=\"share second\">%s</p>\n", share);
  put_bar (html, share, permille);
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
  guint64 all = stats->matched + stats->other;

  /* Rounded down, so that 100% means every cell. */
  guint permille = all > 0 ? 1000 * stats->matched / all : 1000;
  /* Translators: the share of a field's cells that a rule matched */
  g_autofree char *share =
      g_strdup_printf (_ ("%.*f%% matched"), permille % 10 != 0, permille / 10.0);
  cw_html_append (section->html, "<p class=\"share\">%s</p></header>\n", share);
  put_bar (section->html, share, permille);
  g_string_append (section->html, "<dl>");
  cw_html_append_figure (section->html, _ ("Cells matched"), stats->matched);
  cw_html_append_figure (section->html, _ ("Cells unmatched"), stats->other);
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

static CwValueCount
get_hits (const CwFieldStats *stats, guint rule)
{
  return (CwValueCount){ .count = stats->hits[rule],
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
put_rule (const Section *section, guint rule)
{
  guint row = 0;
  const CwRuleTable *rules = cw_recoder_locate_rule (section->stats->recoder, (gint32) rule, &row);
  g_string_append (section->html, "<tr><td>\n");
  put_old_value (section->html, rules, row);
  g_string_append (section->html, "<td class=\"to\">\n");
  put_new_value (section, rules, row);
  CwValueCount hits = get_hits (section->stats, rule);
  put_figures (section, &hits);
}

static CwNovelty
judge (const Section *section, const CwValueCount *value)
{
  const CwFieldStats *stats = section->stats;
  return cw_baseline_judge (section->since, stats->node, stats->field, value,
                            cw_recoder_get_n_keys (stats->recoder));
}

static void
put_unmatched (const Section *section, guint index)
{
  const CwFieldStats *stats = section->stats;
  guint n = 0;
  const CwValueCount *value = cw_value_counts_get (stats->unmatched, &n) + index;
  g_string_append (section->html, "<tr><td>");
  if (value->value.len > 0 || cw_recoder_get_match (stats->recoder) != CW_MATCH_CONDITIONS)
    cw_html_append_cell (section->html, value->value);
  for (guint i = 0; i < cw_recoder_get_n_keys (stats->recoder); i++)
    {
      cw_html_append (section->html, " <i>%s</i> ", cw_recoder_get_key_name (stats->recoder, i));
      cw_html_append_cell (section->html, value->keys[i]);
    }
  if (judge (section, value) == CW_NOVELTY_NEW)
    cw_html_append (section->html, " <mark>%s</mark>", C_ ("value", "new"));
  put_figures (section, value);
}

static void
put_table (const Section *section, const List *list, const GArray *items, guint first, guint end)
{
  cw_html_append (section->html, "<table><thead><tr><th>%s", list->headings[0]);
  if (list->headings[1] != NULL)
    cw_html_append (section->html, "<th class=\"to\">%s", list->headings[1]);
  cw_html_append (section->html, "<th class=\"n\">%s", _ ("Count"));
  if (section->stats->n_measures > 0)
    cw_html_append (section->html, "<th class=\"n sum\"><bdi>%s</bdi>",
                    section->stats->measures[0].name);
  g_string_append (section->html, "<tbody>\n");
  for (guint i = first; i < MIN (end, items->len); i++)
    list->put_line (section, g_array_index (items, guint, i));
  g_string_append (section->html, "</table>\n");
}

static void
put_list (const Section *section, const List *list, const GArray *items)
{
  if (items->len == 0)
    return;
  cw_html_append (section->html, "<h3>%s ", list->title);
  cw_html_append_count (section->html, "<small>", items->len, "</small></h3>\n");
  put_table (section, list, items, 0, MOST_LINES_SHOWN);
  if (items->len <= MOST_LINES_SHOWN)
    return;
  guint n_more = MIN (items->len, MOST_LINES) - MOST_LINES_SHOWN,
        n_left = items->len - MIN (items->len, MOST_LINES);
  g_autofree char *more =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u more", "%'u more", n_more), n_more);
  cw_html_append (section->html, "<details><summary>%s</summary>\n", more);
  put_table (section, list, items, MOST_LINES_SHOWN, MOST_LINES);
  g_string_append (section->html, "</details>\n");
  g_autofree char *left =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u rarer one is not listed.",
                                     "%'u rarer ones are not listed.", n_left),
                        n_left);
  if (n_left > 0)
    cw_html_append (section->html, "<p class=\"note\">%s</p>\n", left);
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
    if (stats->hits[rule] > 0)
      g_array_append_val (used, rule);
  g_array_sort_with_data (used, most_hits_cb, (gpointer) stats);
  put_list (section, &(List){ _ ("Replacements"), { _ ("Old value"), _ ("New value") }, put_rule },
            used);
}

static void
put_unmatched_lists (const Section *section)
{
  const CwFieldStats *stats = section->stats;
  guint n = 0, n_unknown = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) fresh = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n; i++)
    {
      CwNovelty novelty = judge (section, &values[i]);
      n_unknown += novelty == CW_NOVELTY_UNKNOWN;
      g_array_append_val (all, i);
      if (novelty == CW_NOVELTY_NEW)
        g_array_append_val (fresh, i);
    }
  g_array_sort_with_data (all, cw_largest_place_first, (gpointer) values);
  g_array_sort_with_data (fresh, cw_largest_place_first, (gpointer) values);
  gboolean partial = cw_value_counts_is_partial (stats->unmatched);
  put_list (section, &(List){ _ ("New since the earlier run"), { _ ("Value") }, put_unmatched },
            fresh);
  put_list (section, &(List){ _ ("Unmatched values"), { _ ("Value") }, put_unmatched }, all);
  if (partial)
    cw_html_append (section->html, "<p class=\"note\">%s</p>\n",
                    _ ("There are more unmatched values than could be counted."));
  if (section->since != NULL && (n_unknown > 0 || (n > 0 && fresh->len == 0 && !partial)))
    cw_html_append (
        section->html, "<p class=\"note\">%s</p>\n",
        n_unknown > 0
            ? _ ("The earlier report does not list all of this field’s unmatched values, so it cannot show which are new.")
            : _ ("None of them is new since the earlier run."));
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
  put_unmatched_lists (&section);
  put_rules (&section);
  g_string_append (html, "</section>\n");
}

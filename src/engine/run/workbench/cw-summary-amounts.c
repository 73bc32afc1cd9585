#include "config.h"

#include "run/workbench/cw-summary-amounts.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "run/cw-totals.h"
#include "run/workbench/cw-html.h"

#define MOST_BARS 100

void
cw_summary_append_amount (GString *html, const CwMeasureSums *measure, CwAmount amount)
{
  g_autofree char *exact = cw_amount_dup_exact (amount.sum, measure->type);
  g_autofree char *rounded = cw_amount_dup_rounded (amount.sum, measure->type);
  cw_html_append (html, "<td class=\"n sum\" title=\"%s\">%s", exact, rounded);
}

void
cw_summary_append_balance (GString *html, const CwFieldStats *stats, const char *node_name)
{
  if (stats->n_measures == 0 || !stats->ends_node)
    return;
  gboolean kept = TRUE;
  for (guint i = 0; i < stats->n_measures; i++)
    kept &= stats->measures[i].total.sum == stats->measures[i].passed_on.sum;

  cw_html_append (html, "<section><header><h2>%s <small>%s</small></h2>", _ ("Amounts"),
                  node_name != NULL ? node_name : "");
  cw_html_append (html, "<p class=\"share %s\">%s %s</p></header>\n", kept ? "kept" : "lost",
                  kept ? "✓" : "✗",
                  kept ? _ ("Total in equals total out") : _ ("Total in differs from total out"));
  cw_html_append (html,
                  "<table class=\"sums\"><thead><tr><th><th class=\"n\">%s<th class=\"n\">%s"
                  "<th class=\"n\">%s<tbody>\n",
                  _ ("Total in"), _ ("Total out"), _ ("Difference"));
  for (guint i = 0; i < stats->n_measures; i++)
    {
      const CwMeasureSums *measure = &stats->measures[i];
      const CwValue figures[] = { measure->total.sum, measure->passed_on.sum,
                                  measure->passed_on.sum - measure->total.sum };
      cw_html_append (html, "<tr><td><bdi>%s</bdi>", measure->name);
      for (guint k = 0; k < G_N_ELEMENTS (figures); k++)
        {
          g_autofree char *text = cw_amount_dup_exact (figures[k], measure->type);
          cw_html_append (html, "<td class=\"n\">%s", text);
        }
    }
  g_string_append (html, "\n</table></section>\n");
}

static void
put_figures (GString *html, const CwFieldStats *stats, const CwValueCount *line)
{
  cw_html_append_count (html, "<td class=\"n\">", line->count, "");
  for (guint i = 0; i < stats->n_measures; i++)
    cw_summary_append_amount (html, &stats->measures[i], line->amounts[i]);
  g_string_append_c (html, '\n');
}

static void
put_total (GString *html, const CwFieldStats *stats, const CwTotal *total, CwValue longest)
{
  CwValue sum = total->result.amounts[0].sum;
  g_string_append (html, "<tr><td>");
  if (total->matched || total->result.value.len > 0)
    cw_html_append_cell (html, total->result.value);
  if (!total->matched)
    cw_html_append (html, " <i>%s</i>", _ ("unmatched"));
  g_string_append_printf (html,
                          "<td class=\"plot\"><div class=\"%s%s\" style=\"width:%d%%\"></div>",
                          total->matched ? "matched" : "open", sum < 0 ? " credit" : "",
                          sum != 0 ? (int) (1 + 99 * (double) ABS (sum) / (double) longest) : 0);
  put_figures (html, stats, &total->result);
}

/* Puts the sum of the @totals from @first on. */
static void
put_sum (GString *html, const CwFieldStats *stats, const GArray *totals, guint first,
         const char *label)
{
  g_autofree CwAmount *sums = g_new0 (CwAmount, stats->n_measures);
  CwValueCount line = { .amounts = sums };
  for (guint i = first; i < totals->len; i++)
    {
      const CwValueCount *result = &g_array_index (totals, CwTotal, i).result;
      line.count += result->count;
      for (guint k = 0; k < stats->n_measures; k++)
        cw_amount_add (&sums[k], result->amounts[k]);
    }
  cw_html_append (html, "<tr><td colspan=\"2\">%s", label);
  put_figures (html, stats, &line);
}

void
cw_summary_append_totals (GString *html, const CwFieldStats *stats)
{
  if (stats->n_measures == 0 || stats->results[TRUE] == NULL)
    return;
  g_autoptr (GArray) totals = cw_field_stats_list_totals (stats);
  cw_html_append (html, "<h3>%s</h3>\n", _ ("Totals by new value"));
  if (cw_field_stats_lacks_totals (stats))
    {
      cw_html_append (html, "<p class=\"note\">%s</p>\n",
                      _ ("There are more new values than could be counted."));
      return;
    }

  cw_html_append (html, "<table class=\"sums\"><thead><tr><th colspan=\"2\">%s<th class=\"n\">%s",
                  _ ("New value"), _ ("Rows"));
  for (guint i = 0; i < stats->n_measures; i++)
    cw_html_append (html, "<th class=\"n\"><bdi>%s</bdi>", stats->measures[i].name);
  g_string_append (html, "<tbody>\n");
  const CwTotal *lines = (const CwTotal *) totals->data;
  for (guint i = 0; i < MIN (totals->len, MOST_BARS); i++)
    put_total (html, stats, &lines[i], ABS (lines[0].result.amounts[0].sum));
  if (totals->len > MOST_BARS)
    {
      guint n = totals->len - MOST_BARS;
      g_autofree char *more =
          cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u more", "%'u more", n), n);
      put_sum (html, stats, totals, MOST_BARS, more);
    }
  g_string_append (html, "<tfoot>");
  put_sum (html, stats, totals, 0, _ ("Total"));
  g_string_append (html, "</table>\n");
}

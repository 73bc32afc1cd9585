#include "config.h"

#include "run/workbench/cw-summary-list.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "run/workbench/cw-html.h"

#define MOST_LINES 1000
#define MOST_LINES_SHOWN 15

static void
put_table (GString *html, const CwSummaryList *list, const GArray *items, guint first, guint end)
{
  cw_html_append (html, "<table><thead><tr><th>%s", list->headings[0]);
  if (list->headings[1] != NULL)
    cw_html_append (html, "<th class=\"to\">%s", list->headings[1]);
  cw_html_append (html, "<th class=\"n\">%s", _ ("Count"));
  if (list->measure != NULL)
    cw_html_append (html, "<th class=\"n sum\"><bdi>%s</bdi>", list->measure);
  g_string_append (html, "<tbody>\n");
  for (guint i = first; i < MIN (end, items->len); i++)
    list->put_line (list->data, g_array_index (items, guint, i));
  g_string_append (html, "</table>\n");
}

void
cw_summary_append_list (GString *html, const CwSummaryList *list, const GArray *items)
{
  if (items->len == 0)
    return;
  cw_html_append (html, "<h3><bdi>%s</bdi> ", list->title);
  cw_html_append_count (html, "<small>", items->len, "</small></h3>\n");
  put_table (html, list, items, 0, MOST_LINES_SHOWN);
  if (items->len <= MOST_LINES_SHOWN)
    return;
  guint n_more = MIN (items->len, MOST_LINES) - MOST_LINES_SHOWN,
        n_left = items->len - MIN (items->len, MOST_LINES);
  g_autofree char *more =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u more", "%'u more", n_more), n_more);
  cw_html_append (html, "<details><summary>%s</summary>\n", more);
  put_table (html, list, items, MOST_LINES_SHOWN, MOST_LINES);
  g_string_append (html, "</details>\n");
  g_autofree char *left =
      cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u rarer one is not listed.",
                                     "%'u rarer ones are not listed.", n_left),
                        n_left);
  if (n_left > 0)
    cw_html_append (html, "<p class=\"note\">%s</p>\n", left);
}

void
cw_summary_append_value (GString *html, const CwFieldStats *stats, const CwValueCount *value)
{
  g_string_append (html, "<tr><td>");
  if (value->value.len > 0 || cw_recoder_get_match (stats->recoder) != CW_MATCH_CONDITIONS)
    cw_html_append_cell (html, value->value);
  for (guint i = 0; i < cw_recoder_get_n_keys (stats->recoder); i++)
    {
      cw_html_append (html, " <i>%s</i> ", cw_recoder_get_key_name (stats->recoder, i));
      cw_html_append_cell (html, value->keys[i]);
    }
}

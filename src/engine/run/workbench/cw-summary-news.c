#include "config.h"

#include "run/workbench/cw-summary-news.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "run/workbench/cw-html.h"
#include "run/workbench/cw-summary-list.h"

#define MOST_COLUMNS 50

/* One field's new values. */
typedef struct
{
  GString *html;
  const CwFieldStats *stats;
  CwRecoderState *state;
  GCancellable *cancellable;
  GArray *values; /* (element-type CwValueCount): first the unmatched ones */
  guint n_unmatched;
} News;

/* Takes over @sentence. */
static void
put_item (GString *html, char *sentence)
{
  cw_html_append (html, "<li>%s\n", sentence);
  g_free (sentence);
}

static char *
describe_rows (gulong now, gulong before)
{
  if (now == before)
    return cw_counts_printf (
        g_dngettext (GETTEXT_PACKAGE, "%'lu row, as before.", "%'lu rows, as before.", now), now);
  return cw_counts_printf (now > before ? g_dngettext (GETTEXT_PACKAGE, "%'lu row, up from %'lu.",
                                                       "%'lu rows, up from %'lu.", now)
                                        : g_dngettext (GETTEXT_PACKAGE, "%'lu row, down from %'lu.",
                                                       "%'lu rows, down from %'lu.", now),
                           now, before);
}

static char *
describe_column (CwColumnChange change)
{
  if (change.before == NULL)
    return g_strdup_printf (_ ("The column “%s” is new."), change.after);
  if (change.after == NULL)
    return g_strdup_printf (_ ("The column “%s” has gone."), change.before);
  return g_strdup_printf (_ ("The column “%s” is now called “%s”."), change.before, change.after);
}

static void
put_columns (GString *html, const CwReport *report, const CwBaseline *since)
{
  g_autoptr (GArray) changes = cw_baseline_compare_columns (since, report);
  for (guint i = 0; i < MIN (changes->len, MOST_COLUMNS); i++)
    put_item (html, describe_column (g_array_index (changes, CwColumnChange, i)));
  guint n = changes->len - MIN (changes->len, MOST_COLUMNS);
  if (n > 0)
    put_item (html, cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u more", "%'u more", n), n));
}

/* Returns FALSE where the value has no one result: that depends on the day, or is split. */
static gboolean
put_result (const News *news, const CwValueCount *value)
{
  const CwRecoder *recoder = news->stats->recoder;
  if (cw_recoder_needs_days (recoder) || cw_recoder_get_most_parts (recoder) > 1)
    return FALSE;

  guint n_keys = cw_recoder_get_n_keys (recoder);
  g_auto (CwArena) arena = { 0 };
  g_autofree CwText *keys = g_new (CwText, n_keys);
  g_autofree const CwText **columns = g_new (const CwText *, n_keys);
  for (guint i = 0; i < n_keys; i++)
    {
      keys[i] = cw_arena_copy (&arena, value->keys[i]);
      columns[i] = &keys[i];
    }
  g_autoptr (GArray) more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  CwText cell = cw_arena_copy (&arena, value->value), result;
  gint32 rule;
  CwRecoding recoding = { 1, &cell, NULL, &result, &rule, more_hits, &arena, .keys = columns };
  if (!cw_recoder_run (news->state, &recoding, news->cancellable, NULL))
    return FALSE;
  cw_html_append_cell (news->html, result);
  return TRUE;
}

static void
put_value (gconstpointer data, guint index)
{
  const News *news = data;
  const CwValueCount *value = &g_array_index (news->values, CwValueCount, index);
  cw_summary_append_value (news->html, news->stats, value);
  g_string_append (news->html, "<td class=\"to\">");
  if (index < news->n_unmatched)
    cw_html_append (news->html, "<mark class=\"open\">%s</mark>", _ ("unmatched"));
  else if (!put_result (news, value))
    cw_html_append (news->html, "<i>%s</i>", _ ("matched"));
  cw_html_append_count (news->html, "<td class=\"n\">", value->count, "\n");
}

/* Adds to @counts the field's new values: those that are matched, then those that are not.
 * Returns: whether all that is unmatched could be judged */
static gboolean
put_field (GString *html, const CwFieldStats *stats, const CwBaseline *since, guint counts[2],
           GCancellable *cancellable)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  gboolean known = !cw_value_counts_is_partial (stats->unmatched);
  guint n = 0;
  const CwValueCount *unmatched = cw_value_counts_get (stats->unmatched, &n);
  for (guint i = 0; i < n; i++)
    {
      CwNovelty novelty = cw_baseline_judge_unmatched (since, stats, &unmatched[i]);
      known &= novelty != CW_NOVELTY_UNKNOWN;
      if (novelty == CW_NOVELTY_NEW)
        g_array_append_val (values, unmatched[i]);
    }
  g_array_sort (values, cw_largest_first);

  g_autoptr (CwRecoderState) state = cw_recoder_state_new (stats->recoder);
  News news = { html, stats, state, cancellable, values, values->len };
  g_autoptr (GArray) matched = cw_baseline_list_new_matched (since, stats);
  if (matched != NULL)
    g_array_append_vals (values, matched->data, matched->len);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < values->len; i++)
    {
      g_array_append_val (items, i);
      counts[i < news.n_unmatched]++;
    }
  g_autofree char *title = g_strdup_printf (_ ("New in “%s”"), stats->field);
  cw_summary_append_list (
      html, &(CwSummaryList){ title, { _ ("Value"), _ ("Result") }, NULL, put_value, &news },
      items);
  return known;
}

void
cw_summary_append_news (GString *html, const CwReport *report, const CwBaseline *since,
                        GCancellable *cancellable)
{
  cw_html_append (html, "<section><h2>%s</h2><ul>\n", _ ("Since the last run"));
  if (cw_baseline_get_rows_read (since) >= 0)
    put_item (html, describe_rows (report->rows_read, cw_baseline_get_rows_read (since)));
  put_columns (html, report, since);

  g_autoptr (GString) lists = g_string_new (NULL), unknown = g_string_new (NULL);
  guint counts[2] = { 0 };
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      if (!put_field (lists, stats, since, counts, cancellable))
        g_string_append_printf (unknown, "%s“%s”", unknown->len > 0 ? ", " : "", stats->field);
    }
  /* The window counts only the unmatched ones, so they come first, in its words. */
  guint n_matched = counts[FALSE], n_unmatched = counts[TRUE];
  if (n_unmatched > 0)
    put_item (html, cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u new unmatched value.",
                                                   "%'u new unmatched values.", n_unmatched),
                                      n_unmatched));
  else if (unknown->len == 0 && report->fields->len > 0)
    put_item (html, g_strdup (_ ("No unmatched value is new.")));
  if (n_matched > 0)
    put_item (html, cw_counts_printf (
                        g_dngettext (GETTEXT_PACKAGE, "%'u new value that the rules already match.",
                                     "%'u new values that the rules already match.", n_matched),
                        n_matched));
  if (unknown->len > 0)
    put_item (
        html,
        g_strdup_printf (
            _ ("One of the runs did not list all unmatched values of %s, so this page cannot show which are new."),
            unknown->str));
  g_string_append_printf (html, "</ul>\n%s</section>\n", lists->str);
}

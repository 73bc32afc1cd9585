/* The texts that show a listing's items, in their rows and in the panel beside the list. */

#include "config.h"

#include "values/cw-listing-display.h"

#include <glib/gi18n-lib.h>

#include "preview/cw-previewer.h"

#define MOST_OWN_SPELLINGS 20

static char *
join_keys (const CwValueList *list, guint value)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < list->counts->n_keys; i++)
    {
      g_autofree char *key = cw_text_excerpt (list->values[value].keys[i]);
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", key);
    }
  return g_string_free (text, list->counts->n_keys == 0);
}

static char *
describe_values (guint n)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u value", "%'u values", n), n);
}

static void
show_state (const CwListing *listing, guint value, CwRowContent *content)
{
  const CwOutcome *outcome = &listing->list->outcomes[value];
  const CwSuggestion *suggestion = cw_listing_get_suggestion (listing, value);

  if (suggestion != NULL)
    {
      content->style = "suggested";
      content->state = C_ ("value", "Suggested");
      content->icon = "cw-suggested-symbolic";
      content->result = suggestion->candidates[0].text;
      content->result_tag = cw_listing_is_sure (listing, value) ? C_ ("suggestion", "Sure") : NULL;
    }
  else if (cw_value_list_is_unmatched (listing->list, value))
    {
      gboolean fails = outcome->rule == CW_RULE_UNREADABLE;
      gboolean changes = !cw_text_equal (outcome->result, content->value);

      content->style = "unmatched";
      content->icon = fails ? "dialog-warning-symbolic" : "cw-unmatched-symbolic";
      content->result = cw_text (fails ? _ ("Cannot be matched") : C_ ("value", "Unmatched"));
      if (changes && !fails && outcome->result.len > 0)
        {
          content->state = content->result.data;
          content->result = outcome->result;
        }
    }
  else
    {
      gboolean kept = cw_text_equal (outcome->result, content->value);

      content->style = kept || outcome->result.len == 0 ? "kept" : "matched";
      content->state = C_ ("value", "Matched");
      content->icon = "object-select-symbolic";
      content->result = kept                      ? cw_text (_ ("Kept as it is"))
                        : outcome->result.len > 0 ? outcome->result
                                                  : cw_text (_ ("Emptied"));
    }
}

int
cw_listing_get_result_percent (const CwListing *listing)
{
  if (listing->phrases != NULL || listing->suggestions != NULL)
    return 50;
  return listing->shows_results ? 43 : 28;
}

void
cw_listing_show_row (const CwListing *listing, guint position, GtkWidget *row)
{
  guint item = cw_listing_item_at (listing, position);
  CwValueCount value = cw_listing_get_item (listing, item);
  CwRowContent content = { .value = value.value, .count = value.count };
  g_autofree char *note = NULL;

  if (listing->phrases != NULL)
    {
      const CwPhrase *phrase = listing->phrases->pdata[item];

      content.style = "phrase";
      content.result = listing->list->values[phrase->values[0]].value;
      content.result_tag = note =
          phrase->n_values > 1 ? g_strdup_printf ("+%'u", phrase->n_values - 1) : NULL;
    }
  else
    {
      content.note = note = join_keys (listing->list, item);
      content.tag = listing->is_new[item] ? C_ ("value", "New") : NULL;
      show_state (listing, item, &content);
    }
  cw_value_row_show (row, position, &content, cw_listing_get_result_percent (listing));
}

static void
add_values (CwSelectedValues *selected, const CwListing *listing, GtkBitset *selection)
{
  g_autofree guint8 *taken = g_new0 (guint8, listing->list->n);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, selection, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    {
      guint item = cw_listing_item_at (listing, position);
      const CwPhrase *phrase = listing->phrases != NULL ? listing->phrases->pdata[item] : NULL;

      if (phrase == NULL)
        taken[item] = TRUE;
      for (guint i = 0; phrase != NULL && i < phrase->n_values; i++)
        taken[phrase->values[i]] = TRUE;
    }
  for (guint value = 0; value < listing->list->n; value++)
    if (taken[value])
      {
        g_array_append_val (selected->values, value);
        selected->id = cw_hash_mix (selected->id ^ listing->list->outcomes[value].row, G_MAXINT64);
      }
}

/* Several values are offered one another's spellings, or the candidates of the most frequent. */
static void
add_choices (CwSelectedValues *selected, const CwListing *listing)
{
  const guint *values = (const guint *) selected->values->data;
  const CwSuggestion *suggestion =
      cw_suggestions_get (listing->suggestions, listing->list, values[0]);
  gboolean likely = cw_listing_get_suggestion (listing, values[0]) != NULL;
  gboolean several = selected->values->len > 1;

  for (guint i = 0; suggestion != NULL && i < suggestion->n; i++)
    {
      const char *tag = i > 0 || !likely || several               ? NULL
                        : cw_listing_is_sure (listing, values[0]) ? C_ ("suggestion", "Sure")
                                                                  : C_ ("value", "Suggested");
      cw_choices_add_row (
          selected->choices, cw_suggester_get_rules (selected->suggester),
          suggestion->candidates[i].row,
          cw_rule_table_find_usage (cw_suggester_get_rules (selected->suggester), CW_USAGE_VALUE),
          tag);
    }
  selected->has_default = likely && !several;
  if (!several || listing->phrases != NULL || cw_suggestions_suit (listing->list))
    return;
  for (guint i = 0; i < MIN (selected->values->len, MOST_OWN_SPELLINGS); i++)
    if (listing->list->values[values[i]].value.len > 0)
      cw_choices_add (selected->choices, listing->list->values[values[i]].value, NULL);
}

CwSelectedValues *
cw_listing_dup_selected (const CwListing *listing, GtkBitset *selection)
{
  CwSelectedValues *selected =
      cw_selected_values_new (listing->list, GPOINTER_TO_SIZE (listing->list->counts));
  guint n = gtk_bitset_get_size (selection);
  guint first = cw_listing_item_at (listing, gtk_bitset_get_minimum (selection));
  CwText text = cw_listing_get_item (listing, first).value;

  if (listing->suggestions != NULL)
    selected->suggester = cw_suggester_ref (listing->suggestions->suggester);
  selected->can_keep = listing->phrases == NULL;
  add_values (selected, listing, selection);
  add_choices (selected, listing);

  g_autofree char *rows =
      cw_preview_describe_rows (MIN (cw_selected_values_count_rows (selected), G_MAXUINT), TRUE);
  g_autofree char *more = listing->phrases != NULL ? describe_values (selected->values->len)
                          : n == 1                 ? join_keys (listing->list, first)
                                                   : NULL;
  selected->subtitle = g_strjoin (" · ", rows, more, NULL);
  if (n == 1)
    selected->title = text.len > 0 ? cw_text_excerpt (text) : g_strdup (_ ("Empty cells"));
  else if (listing->phrases != NULL)
    selected->title =
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u phrase", "%'u phrases", n), n);
  else
    selected->title = describe_values (n);
  return selected;
}

/* Appends what @table gives for @spelling, under the keys and the date of a counted @row. */
static void
append_result (CwColumn *results, CwRecoder *table, CwRecoderState *state,
               const CwFieldCounts *counts, guint row, CwText spelling)
{
  guint n_keys = cw_recoder_get_n_keys (table);
  g_autofree CwText *cells = g_new (CwText, n_keys);
  g_autofree const CwText **keys = g_new (const CwText *, n_keys);
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (CwArena) arena = { 0 };
  CwText cell = cw_arena_copy (&arena, spelling), result;
  CwText day = cw_table_get (counts->rows, row, counts->columns[counts->n_columns - 1]);
  gint32 rule;
  CwRecoding recoding = { 1, &cell, &day, &result, &rule, hits, &arena, .keys = keys };

  for (guint k = 0; k < n_keys; k++)
    {
      cells[k] =
          cw_table_get (counts->rows, row,
                        cw_schema_find (counts->rows->schema, cw_recoder_get_key_name (table, k)));
      keys[k] = &cells[k];
    }
  if (!cw_recoder_run (state, &recoding, NULL, NULL) || rule < 0)
    result = cw_text (C_ ("value", "Unmatched"));
  cw_column_append (results, result, FALSE);
}

CwColumn *
cw_listing_dup_sure_results (const CwListing *listing, CwFieldOptions options)
{
  const CwValueList *list = listing->list;

  /* A same_as rule asks the table alone, and about one item of a list. */
  options.separator = NULL;
  g_autoptr (CwRecoder) table = cw_recoder_new (
      NULL, NULL, cw_recoder_get_external (list->stats->recoder), &options,
      cw_field_counts_get_column (list->counts)->type, &list->counts->rows->schema->notation, NULL);
  if (table == NULL)
    return NULL;

  g_autoptr (CwRecoderState) state = cw_recoder_state_new (table);
  CwColumn *results = cw_column_new ();
  for (guint value = 0; value < list->n; value++)
    {
      const CwSuggestion *suggestion = cw_listing_get_suggestion (listing, value);
      if (suggestion != NULL && cw_listing_is_sure (listing, value))
        append_result (results, table, state, list->counts, list->outcomes[value].row,
                       suggestion->candidates[0].text);
    }
  return results;
}

/* The texts that show a listing's items, in their rows and in the panel beside the list. */

#include "config.h"

#include "values/cw-listing-display.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "preview/cw-previewer.h"
#include "widgets/cw-visible-text.h"

#define MOST_OWN_SPELLINGS 20

char *
cw_value_list_join_keys (const CwValueList *list, guint value)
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
  return cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u value", "%'u values", n), n);
}

static void
show_state (const CwListing *listing, guint value, CwRowContent *content)
{
  const CwOutcome *outcome = &listing->list->outcomes[value];
  const CwCandidate *suggested = cw_listing_get_suggested (listing, value);

  if (suggested != NULL)
    {
      content->style = "suggested";
      content->state = C_ ("value", "Suggested");
      content->icon = "cw-suggested-symbolic";
      content->result = suggested->text;
      content->confidence = cw_listing_get_confidence (listing, value);
      content->result_tag = cw_confidence_get_label (content->confidence);
    }
  else if (cw_value_list_awaits_rule (listing->list, value))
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
      content->state = outcome->is_empty    ? C_ ("value", "Empty")
                       : outcome->rule >= 0 ? C_ ("value", "Matched")
                                            : NULL;
      content->icon = "object-select-symbolic";
      content->result = kept                      ? cw_text (_ ("Kept as it is"))
                        : outcome->result.len > 0 ? outcome->result
                                                  : cw_text (_ ("Emptied"));
    }
}

int
cw_listing_get_result_percent (const CwListing *listing)
{
  if (listing->phrases == NULL && !cw_listing_has_table (listing) && !listing->shows_results)
    return 28;
  return cw_listing_get_measure (listing) != NULL ? 38 : 50;
}

void
cw_listing_show_row (const CwListing *listing, guint position, gboolean skipped, GtkWidget *row)
{
  guint item = cw_listing_item_at (listing, position);
  CwValueCount value = cw_listing_get_item (listing, item);
  CwRowContent content = { .value = value.value, .count = value.count, .skipped = skipped };
  g_autofree char *note = NULL;
  g_autofree char *amount =
      value.amounts != NULL
          ? cw_amount_dup_rounded (value.amounts->sum, cw_listing_get_measure (listing)->type)
          : NULL;

  if (listing->phrases != NULL)
    {
      const CwPhrase *phrase = listing->phrases->pdata[item];

      content.style = "phrase";
      content.result = listing->list->values[phrase->values[0]].value;
      content.result_tag = note =
          phrase->n_values > 1 ? cw_counts_printf ("+%'u", phrase->n_values - 1) : NULL;
    }
  else
    {
      content.note = note = cw_value_list_join_keys (listing->list, item);
      content.amount = amount;
      content.amount_chars = listing->amount_chars;
      content.result_chars = listing->result_chars;
      content.tag = listing->is_new[item] ? C_ ("value", "New") : NULL;
      show_state (listing, item, &content);
      if (note != NULL && listing->list->counts->is_new)
        content.value = cw_text (g_steal_pointer (&content.note));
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

/* Several values are offered the candidates of the most frequent and, without a table, one
 * another's spellings. */
static void
add_choices (CwSelectedValues *selected, const CwListing *listing)
{
  const guint *values = (const guint *) selected->values->data;
  const CwSuggestion *suggestion =
      cw_suggestions_get (listing->suggestions, listing->list, values[0]);
  gboolean alone = selected->values->len == 1 && listing->phrases == NULL;

  for (guint i = 0; suggestion != NULL && i < suggestion->n; i++)
    {
      CwChoice *choice = cw_choices_add_candidate (selected->choices, listing->suggestions,
                                                   &suggestion->candidates[i]);

      choice->refusable = alone;
      if (alone && i == 0)
        choice->confidence = cw_listing_get_confidence (listing, values[0]);
      choice->tag = cw_confidence_get_label (choice->confidence);
      selected->has_default |= choice->confidence != CW_CONFIDENCE_NONE;
    }
  if (alone || listing->phrases != NULL || cw_listing_has_table (listing))
    return;
  for (guint i = 0; i < MIN (selected->values->len, MOST_OWN_SPELLINGS); i++)
    if (listing->list->values[values[i]].value.len > 0)
      cw_choices_add (selected->choices, listing->list->values[values[i]].value);
}

/* Returns: (transfer full) */
static char *
describe_size (const CwSelectedValues *selected)
{
  const CwValueList *list = selected->list;
  g_autofree char *rows = cw_selected_values_describe_count (selected);
  if (list->counts->measure == NULL)
    return g_steal_pointer (&rows);

  CwAmount total = { 0 };
  for (guint i = 0; i < selected->values->len; i++)
    cw_amount_add (&total, *list->values[g_array_index (selected->values, guint, i)].amounts);
  g_autofree char *amount = cw_amount_dup_rounded (total.sum, list->counts->measure->type);
  return g_strjoin (" · ", rows, amount, NULL);
}

CwSelectedValues *
cw_listing_dup_selected (const CwListing *listing, GtkBitset *selection)
{
  CwSelectedValues *selected =
      cw_selected_values_new (listing->list, GPOINTER_TO_SIZE (listing->list->counts));
  guint n = gtk_bitset_get_size (selection);
  guint first = cw_listing_item_at (listing, gtk_bitset_get_minimum (selection));
  CwText text = cw_listing_get_item (listing, first).value;

  if (cw_listing_has_table (listing))
    selected->suggester = cw_suggester_ref (listing->suggestions->suggester);
  selected->are_records = cw_value_list_has_records (listing->list);
  selected->can_keep = listing->phrases == NULL && !selected->are_records;
  add_values (selected, listing, selection);
  add_choices (selected, listing);

  g_autofree char *rows = describe_size (selected);
  g_autofree char *more = listing->phrases != NULL ? describe_values (selected->values->len)
                          : n == 1                 ? cw_value_list_join_keys (listing->list, first)
                                                   : NULL;
  gboolean named_by_keys = n == 1 && more != NULL && listing->list->counts->is_new;
  selected->subtitle = g_strjoin (" · ", rows, named_by_keys ? NULL : more, NULL);
  if (named_by_keys)
    selected->title = g_steal_pointer (&more);
  else if (n == 1)
    selected->title = text.len > 0 ? cw_visible_text (text, NULL) : g_strdup (_ ("Empty cells"));
  else if (listing->phrases != NULL)
    selected->title =
        cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u phrase", "%'u phrases", n), n);
  else
    selected->title = describe_values (n);
  return selected;
}

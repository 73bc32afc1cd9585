#include "config.h"

#include "run/values/cw-proposals.h"

#include "match/cw-match-kind.h"

gboolean
cw_proposals_include (const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  return !list->outcomes[value].shared &&
         cw_suggestions_get_confidence (suggestions, list, value) != CW_CONFIDENCE_NONE;
}

static CwProposal
propose (const CwProposals *proposals, guint value)
{
  const CwValueList *list = proposals->list;
  const CwFieldCounts *counts = list->counts;
  const CwCandidate *best =
      &cw_suggestions_get (proposals->suggestions, list, value)->candidates[0];
  CwProposal item = { value,
                      cw_suggestions_get_confidence (proposals->suggestions, list, value),
                      best,
                      best->text,
                      cw_candidate_get_verdict (best) == CW_VERDICT_REPLACE,
                      .count = list->values[value].count };

  if (!item.matches && proposals->table != NULL)
    item.matches =
        cw_trial_run (proposals->table, best->text, counts->rows, list->outcomes[value].row,
                      (int) counts->columns[counts->n_columns - 1], &item.result) >= 0;
  return item;
}

/* Tells @item that its rule would decide the @other value too. */
static void
add_other (const CwProposals *proposals, CwProposal *item, guint other)
{
  const CwValueList *list = proposals->list;
  gboolean disputes =
      cw_proposals_include (proposals->suggestions, list, other) &&
      !cw_text_equal (cw_suggestions_get (proposals->suggestions, list, other)->candidates[0].text,
                      item->candidate->text);

  if (item->n_others++ == 0 || (disputes && !item->disputed))
    item->other = other;
  item->count += list->values[other].count;
  item->disputed |= disputes;
  if (disputes)
    item->confidence = CW_CONFIDENCE_POSSIBLE;
}

static int
best_first (gconstpointer a, gconstpointer b)
{
  const CwProposal *left = a, *right = b;
  int sure = (right->confidence == CW_CONFIDENCE_SURE) - (left->confidence == CW_CONFIDENCE_SURE);
  float lead = left->candidate->score - right->candidate->score;

  return sure != 0 ? sure : (lead < 0) - (lead > 0);
}

CwProposals *
cw_proposals_new (CwValueList *list, CwSuggestions *suggestions, const CwFieldOptions *options,
                  GCancellable *cancellable)
{
  CwProposals *proposals = g_new0 (CwProposals, 1);
  CwSameness sameness =
      cw_match_get_sameness (options, cw_field_counts_get_column (list->counts)->type);
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) key = g_string_new (NULL);

  if (list->stats != NULL)
    proposals->table = cw_trial_new_of_table (list->stats->recoder, options,
                                              list->counts->rows->schema, list->counts->columns[0]);
  proposals->list = cw_value_list_ref (list);
  proposals->suggestions = cw_suggestions_ref (suggestions);
  proposals->items = g_array_new (FALSE, FALSE, sizeof (CwProposal));

  /* The most frequent of the values that share a rule gets the item. Then the others join it. */
  for (int joining = FALSE; joining <= TRUE; joining++)
    for (guint value = 0; value < list->n && !g_cancellable_is_cancelled (cancellable); value++)
      {
        if (joining ? !cw_value_list_is_unmatched (list, value)
                    : !cw_proposals_include (suggestions, list, value))
          continue;
        cw_sameness_append_key (sameness, g_string_truncate (key, 0), list->values[value].value);

        guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, key->str));
        CwProposal *item =
            place > 0 ? &g_array_index (proposals->items, CwProposal, place - 1) : NULL;
        if (joining && item != NULL && item->value != value)
          add_other (proposals, item, value);
        else if (!joining && item == NULL)
          {
            CwProposal made = propose (proposals, value);
            g_array_append_val (proposals->items, made);
            g_hash_table_insert (places, g_strdup (key->str),
                                 GUINT_TO_POINTER (proposals->items->len));
          }
      }
  g_array_sort (proposals->items, best_first);
  return proposals;
}

void
cw_proposals_free (CwProposals *proposals)
{
  cw_value_list_unref (proposals->list);
  cw_suggestions_unref (proposals->suggestions);
  g_array_unref (proposals->items);
  g_clear_pointer (&proposals->table, cw_trial_free);
  g_free (proposals);
}

CwDecisions *
cw_proposals_decide (const CwProposals *proposals, const guint8 *ticks)
{
  CwDecisions *decisions = cw_decisions_new (proposals->list);

  for (guint i = 0; i < proposals->items->len; i++)
    {
      const CwProposal *item = &g_array_index (proposals->items, CwProposal, i);
      if (ticks[i])
        cw_decisions_add (decisions, item->value, cw_candidate_get_verdict (item->candidate),
                          item->candidate->text);
    }
  return decisions;
}

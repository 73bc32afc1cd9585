#include "config.h"

#include "run/values/cw-proposals.h"

gboolean
cw_proposals_include (const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  return !list->outcomes[value].shared &&
         cw_suggestions_get_confidence (suggestions, list, value) != CW_CONFIDENCE_NONE;
}

/* A same_as rule asks the table alone, and about one item of a list.
 * Returns: (transfer full) (nullable) */
static CwRecoder *
new_table_recoder (const CwValueList *list, CwFieldOptions options)
{
  CwMatcher *table = list->stats != NULL ? cw_recoder_get_external (list->stats->recoder) : NULL;

  options.separator = NULL;
  return table != NULL ? cw_recoder_new (NULL, NULL, table, &options,
                                         cw_field_counts_get_column (list->counts)->type,
                                         &list->counts->rows->schema->notation, NULL)
                       : NULL;
}

/* Asks @table about the candidate's spelling, under the keys and the date of the value. */
static void
find_result (CwProposals *proposals, CwProposal *item, CwRecoder *table, CwRecoderState *state)
{
  const CwFieldCounts *counts = proposals->list->counts;
  guint row = proposals->list->outcomes[item->value].row, n_keys = cw_recoder_get_n_keys (table);
  g_autofree CwText *cells = g_new (CwText, n_keys);
  g_autofree const CwText **keys = g_new (const CwText *, n_keys);
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  CwText cell = cw_arena_copy (&proposals->results, item->candidate->text), result;
  CwText day = cw_table_get (counts->rows, row, counts->columns[counts->n_columns - 1]);
  gint32 rule;
  CwRecoding recoding = { 1, &cell, &day, &result, &rule, hits, &proposals->results, .keys = keys };

  for (guint k = 0; k < n_keys; k++)
    {
      cells[k] =
          cw_table_get (counts->rows, row,
                        cw_schema_find (counts->rows->schema, cw_recoder_get_key_name (table, k)));
      keys[k] = &cells[k];
    }
  item->matches = cw_recoder_run (state, &recoding, NULL, NULL) && rule >= 0;
  if (item->matches)
    item->result = cw_arena_copy (&proposals->results, result);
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
  g_autoptr (CwRecoder) table = new_table_recoder (list, *options);
  g_autoptr (CwRecoderState) state = table != NULL ? cw_recoder_state_new (table) : NULL;

  proposals->list = cw_value_list_ref (list);
  proposals->suggestions = cw_suggestions_ref (suggestions);
  proposals->items = g_array_new (FALSE, FALSE, sizeof (CwProposal));
  for (guint value = 0; value < list->n && !g_cancellable_is_cancelled (cancellable); value++)
    {
      if (!cw_proposals_include (suggestions, list, value))
        continue;

      const CwCandidate *best = &cw_suggestions_get (suggestions, list, value)->candidates[0];
      CwProposal item = { value, cw_suggestions_get_confidence (suggestions, list, value), best,
                          best->text, cw_candidate_get_verdict (best) == CW_VERDICT_REPLACE };
      if (!item.matches && table != NULL)
        find_result (proposals, &item, table, state);
      g_array_append_val (proposals->items, item);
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
  cw_arena_clear (&proposals->results);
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

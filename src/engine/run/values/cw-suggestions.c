#include "config.h"

#include "run/values/cw-suggestions.h"

#define LEAST_LIKELY_SCORE 0.02

CwSuggestions *
cw_suggestions_ref (CwSuggestions *suggestions)
{
  return g_atomic_rc_box_acquire (suggestions);
}

static void
suggestions_clear (gpointer data)
{
  CwSuggestions *suggestions = data;
  g_clear_pointer (&suggestions->suggester, cw_suggester_unref);
  cw_field_counts_unref (suggestions->counts);
  g_free (suggestions->by_row);
  g_free (suggestions->asked);
}

void
cw_suggestions_unref (CwSuggestions *suggestions)
{
  g_atomic_rc_box_release_full (suggestions, suggestions_clear);
}

gboolean
cw_suggestions_suit (const CwValueList *list)
{
  return list->stats != NULL && cw_suggester_suits (list->stats->recoder);
}

gboolean
cw_suggestions_are_for (const CwSuggestions *suggestions, const CwValueList *list)
{
  return suggestions != NULL && suggestions->counts == list->counts && cw_suggestions_suit (list) &&
         cw_suggester_is_for (suggestions->suggester, list->stats->recoder);
}

CwSuggestions *
cw_suggestions_new (const CwValueList *list, CwSuggestions *earlier, CwMonitor *monitor,
                    GError **error)
{
  gboolean holds = cw_suggestions_are_for (earlier, list);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < list->n; i++)
    if (cw_value_list_is_unmatched (list, i) && !(holds && earlier->asked[list->outcomes[i].row]))
      {
        g_array_append_val (values, list->values[i]);
        g_array_append_val (rows, list->outcomes[i].row);
      }
  if (holds && rows->len == 0)
    return cw_suggestions_ref (earlier);

  gsize n = list->counts->rows->n_rows;
  CwRecoder *recoder = list->stats->recoder;
  g_autoptr (CwSuggestions) suggestions = g_atomic_rc_box_new0 (CwSuggestions);
  suggestions->counts = cw_field_counts_ref (list->counts);
  suggestions->by_row =
      holds ? g_memdup2 (earlier->by_row, n * sizeof (CwSuggestion)) : g_new0 (CwSuggestion, n);
  suggestions->asked = holds ? g_memdup2 (earlier->asked, n) : g_malloc0 (n);
  suggestions->suggester = earlier != NULL && cw_suggester_is_for (earlier->suggester, recoder)
                               ? cw_suggester_ref (earlier->suggester)
                               : cw_suggester_new (recoder, monitor, error);
  if (suggestions->suggester == NULL || rows->len == 0)
    return suggestions->suggester != NULL ? g_steal_pointer (&suggestions) : NULL;

  g_autofree CwSuggestion *answers = cw_suggester_ask (
      suggestions->suggester, (const CwValueCount *) values->data, values->len, monitor, error);
  if (answers == NULL)
    return NULL;
  for (guint i = 0; i < rows->len; i++)
    {
      suggestions->by_row[g_array_index (rows, guint, i)] = answers[i];
      suggestions->asked[g_array_index (rows, guint, i)] = TRUE;
    }
  return g_steal_pointer (&suggestions);
}

const CwSuggestion *
cw_suggestions_get (const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  if (suggestions == NULL || !cw_value_list_is_unmatched (list, value))
    return NULL;

  const CwSuggestion *suggestion = &suggestions->by_row[list->outcomes[value].row];
  return suggestion->n > 0 ? suggestion : NULL;
}

const CwSuggestion *
cw_suggestions_get_likely (const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  const CwSuggestion *suggestion = cw_suggestions_get (suggestions, list, value);

  return suggestion != NULL && suggestion->candidates[0].score >= LEAST_LIKELY_SCORE ? suggestion
                                                                                     : NULL;
}

gboolean
cw_suggestions_is_sure (const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  const CwSuggestion *suggestion = cw_suggestions_get_likely (suggestions, list, value);

  return suggestion != NULL && suggestion->sure && !list->outcomes[value].shared;
}

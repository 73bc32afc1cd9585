#include "config.h"

#include "run/values/cw-suggestions.h"

#include <glib/gi18n-lib.h>

#include "run/values/cw-ranking.h"

typedef struct
{
  CwRowSearch *rows;      /* (nullable) */
  CwNameSearch *examples; /* (nullable) */
} Worker;

typedef struct
{
  CwSuggestions *suggestions;
  const CwValueList *list;
  GArray *values; /* (element-type guint): those at hand, with equal keys together */
  gboolean shares_lookalikes;
  Worker *workers;
} Job;

CwSuggestions *
cw_suggestions_ref (CwSuggestions *suggestions)
{
  return g_atomic_rc_box_acquire (suggestions);
}

static void
suggestions_clear (gpointer data)
{
  CwSuggestions *suggestions = data;
  g_clear_pointer (&suggestions->examples, cw_examples_free);
  g_clear_pointer (&suggestions->suggester, cw_suggester_unref);
  g_clear_pointer (&suggestions->lookalikes, g_array_unref);
  cw_value_names_unref (suggestions->values);
  cw_field_counts_unref (suggestions->counts);
  g_free (suggestions->by_row);
  g_free (suggestions->searched);
  g_clear_pointer (&suggestions->odds, g_bytes_unref);
}

void
cw_suggestions_unref (CwSuggestions *suggestions)
{
  g_atomic_rc_box_release_full (suggestions, suggestions_clear);
}

gboolean
cw_suggestions_suit (const CwValueList *list)
{
  const CwRecoder *recoder = list->stats != NULL ? list->stats->recoder : NULL;
  if (recoder == NULL || cw_recoder_get_external (recoder) != NULL)
    return recoder != NULL && cw_suggester_suits (recoder);
  return cw_recoder_get_match (recoder) == CW_MATCH_VALUE &&
         cw_field_counts_get_column (list->counts)->type == CW_VALUE_TEXT;
}

gboolean
cw_suggestions_are_for (const CwSuggestions *suggestions, const CwValueList *list)
{
  if (suggestions == NULL || suggestions->counts != list->counts || !cw_suggestions_suit (list))
    return FALSE;
  const CwSuggester *suggester = suggestions->suggester;
  return cw_recoder_get_external (list->stats->recoder) ==
         (suggester != NULL ? cw_recoder_get_external (cw_suggester_get_names (suggester)->recoder)
                            : NULL);
}

static const CwText *
get_keys (const Job *job, guint value)
{
  return job->list->counts->n_keys > 0 ? job->list->values[value].keys : NULL;
}

static int
by_keys_cb (gconstpointer a, gconstpointer b, gpointer data)
{
  const Job *job = data;
  return cw_compare_keys (get_keys (job, *(const guint *) a), get_keys (job, *(const guint *) b),
                          job->list->counts->n_keys);
}

/* Calls @func for the job's values, and then forgets them. */
static gboolean
run_job (Job *job, CwParallelFunc func, CwMonitor *monitor, GError **error)
{
  const CwSuggestions *suggestions = job->suggestions;
  guint n_threads = cw_monitor_count_threads (monitor);
  g_autofree Worker *workers = job->workers = g_new (Worker, n_threads);
  if (job->list->counts->n_keys > 0)
    g_array_sort_with_data (job->values, by_keys_cb, job);
  for (guint i = 0; i < n_threads; i++)
    workers[i] = (Worker){
      suggestions->suggester != NULL ? cw_row_search_new (suggestions->suggester) : NULL,
      cw_examples_new_search (suggestions->examples),
    };
  gboolean done = cw_monitor_run_parallel (monitor, job->values->len, n_threads, func, job, error);
  for (guint i = 0; i < n_threads; i++)
    {
      g_clear_pointer (&workers[i].rows, cw_row_search_free);
      g_clear_pointer (&workers[i].examples, cw_name_search_free);
    }
  g_array_set_size (job->values, 0);
  return done;
}

static CwLookalikes *
get_lookalikes (const Job *job, guint value)
{
  return &g_array_index (job->suggestions->lookalikes, CwLookalikes,
                         job->list->outcomes[value].row);
}

static void
search_cb (guint first, guint end, guint thread, gpointer data)
{
  const Job *job = data;
  for (guint i = first; i < end; i++)
    {
      guint value = g_array_index (job->values, guint, i);
      cw_row_search_set_keys (job->workers[thread].rows, get_keys (job, value));
      cw_row_search_run (job->workers[thread].rows, job->list->outcomes[value].row,
                         get_lookalikes (job, value));
    }
}

/* With those that the user has decided, so that a decision does not change the others' scale. */
static gboolean
table_lacks (const CwValueList *list, guint value)
{
  guint row;
  gint32 rule = list->outcomes[value].rule;
  const CwRuleTable *rules =
      rule >= 0 ? cw_recoder_locate_rule (list->stats->recoder, rule, &row) : NULL;
  return rules != NULL ? rules->manual || rules->corrections
                       : cw_value_list_is_unmatched (list, value);
}

static gboolean
search_table (Job *job, CwMonitor *monitor, GError **error)
{
  const CwValueList *list = job->list;
  CwSuggestions *suggestions = job->suggestions;
  for (guint value = 0; value < list->n; value++)
    if (table_lacks (list, value) && !suggestions->searched[list->outcomes[value].row])
      {
        suggestions->searched[list->outcomes[value].row] = TRUE;
        g_array_append_val (job->values, value);
      }
  if (job->values->len > 0 && job->shares_lookalikes)
    {
      g_autoptr (GArray) shared = suggestions->lookalikes;
      suggestions->lookalikes = g_array_copy (shared);
    }
  if (job->values->len > 0 && !run_job (job, search_cb, monitor, error))
    return FALSE;

  float *odds = g_new (float, list->n + 1);
  guint n = 0;
  for (guint value = 0; value < list->n; value++)
    if (table_lacks (list, value))
      odds[n++] = get_lookalikes (job, value)->odds;
  g_autoptr (GBytes) earlier = suggestions->odds;
  suggestions->odds = g_bytes_new_take (odds, n * sizeof *odds);
  if (earlier == NULL || !g_bytes_equal (earlier, suggestions->odds))
    suggestions->scale = cw_estimate_scale (odds, n);
  return TRUE;
}

static void
rank_cb (guint first, guint end, guint thread, gpointer data)
{
  static const CwLookalikes none = { 0 };
  const Job *job = data;
  const CwSuggestions *suggestions = job->suggestions;
  const Worker *worker = &job->workers[thread];
  for (guint i = first; i < end; i++)
    {
      guint value = g_array_index (job->values, guint, i), row = job->list->outcomes[value].row;
      CwName name = cw_names_get (suggestions->values->names, row);
      CwVotes votes;
      CwEvidence evidence = { job->list, value, &none, suggestions->scale, &votes };
      if (name.n_words == 0)
        continue;
      cw_examples_vote (suggestions->examples, worker->examples, &name, &votes);
      if (worker->rows != NULL)
        {
          evidence.lookalikes = get_lookalikes (job, value);
          evidence.rules = cw_suggester_get_rules (suggestions->suggester);
        }
      if (worker->rows != NULL && votes.n > 0)
        evidence.fitting = cw_row_search_set_keys (worker->rows, get_keys (job, value));
      cw_rank_candidates (&evidence, &suggestions->by_row[row]);
    }
}

static gboolean
prepare_table (CwSuggestions *suggestions, const CwValueList *list, const CwSuggestions *earlier,
               CwMonitor *monitor, GError **error)
{
  guint n = list->counts->rows->n_rows;
  if (cw_suggestions_are_for (earlier, list))
    {
      suggestions->suggester = cw_suggester_ref (earlier->suggester);
      suggestions->lookalikes = g_array_ref (earlier->lookalikes);
      suggestions->searched = g_memdup2 (earlier->searched, n);
      suggestions->odds = g_bytes_ref (earlier->odds);
      suggestions->scale = earlier->scale;
      return TRUE;
    }
  suggestions->lookalikes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CwLookalikes)), n);
  suggestions->searched = g_malloc0 (n);
  suggestions->suggester =
      cw_suggester_new (list->stats->recoder, suggestions->values, monitor, error);
  return suggestions->suggester != NULL;
}

CwSuggestions *
cw_suggestions_new (const CwValueList *list, CwSuggestions *earlier, CwMonitor *monitor,
                    GError **error)
{
  g_return_val_if_fail (cw_suggestions_suit (list), NULL);
  CwFieldCounts *counts = list->counts;
  CwRecoder *recoder = list->stats->recoder;
  gboolean has_table = cw_recoder_get_external (recoder) != NULL;
  g_autoptr (CwSuggestions) suggestions = g_atomic_rc_box_new0 (CwSuggestions);
  suggestions->counts = cw_field_counts_ref (counts);
  suggestions->values = earlier != NULL && earlier->counts == counts
                            ? cw_value_names_ref (earlier->values)
                            : cw_value_names_new (counts->rows, counts->columns[0]);
  suggestions->by_row = g_new0 (CwSuggestion, counts->rows->n_rows);
  if (has_table && !prepare_table (suggestions, list, earlier, monitor, error))
    return NULL;
  suggestions->examples = cw_examples_new (
      recoder, has_table ? cw_suggester_get_names (suggestions->suggester) : NULL, monitor, error);

  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (guint));
  Job job = { suggestions, list, values, cw_suggestions_are_for (earlier, list) };
  if (suggestions->examples == NULL || (has_table && !search_table (&job, monitor, error)))
    return NULL;

  for (guint value = 0; value < list->n; value++)
    if (cw_value_list_is_unmatched (list, value))
      g_array_append_val (values, value);
  return run_job (&job, rank_cb, monitor, error) ? g_steal_pointer (&suggestions) : NULL;
}

const CwSuggestion *
cw_suggestions_get (const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  if (suggestions == NULL || !cw_value_list_is_unmatched (list, value))
    return NULL;

  const CwSuggestion *suggestion = &suggestions->by_row[list->outcomes[value].row];
  return suggestion->n > 0 ? suggestion : NULL;
}

CwConfidence
cw_suggestions_get_confidence (const CwSuggestions *suggestions, const CwValueList *list,
                               guint value)
{
  const CwSuggestion *suggestion = cw_suggestions_get (suggestions, list, value);
  if (suggestion == NULL)
    return CW_CONFIDENCE_NONE;
  return MIN (suggestion->confidence,
              list->outcomes[value].shared ? CW_CONFIDENCE_POSSIBLE : CW_CONFIDENCE_SURE);
}

char *
cw_suggestions_explain (const CwSuggestions *suggestions, const CwCandidate *candidate)
{
  static const char *const reasons[] = {
    [CW_REASON_SIMILAR_SPELLING] = N_ ("similar spelling"),
    [CW_REASON_SHARED_WORDS] = N_ ("shared words"),
    [CW_REASON_INITIALS] = N_ ("initials"),
    [CW_REASON_OTHER_ALPHABET] = N_ ("another alphabet"),
    [CW_REASON_SHORTENING] = N_ ("shortening"),
    [CW_REASON_TYPO] = N_ ("typo"),
    [CW_REASON_SMALL_WORDS] = N_ ("legal form or small word"),
    [CW_REASON_SAME_WORDS] = N_ ("same words"),
    [CW_REASON_OFTEN_CHOSEN] = N_ ("often chosen"),
  };
  if (candidate->reason == CW_REASON_COLUMN)
    return g_strdup (cw_suggester_get_rules (suggestions->suggester)
                         ->table->schema->columns[candidate->source]
                         .name);
  if (candidate->reason != CW_REASON_EXAMPLE)
    return g_strdup (_ (reasons[candidate->reason]));
  g_autofree char *value =
      cw_text_excerpt (cw_examples_get_value (suggestions->examples, candidate->source));
  return g_strdup_printf (_ ("like your rule for “%s”"), value);
}

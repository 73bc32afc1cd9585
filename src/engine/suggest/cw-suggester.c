#include "suggest/cw-suggester.h"

#include <math.h>
#include <stdlib.h>

#include "suggest/similar/cw-likeness.h"
#include "suggest/similar/cw-number-map.h"
#include "suggest/similar/cw-spelling.h"

/* The best candidate is sure where it is this likely, against the others and against none, and so
 * many times as likely as the next. */
#define SURE 0.3F
#define SURE_OF_EXCHANGE 0.45F
#define LEAST_LEAD 3.3F

/* A row with exactly the same words beats any that is only similar. */
#define SAME_WORDS_EVIDENCE 9.0F

/* A row this far behind the nearest one is not scored. */
#define HOPELESS_GAP 0.55F

#define NO_NAME G_MAXUINT32

/* A cell is a value column's cell in a row: row * the number of such columns + which of them. A
 * name is a distinct text among those. */
struct _CwSuggester
{
  CwRecoder *recoder;
  CwRuleTable *rules;
  GArray *value_columns;  /* (element-type guint) */
  GArray *result_columns; /* (element-type guint): the new value and the info */
  guint32 *cell_names;    /* by cell, or NO_NAME */
  GArray *first_cells;    /* (element-type guint32): by name */
  CwNames *names;
  CwNameIndex *index;
};

typedef struct
{
  CwNameSearch *search;
  CwNames *value;
  CwNameSubset fitting; /* for keys: a mark is the name's first cell that fits them, from 1 */
  const CwText *keys;
} Asker;

typedef struct
{
  const CwSuggester *suggester;
  const CwValueCount *values;
  guint n_keys;
  guint *order;
  Asker *askers;
  CwSuggestion *suggestions;
} Question;

typedef struct
{
  CwCandidate candidate;
  CwLikeness likeness;
} Ranked;

static GArray *
list_columns (const CwRuleTable *rules, CwUsage usage, CwUsage or_usage)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    if (rules->usages[i] == usage || rules->usages[i] == or_usage)
      g_array_append_val (columns, i);
  return columns;
}

gboolean
cw_suggester_suits (const CwRecoder *recoder)
{
  const CwMatcher *table = cw_recoder_get_external (recoder);
  if (table == NULL || cw_recoder_get_match (recoder) != CW_MATCH_VALUE)
    return FALSE;
  g_autoptr (GArray) columns =
      list_columns (cw_matcher_get_rules (table), CW_USAGE_VALUE, CW_USAGE_VALUE);
  return columns->len > 0;
}

static CwCandidate
locate_cell (const CwSuggester *suggester, guint32 cell)
{
  const GArray *columns = suggester->value_columns;
  return (CwCandidate){ cell / columns->len, g_array_index (columns, guint, cell % columns->len) };
}

CwText
cw_suggester_get_text (const CwSuggester *suggester, CwCandidate candidate)
{
  return cw_table_get (suggester->rules->table, candidate.row, candidate.column);
}

static GArray *
list_rows (const CwSuggester *suggester, const CwText *keys)
{
  return cw_recoder_list_rows (suggester->recoder, cw_recoder_get_external (suggester->recoder),
                               keys);
}

static gboolean
gather_names (CwSuggester *suggester, CwMonitor *monitor, GError **error)
{
  g_autoptr (GArray) rows = list_rows (suggester, NULL);
  guint width = suggester->value_columns->len;
  g_auto (CwNumberMap) by_text = { 0 };
  for (guint i = 0; i < rows->len; i++)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 0.3 * i / rows->len, error))
        return FALSE;
      guint32 first = g_array_index (rows, guint32, i) * width;
      for (guint32 cell = first; cell < first + width; cell++)
        {
          CwText text = cw_suggester_get_text (suggester, locate_cell (suggester, cell));
          guint32 next = suggester->first_cells->len;
          suggester->cell_names[cell] =
              text.len > 0 ? cw_number_map_add (&by_text, cw_text_hash (text), next) : NO_NAME;
          if (suggester->cell_names[cell] != next)
            continue;
          g_array_append_val (suggester->first_cells, cell);
          cw_names_add (suggester->names, text);
        }
    }
  return TRUE;
}

CwSuggester *
cw_suggester_new (CwRecoder *recoder, CwMonitor *monitor, GError **error)
{
  g_return_val_if_fail (cw_suggester_suits (recoder), NULL);
  g_autoptr (CwSuggester) suggester = g_atomic_rc_box_new0 (CwSuggester);
  CwRuleTable *rules = suggester->rules = cw_matcher_get_rules (cw_recoder_get_external (recoder));
  suggester->recoder = cw_recoder_ref (recoder);
  suggester->value_columns = list_columns (rules, CW_USAGE_VALUE, CW_USAGE_VALUE);
  suggester->result_columns = list_columns (rules, CW_USAGE_REPLACE, CW_USAGE_INFO);
  suggester->cell_names =
      g_new (guint32, (gsize) rules->table->n_rows * suggester->value_columns->len);
  suggester->first_cells = g_array_new (FALSE, FALSE, sizeof (guint32));
  suggester->names = cw_names_new ();
  if (!gather_names (suggester, monitor, error))
    return NULL;
  suggester->index =
      cw_name_index_new (suggester->names, suggester->first_cells->len, monitor, error);
  return suggester->index != NULL ? g_steal_pointer (&suggester) : NULL;
}

CwSuggester *
cw_suggester_ref (CwSuggester *suggester)
{
  return g_atomic_rc_box_acquire (suggester);
}

static void
suggester_clear (gpointer data)
{
  CwSuggester *suggester = data;
  g_clear_pointer (&suggester->index, cw_name_index_free);
  cw_names_free (suggester->names);
  g_array_unref (suggester->first_cells);
  g_free (suggester->cell_names);
  g_array_unref (suggester->result_columns);
  g_array_unref (suggester->value_columns);
  cw_recoder_unref (suggester->recoder);
}

void
cw_suggester_unref (CwSuggester *suggester)
{
  g_atomic_rc_box_release_full (suggester, suggester_clear);
}

gboolean
cw_suggester_is_for (const CwSuggester *suggester, const CwRecoder *recoder)
{
  return cw_recoder_get_external (recoder) == cw_recoder_get_external (suggester->recoder);
}

CwRuleTable *
cw_suggester_get_rules (const CwSuggester *suggester)
{
  return suggester->rules;
}

static int
compare_keys (const CwText *a, const CwText *b, guint n)
{
  int order = 0;
  for (guint i = 0; i < n && order == 0; i++)
    order = a[i].len != b[i].len ? (a[i].len < b[i].len ? -1 : 1)
                                 : memcmp (a[i].data, b[i].data, a[i].len);
  return order;
}

static int
by_keys_cb (gconstpointer a, gconstpointer b, gpointer data)
{
  const Question *question = data;
  return compare_keys (question->values[*(const guint *) a].keys,
                       question->values[*(const guint *) b].keys, question->n_keys);
}

static void
mark_fitting (const CwSuggester *suggester, CwNameSubset *fitting, const CwText *keys)
{
  for (guint i = 0; i < fitting->names->len; i++)
    fitting->marks[g_array_index (fitting->names, guint32, i)] = 0;
  g_array_set_size (fitting->names, 0);

  g_autoptr (GArray) rows = list_rows (suggester, keys);
  guint width = suggester->value_columns->len;
  for (guint i = 0; i < rows->len * width; i++)
    {
      guint32 cell = g_array_index (rows, guint32, i / width) * width + i % width;
      guint32 name = suggester->cell_names[cell];
      if (name == NO_NAME || fitting->marks[name] != 0)
        continue;
      fitting->marks[name] = cell + 1;
      g_array_append_val (fitting->names, name);
    }
}

/* Spellings that the table gives one result do not count against each other. */
static gboolean
lead_to_same (const CwSuggester *suggester, guint a, guint b)
{
  gboolean any = a == b;
  for (guint i = 0; i < suggester->result_columns->len; i++)
    {
      guint column = g_array_index (suggester->result_columns, guint, i);
      CwText cell = cw_table_get (suggester->rules->table, a, column);
      if (!cw_text_equal (cell, cw_table_get (suggester->rules->table, b, column)))
        return FALSE;
      any |= cell.len > 0;
    }
  return any;
}

static guint
rank_shortlist (const CwSuggester *suggester, Asker *asker, CwText value, Ranked *ranked)
{
  cw_names_reset (asker->value);
  cw_names_add (asker->value, value);
  CwSought sought;
  cw_sought_init (&sought, suggester->index, cw_names_get (asker->value, 0));
  const CwNameSubset *subset = asker->keys != NULL ? &asker->fitting : NULL;
  CwNeighbour shortlist[CW_SHORTLIST_SIZE];
  guint n = cw_name_search_run (asker->search, &sought.name, subset, shortlist);
  while (n > CW_MAX_CANDIDATES && shortlist[0].cosine - shortlist[n - 1].cosine > HOPELESS_GAP)
    n--;
  for (guint i = 0; i < n; i++)
    {
      guint32 number = shortlist[i].name;
      CwName name = cw_names_get (suggester->names, number);
      guint32 cell = subset != NULL ? subset->marks[number] - 1
                                    : g_array_index (suggester->first_cells, guint32, number);
      Ranked entry = { locate_cell (suggester, cell),
                       cw_sought_judge (&sought, &name, &shortlist[i]) };
      if (entry.likeness.same)
        {
          CwText text = cw_suggester_get_text (suggester, entry.candidate);
          entry.likeness.doubtful = cw_hash_signs (text) != cw_hash_signs (value);
          if (!entry.likeness.doubtful)
            entry.likeness.evidence = MAX (entry.likeness.evidence, 0) + SAME_WORDS_EVIDENCE;
        }
      guint at = i;
      for (; at > 0 && ranked[at - 1].likeness.evidence < entry.likeness.evidence; at--)
        ranked[at] = ranked[at - 1];
      ranked[at] = entry;
    }
  return n;
}

static CwSuggestion
suggest (const CwSuggester *suggester, Asker *asker, CwText value)
{
  Ranked ranked[CW_SHORTLIST_SIZE];
  guint n = rank_shortlist (suggester, asker, value, ranked);
  CwSuggestion suggestion = { 0 };
  float all_odds = 1, next_odds = 0;
  for (guint i = 0; i < n; i++)
    {
      CwCandidate candidate = ranked[i].candidate;
      candidate.score = expf (ranked[i].likeness.evidence);
      if (i == 0 || !lead_to_same (suggester, candidate.row, ranked[0].candidate.row))
        {
          all_odds += candidate.score;
          next_odds = MAX (next_odds, i > 0 ? candidate.score : 0);
        }
      gboolean listed = suggestion.n == CW_MAX_CANDIDATES;
      for (guint k = 0; k < suggestion.n; k++)
        listed |= suggestion.candidates[k].row == candidate.row;
      if (!listed)
        suggestion.candidates[suggestion.n++] = candidate;
    }
  const CwCandidate *best = suggestion.candidates;
  suggestion.sure =
      n > 0 && best->score > (ranked[0].likeness.exchanged ? SURE_OF_EXCHANGE : SURE) * all_odds &&
      best->score > LEAST_LEAD * next_odds && !ranked[0].likeness.doubtful &&
      !cw_text_equal (value, cw_suggester_get_text (suggester, *best));
  for (guint i = 0; i < suggestion.n; i++)
    suggestion.candidates[i].score /= ranked[0].likeness.doubtful ? 2 * all_odds : all_odds;
  return suggestion;
}

static void
ask_cb (guint first, guint end, guint thread, gpointer data)
{
  const Question *question = data;
  const CwSuggester *suggester = question->suggester;
  Asker *asker = &question->askers[thread];
  for (guint i = first; i < end; i++)
    {
      const CwValueCount *value = &question->values[question->order[i]];
      if (question->n_keys > 0 &&
          (asker->keys == NULL || compare_keys (asker->keys, value->keys, question->n_keys) != 0))
        mark_fitting (suggester, &asker->fitting, asker->keys = value->keys);
      question->suggestions[question->order[i]] = suggest (suggester, asker, value->value);
    }
}

CwSuggestion *
cw_suggester_ask (const CwSuggester *suggester, const CwValueCount *values, guint n,
                  CwMonitor *monitor, GError **error)
{
  guint n_threads = cw_monitor_count_threads (monitor);
  guint n_keys = n > 0 && values[0].keys != NULL ? cw_recoder_get_n_keys (suggester->recoder) : 0;
  g_autofree guint *order = g_new (guint, n + 1);
  g_autofree Asker *askers = g_new (Asker, n_threads);
  g_autofree CwSuggestion *suggestions = g_new (CwSuggestion, n + 1);
  Question question = { suggester, values, n_keys, order, askers, suggestions };
  for (guint i = 0; i < n; i++)
    order[i] = i;
  if (n_keys > 0)
    qsort_r (order, n, sizeof (guint), by_keys_cb, &question);
  for (guint i = 0; i < n_threads; i++)
    askers[i] = (Asker){ cw_name_search_new (suggester->index),
                         cw_names_new (),
                         { g_array_new (FALSE, FALSE, sizeof (guint32)),
                           g_new0 (guint32, n_keys > 0 ? suggester->first_cells->len : 0) } };

  gboolean done = cw_monitor_report (monitor, 0, error) &&
                  cw_monitor_run_parallel (monitor, n, n_threads, ask_cb, &question, error);
  for (guint i = 0; i < n_threads; i++)
    {
      cw_name_search_free (askers[i].search);
      cw_names_free (askers[i].value);
      g_array_unref (askers[i].fitting.names);
      g_free (askers[i].fitting.marks);
    }
  return done ? g_steal_pointer (&suggestions) : NULL;
}

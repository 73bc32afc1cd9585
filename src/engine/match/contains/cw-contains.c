#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/contains/cw-keywords.h"
#include "match/words/cw-words.h"

/* A keyword in a cell: its number, and where it starts among the symbols. */
typedef struct
{
  guint32 number;
  gsize start;
} Occurrence;

/* The symbols of some cells, end to end. */
typedef struct
{
  CwWordList words;
  gint32 *symbols;
  gsize room;
  gsize starts[CW_PROBE_SIZE + 1];
  CwText keys[CW_PROBE_SIZE]; /* that the words are cut from */

  GArray *occurrences; /* (element-type Occurrence) */
  GArray *numbers;     /* (element-type guint32) */
} State;

static gpointer
new_state (void)
{
  State *state = g_new0 (State, 1);
  state->occurrences = g_array_new (FALSE, FALSE, sizeof (Occurrence));
  state->numbers = g_array_new (FALSE, FALSE, sizeof (guint32));
  return state;
}

static void
free_state (gpointer data)
{
  State *state = data;
  cw_word_list_clear (&state->words);
  g_array_unref (state->occurrences);
  g_array_unref (state->numbers);
  g_free (state->symbols);
  g_free (state);
}

static void
make_room (State *state, gsize n_symbols)
{
  if (n_symbols < state->room)
    return;
  state->room = n_symbols + n_symbols / 2 + 1;
  state->symbols = g_renew (gint32, state->symbols, state->room);
}

static void
read_symbols (const CwKeywords *keywords, State *state, const CwProbe *probe)
{
  state->words.n = 0;
  for (guint i = 0; i < probe->n; i++)
    {
      CwText key = probe->keys[i];
      if (keywords->rules->options->ignore_accents)
        key = cw_arena_commit (
            probe->scratch,
            cw_text_loosen (cw_arena_reserve (probe->scratch, key.len), key, CW_SAME_ACCENTS));
      if (keywords->words != NULL)
        {
          cw_word_list_cut (&state->words, state->keys[i] = key);
          if (keywords->some_lack_words)
            cw_word_list_add_symbols (&state->words, key);
          state->starts[i + 1] = state->words.n;
          continue;
        }
      state->starts[i + 1] = state->starts[i] + key.len;
      make_room (state, state->starts[i + 1]);
      for (gsize k = 0; k < key.len; k++)
        state->symbols[state->starts[i] + k] = keywords->bytes[(guint8) key.data[k]];
    }
  if (keywords->words == NULL)
    return;
  make_room (state, state->words.n);
  cw_key_set_find_all (keywords->words, state->words.all, state->words.n, state->symbols);
}

/* One cell of a probe, at one of its symbols. */
typedef struct
{
  const CwKeywords *keywords;
  State *state;
  guint cell;
  guint32 day;
  gsize end; /* just after that symbol */
} Spot;

/* Whether the keyword @number, whose symbols end at @spot, is in force and has its edges there. */
static gboolean
holds (const Spot *spot, guint32 number)
{
  const CwKeywords *keywords = spot->keywords;
  const CwKeyword *keyword = cw_keywords_get (keywords, number);
  return cw_rules_in_force (keywords->rules, keyword->row, spot->day) &&
         (keyword->n_edges == 0 ||
          cw_edges_fit (&g_array_index (keywords->edges, CwEdge, keyword->first_edge),
                        keyword->n_edges, spot->state->keys[spot->cell],
                        spot->state->words.all + spot->end - keyword->n_symbols));
}

/* The lowest keyword of the state @whole that holds at @spot, or CW_NO_SEQUENCE. */
static inline guint32
find_holding (const Spot *spot, guint32 whole)
{
  const CwKeywords *keywords = spot->keywords;
  if (keywords->timelines != NULL)
    return cw_timelines_find (keywords->timelines, whole, spot->day);
  guint32 number = keywords->automaton.states[whole].own;
  while (number != CW_NO_SEQUENCE && !holds (spot, number))
    number = keywords->automaton.next_equal[number];
  return number;
}

/* The lowest keyword that holds anywhere in the cell. */
static guint32
find_best (Spot spot)
{
  const CwAutomaton *automaton = &spot.keywords->automaton;
  const State *state = spot.state;
  guint32 at = CW_START_STATE, best = CW_NO_SEQUENCE;
  for (spot.end = state->starts[spot.cell]; spot.end < state->starts[spot.cell + 1];)
    {
      at = cw_automaton_step (automaton, at, state->symbols[spot.end++]);
      for (guint32 whole = automaton->states[at].whole; automaton->states[whole].lowest < best;
           whole = cw_automaton_shorten (automaton, whole))
        {
          guint32 number = find_holding (&spot, whole);
          best = MIN (best, number);
        }
    }
  return best;
}

/* As find_holding(), among those with the most characters: the C in C++ is inside it. */
static guint32
find_longest_holding (const Spot *spot, guint32 whole)
{
  const CwKeywords *keywords = spot->keywords;
  guint32 longest = find_holding (spot, whole);
  for (guint32 number = longest; number != CW_NO_SEQUENCE && keywords->edges->len > 0;
       number = keywords->automaton.next_equal[number])
    if (cw_keywords_get (keywords, number)->n_characters >
            cw_keywords_get (keywords, longest)->n_characters &&
        holds (spot, number))
      longest = number;
  return longest;
}

/* Leaves in state->occurrences the keywords that hold and stand inside no other. */
static void
find_outermost (Spot spot)
{
  const CwAutomaton *automaton = &spot.keywords->automaton;
  const State *state = spot.state;
  GArray *found = g_array_set_size (state->occurrences, 0);
  guint32 at = CW_START_STATE;

  for (spot.end = state->starts[spot.cell]; spot.end < state->starts[spot.cell + 1];)
    {
      at = cw_automaton_step (automaton, at, state->symbols[spot.end++]);
      guint32 whole = automaton->states[at].whole, number = CW_NO_SEQUENCE;
      while (whole != CW_START_STATE &&
             (number = find_longest_holding (&spot, whole)) == CW_NO_SEQUENCE)
        whole = cw_automaton_shorten (automaton, whole);
      if (whole == CW_START_STATE)
        continue;

      Occurrence latest = { number, spot.end - cw_keywords_get (spot.keywords, number)->n_symbols };
      guint kept = found->len;
      while (kept > 0 && g_array_index (found, Occurrence, kept - 1).start >= latest.start)
        kept--;
      g_array_append_val (g_array_set_size (found, kept), latest);
    }
}

static void
find (gconstpointer index, gpointer data, const CwProbe *probe, CwFinding *finding)
{
  const CwKeywords *keywords = index;
  const CwAutomaton *automaton = &keywords->automaton;
  State *state = data;

  /* Where several may fit, one inside another does not count. In a table it could not win. */
  gboolean outermost =
      keywords->rules->source->manual && keywords->rules->several != CW_SEVERAL_FIRST;
  gboolean all_hold = !keywords->rules->by_day && keywords->edges->len == 0;

  read_symbols (keywords, state, probe);
  for (guint i = 0; i < probe->n; i++)
    {
      guint32 at = CW_START_STATE, best = CW_NO_SEQUENCE;
      for (gsize k = state->starts[i]; all_hold && k < state->starts[i + 1]; k++)
        {
          at = cw_automaton_step (automaton, at, state->symbols[k]);
          best = MIN (best, automaton->states[at].lowest);
        }
      if (!all_hold)
        best = find_best ((Spot){ keywords, state, i, probe->days[i] });
      if (outermost && best != CW_NO_SEQUENCE)
        {
          find_outermost ((Spot){ keywords, state, i, probe->days[i] });
          best = CW_NO_SEQUENCE;
          for (guint k = 0; k < state->occurrences->len; k++)
            best = MIN (best, g_array_index (state->occurrences, Occurrence, k).number);
        }
      finding->rows[i] = best != CW_NO_SEQUENCE ? cw_keywords_get (keywords, best)->row : CW_NONE;
      if (finding->strengths != NULL && best != CW_NO_SEQUENCE)
        finding->strengths[i] = cw_keywords_get (keywords, best)->n_characters;
    }
}

static void
list_fits (gconstpointer index, gpointer data, const CwProbe *probe, CwFinding *finding,
           GArray *fits)
{
  const CwKeywords *keywords = index;
  State *state = data;
  GArray *numbers = g_array_set_size (state->numbers, 0);

  read_symbols (keywords, state, probe);
  Spot spot = { keywords, state, 0, probe->days[0] };
  find_outermost (spot);
  g_array_sort (state->occurrences, cw_compare_numbers);

  const Occurrence *all = (const Occurrence *) state->occurrences->data;
  for (guint i = 0; i < state->occurrences->len; i++)
    {
      const CwKeyword *first = cw_keywords_get (keywords, all[i].number);
      spot.end = all[i].start + first->n_symbols;
      for (guint32 number = all[i].number;
           number != CW_NO_SEQUENCE && (i == 0 || all[i - 1].number != all[i].number);
           number = keywords->automaton.next_equal[number])
        if (cw_keywords_get (keywords, number)->n_characters == first->n_characters &&
            holds (&spot, number))
          g_array_append_val (numbers, number);
    }
  g_array_sort (numbers, cw_compare_numbers);

  for (guint i = 0; i < numbers->len; i++)
    {
      CwFit fit = { cw_keywords_get (keywords, g_array_index (numbers, guint32, i))->row };
      g_array_append_val (fits, fit);
    }
}

static char *
explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  guint n;
  g_autofree char *keywords = cw_words_show_terms (rules, row, &n);
  return g_strdup_printf (n > 1 ? _ ("one of the keywords “%s” is in the cell")
                                : _ ("the keyword “%s” is in the cell"),
                          keywords);
}

static gboolean
wins_alone (const CwRules *rules)
{
  return !rules->source->manual;
}

static const CwFinder finder = {
  .reads_keys = TRUE,
  .build = cw_keywords_new,
  .free = (GDestroyNotify) cw_keywords_free,
  .new_state = new_state,
  .free_state = free_state,
  .find = find,
  .wins_alone = wins_alone,
  .list_fits = list_fits,
  .explain = explain,
};

const CwMatchKind cw_contains_match = {
  .finders = { &finder },
  .usages = CW_USAGE_BIT (CW_USAGE_VALUE),
  .dated = TRUE,
  .settings = (const char *const[]){ "whole_words", "ignore_accents", "several", NULL },
  .no_column = N_ ("No column of %s holds the keywords to find. Give one the usage “%s”."),
  .text_only =
      N_ ("Words are found only in text. Choose another match, or make the column text in “%s”."),
};

#include "config.h"

#include "match/contains/cw-keywords.h"

#include <glib/gi18n-lib.h>

#define N_BYTES 256

/* The automaton gets a full table of moves for bytes. For words it would be too large. */
#define MOST_BYTE_MOVES ((gsize) 1 << 20)

typedef struct
{
  CwKeywords *keywords;
  CwRules *rules;
  GArray *symbols; /* (element-type gint32): those of all keywords */
  gint32 n_symbols;
  CwWordList words;
  CwKeySet *known_edges; /* from their bytes to their place */
  CwArena scratch;
} Builder;

/* The keyword to beat among those of one state. */
typedef struct
{
  guint32 state, number;
} Holder;

static const CwNoteType no_keyword = {
  .format = N_ ("%s has no keyword to find."),
  .fatal = TRUE,
};

static const CwNoteType contains_earlier = {
  .format = N_ ("%s can never win: its keyword contains that of rule %u, which comes first."),
  .fatal = TRUE,
};

static void
builder_clear (Builder *builder)
{
  g_array_unref (builder->symbols);
  cw_word_list_clear (&builder->words);
  cw_key_set_free (builder->known_edges);
  cw_arena_clear (&builder->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static void
add_symbol (Builder *builder, gint32 *symbol)
{
  if (*symbol == CW_NONE)
    *symbol = builder->n_symbols++;
  g_array_append_vals (builder->symbols, symbol, 1);
}

/* Returns how many characters they add. */
static guint
add_edges (Builder *builder, CwKeyword *keyword, CwText key)
{
  GArray *edges = builder->keywords->edges;
  guint first = edges->len, n_characters = cw_edges_read (edges, key, &builder->words);
  keyword->n_edges = edges->len - first;
  if (keyword->n_edges == 0)
    return 0;

  CwText bytes = { (const char *) &g_array_index (edges, CwEdge, first),
                   keyword->n_edges * sizeof (CwEdge) };
  gint32 *known = cw_key_set_add (builder->known_edges, cw_arena_copy (&builder->scratch, bytes));
  if (*known == CW_NONE)
    *known = first;
  else
    g_array_set_size (edges, first);
  keyword->first_edge = *known;
  return n_characters;
}

/* Returns the number of characters that count, with one between words. */
static guint
add_words (Builder *builder, CwKeyword *keyword, CwText key)
{
  CwWordList *words = &builder->words;
  guint n_characters = 0;

  words->n = 0;
  cw_word_list_cut (words, key);
  if (words->n > 0)
    n_characters = add_edges (builder, keyword, key);
  else
    {
      cw_word_list_add_symbols (words, key);
      builder->keywords->some_lack_words |= words->n > 0;
    }
  for (gsize i = 0; i < words->n; i++)
    {
      add_symbol (builder, cw_key_set_add (builder->keywords->words, words->all[i]));
      n_characters += (i > 0) + g_utf8_strlen (words->all[i].data, words->all[i].len);
    }
  return n_characters;
}

static guint
add_bytes (Builder *builder, CwText key)
{
  for (gsize i = 0; i < key.len; i++)
    add_symbol (builder, &builder->keywords->bytes[(guint8) key.data[i]]);
  return g_utf8_strlen (key.data, key.len);
}

static void
add_row (Builder *builder, gint32 row)
{
  CwRules *rules = builder->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  CwSameness flags = rules->key_flags | (rules->options->ignore_accents ? CW_SAME_ACCENTS : 0);
  GArray *all = builder->keywords->all;
  guint before = all->len;

  for (guint i = 0; i < columns->n; i++)
    {
      CwKeyword keyword = { row, .first_symbol = builder->symbols->len };
      cw_arena_reset (&builder->scratch);
      CwText key = cw_arena_key (&builder->scratch,
                                 cw_table_get (rules->table, row, columns->numbers[i]), flags);
      keyword.n_characters = rules->options->whole_words ? add_words (builder, &keyword, key)
                                                         : add_bytes (builder, key);
      keyword.n_symbols = builder->symbols->len - keyword.first_symbol;
      if (keyword.n_symbols > 0)
        g_array_append_val (all, keyword);
    }
  if (all->len == before)
    cw_rules_note (rules, &no_keyword, row, row);
}

static int
longest_first (gconstpointer a, gconstpointer b)
{
  const CwKeyword *x = a, *y = b;
  return (x->n_characters < y->n_characters) - (x->n_characters > y->n_characters);
}

/* Whether the keyword @first is of another row than @number, and keeps that from winning. */
static gboolean
hides (const CwKeywords *keywords, guint32 first, guint32 number)
{
  gint32 row = cw_keywords_get (keywords, number)->row;
  return first < number && cw_keywords_get (keywords, first)->row != row &&
         cw_rules_hides (keywords->rules, cw_keywords_get (keywords, first)->row, row);
}

/* Warns if an earlier keyword always beats @number. @previous_equal is an earlier one with the same
 * words and edges, and @bare one with the same words and no edges. Each is @number itself where
 * there is none. */
static void
note_hidden (Builder *builder, guint32 number, guint32 previous_equal, guint32 bare)
{
  const CwKeywords *keywords = builder->keywords;
  CwRules *rules = builder->rules;
  const CwKeyword *keyword = cw_keywords_get (keywords, number);
  gint32 row = keyword->row;

  if (hides (keywords, previous_equal, number))
    {
      cw_rules_note_duplicate (rules, row, cw_keywords_get (keywords, previous_equal)->row);
      return;
    }

  /* Where several may fit, a keyword inside another does not count. */
  gboolean inner_wins = rules->source->manual && rules->several == CW_SEVERAL_FIRST;
  guint32 inside = inner_wins ? bare : CW_NO_SEQUENCE, state = CW_START_STATE;
  for (guint i = 0; inner_wins && i < keyword->n_symbols; i++)
    {
      state =
          cw_automaton_step (&keywords->automaton, state,
                             g_array_index (builder->symbols, gint32, keyword->first_symbol + i));
      guint32 lowest = keywords->automaton.states[state].lowest;
      if (lowest < inside && cw_keywords_get (keywords, lowest)->n_edges == 0)
        inside = lowest;
    }
  if (hides (keywords, inside, number))
    cw_rules_note (rules, &contains_earlier, row, cw_keywords_get (keywords, inside)->row);
  else
    rules->can_win[row] = TRUE;
}

static void
note_all_hidden (Builder *builder)
{
  const CwKeywords *keywords = builder->keywords;
  const CwAutomaton *automaton = &keywords->automaton;

  /* By the place of their edges, after one for those without any. */
  g_autofree Holder *holders = g_new0 (Holder, keywords->edges->len + 1);
  for (guint state = CW_START_STATE + 1; state < automaton->n_states; state++)
    for (guint32 number = automaton->states[state].own; number != CW_NO_SEQUENCE;
         number = automaton->next_equal[number])
      {
        const CwKeyword *keyword = cw_keywords_get (keywords, number);
        guint place = keyword->n_edges > 0 ? keyword->first_edge + 1 : 0;
        guint32 holder = holders[place].state == state ? holders[place].number : number;
        note_hidden (builder, number, holder,
                     holders[0].state == state ? holders[0].number : number);
        holders[place].state = state;
        holders[place].number = hides (keywords, holder, number) ? holder : number;
      }
}

static CwTimelines *
index_by_day (const CwKeywords *keywords, GCancellable *cancellable)
{
  const CwAutomaton *automaton = &keywords->automaton;
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (CwClaim));
  g_autofree CwPeriod *periods = g_new (CwPeriod, keywords->all->len);

  for (guint state = 0; state < automaton->n_states; state++)
    for (guint32 number = automaton->states[state].own; number != CW_NO_SEQUENCE;
         number = automaton->next_equal[number])
      {
        CwClaim claim = { state, number };
        periods[number] = keywords->rules->periods[cw_keywords_get (keywords, number)->row];
        g_array_append_val (claims, claim);
      }
  return cw_timelines_new (claims, automaton->n_states, periods, cancellable);
}

gpointer
cw_keywords_new (CwRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwKeywords) keywords = g_new0 (CwKeywords, 1);
  g_auto (Builder) builder = { keywords, rules, g_array_new (FALSE, FALSE, sizeof (gint32)),
                               .known_edges = cw_key_set_new (0) };
  GArray *all = keywords->all = g_array_new (FALSE, FALSE, sizeof (CwKeyword));

  keywords->rules = rules;
  keywords->edges = g_array_new (FALSE, FALSE, sizeof (CwEdge));
  if (rules->options->whole_words)
    keywords->words = cw_key_set_new (2 * rules->n_tried);
  else
    keywords->bytes = memset (g_new (gint32, N_BYTES), CW_NONE, N_BYTES * sizeof (gint32));
  for (guint i = 0; i < rules->n_tried; i++)
    {
      if (cw_cancelled_at (i, cancellable, error))
        return NULL;
      add_row (&builder, rules->tried[i]);
    }
  if (!rules->source->manual)
    g_array_sort (all, longest_first);

  g_autoptr (GArray) sequences = g_array_sized_new (FALSE, FALSE, sizeof (CwSequence), all->len);
  for (guint i = 0; i < all->len; i++)
    {
      const CwKeyword *keyword = cw_keywords_get (keywords, i);
      CwSequence sequence = { keyword->first_symbol, keyword->n_symbols };
      g_array_append_val (sequences, sequence);
    }
  cw_automaton_init (&keywords->automaton, builder.symbols, sequences, builder.n_symbols,
                     keywords->words != NULL ? 0 : MOST_BYTE_MOVES);
  note_all_hidden (&builder);
  if (rules->by_day && keywords->edges->len == 0)
    keywords->timelines = index_by_day (keywords, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&keywords);
}

void
cw_keywords_free (CwKeywords *keywords)
{
  g_array_unref (keywords->all);
  g_array_unref (keywords->edges);
  g_clear_pointer (&keywords->words, cw_key_set_free);
  g_clear_pointer (&keywords->timelines, cw_timelines_free);
  g_free (keywords->bytes);
  cw_automaton_clear (&keywords->automaton);
  g_free (keywords);
}

#include "config.h"

#include "match/contains/cw-keywords.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/contains/cw-word-cutter.h"

#define N_BYTES 256

/* Bytes are few, so that whole rows of moves pay; words are too many. */
#define MOST_BYTE_MOVES ((gsize) 1 << 20)

typedef struct
{
  CwKeywords *keywords;
  CwRules *rules;
  GArray *symbols; /* (element-type gint32): those of all keywords */
  gint32 n_symbols;
  CwWordList words;
  CwArena scratch;
} Builder;

static const CwNoteType no_keyword = {
  .format = N_ ("%s has no keyword to find."),
  .fatal = TRUE,
};

static const CwNoteType contains_earlier = {
  .format = N_ ("%s can never win: its keyword contains that of rule %u, which comes first."),
  .fatal = TRUE,
};

static char *
describe_lost_symbols (const CwRules *rules, const CwRuleNote *note, const char *name)
{
  return g_strdup_printf (
      _ ("%s has a keyword with symbols at its ends, which do not count: C++ finds the word C. To find them too, turn off “%s”."),
      name, cw_key_label ("whole_words"));
}

static const CwNoteType loses_symbols = { .describe = describe_lost_symbols };

static void
builder_clear (Builder *builder)
{
  g_array_unref (builder->symbols);
  cw_word_list_clear (&builder->words);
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

/* The full stop of an abbreviation is no loss. */
static gboolean
has_symbols_at_ends (CwText key, const CwWordList *words)
{
  CwText last = words->all[words->n - 1];
  key = cw_text_trim (key);
  CwText rest = { last.data + last.len, key.data + key.len - (last.data + last.len) };
  return words->all[0].data != key.data || (rest.len > 0 && !cw_text_equal (rest, cw_text (".")));
}

/* Returns the number of characters, with one between words. */
static guint
add_words (Builder *builder, gint32 row, CwText key)
{
  CwWordList *words = &builder->words;
  guint n_characters = 0;

  words->n = 0;
  cw_word_list_cut (words, key);
  for (gsize i = 0; i < words->n; i++)
    {
      add_symbol (builder, cw_key_set_add (builder->keywords->words, words->all[i]));
      n_characters += (i > 0) + g_utf8_strlen (words->all[i].data, words->all[i].len);
    }
  if (words->n > 0 && has_symbols_at_ends (key, words))
    cw_rules_note (builder->rules, &loses_symbols, row, row);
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
      keyword.n_characters =
          rules->options->whole_words ? add_words (builder, row, key) : add_bytes (builder, key);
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

static void
note_hidden (Builder *builder, const CwSequence *sequence, guint32 number, guint32 previous_equal)
{
  const CwKeywords *keywords = builder->keywords;
  CwRules *rules = builder->rules;
  gint32 row = cw_keywords_get (keywords, number)->row;

  if (hides (keywords, previous_equal, number))
    {
      cw_rules_note_duplicate (rules, row, cw_keywords_get (keywords, previous_equal)->row);
      return;
    }

  /* Where several may fit, a keyword inside another does not count. */
  guint32 inside = CW_NO_SEQUENCE, state = CW_START_STATE;
  for (guint i = 0;
       rules->source->manual && rules->several == CW_SEVERAL_FIRST && i < sequence->len; i++)
    {
      state = cw_automaton_step (&keywords->automaton, state, sequence->symbols[i]);
      inside = MIN (inside, keywords->automaton.states[state].lowest);
    }
  if (hides (keywords, inside, number))
    cw_rules_note (rules, &contains_earlier, row, cw_keywords_get (keywords, inside)->row);
  else
    rules->can_win[row] = TRUE;
}

static void
note_all_hidden (Builder *builder, const CwSequence *sequences)
{
  const CwAutomaton *automaton = &builder->keywords->automaton;
  for (guint state = 0; state < automaton->n_states; state++)
    for (guint32 number = automaton->states[state].own, holder = number; number != CW_NO_SEQUENCE;
         number = automaton->next_equal[number])
      {
        note_hidden (builder, &sequences[number], number, holder);
        if (!hides (builder->keywords, holder, number))
          holder = number;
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

CwKeywords *
cw_keywords_new (CwRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwKeywords) keywords = g_new0 (CwKeywords, 1);
  g_auto (Builder) builder = { keywords, rules, g_array_new (FALSE, FALSE, sizeof (gint32)) };
  GArray *all = keywords->all = g_array_new (FALSE, FALSE, sizeof (CwKeyword));

  keywords->rules = rules;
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

  g_autofree CwSequence *sequences = g_new (CwSequence, all->len);
  for (guint i = 0; i < all->len; i++)
    {
      const CwKeyword *keyword = cw_keywords_get (keywords, i);
      sequences[i] = (CwSequence){ &g_array_index (builder.symbols, gint32, keyword->first_symbol),
                                   keyword->n_symbols };
    }
  cw_automaton_init (&keywords->automaton, sequences, all->len, builder.n_symbols,
                     keywords->words != NULL ? 0 : MOST_BYTE_MOVES);
  note_all_hidden (&builder, sequences);
  if (rules->by_day)
    keywords->timelines = index_by_day (keywords, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&keywords);
}

void
cw_keywords_free (CwKeywords *keywords)
{
  g_array_unref (keywords->all);
  g_clear_pointer (&keywords->words, cw_key_set_free);
  g_clear_pointer (&keywords->timelines, cw_timelines_free);
  g_free (keywords->bytes);
  cw_automaton_clear (&keywords->automaton);
  g_free (keywords);
}

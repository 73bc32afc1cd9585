#include "config.h"

#include "match/words/cw-terms.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/index/cw-automaton.h"

/* A priority is a number that orders terms, the lowest first. From its highest bits to its lowest:
 * two for the stage, MOST_LENGTH less the term's length, VALID_PRIORITY, the row, and the column.
 * So the priorities of two indexes of one table can be compared. */
#define MOST_LENGTH 0x3fffffffU
#define VALID_PRIORITY 0x80000000U /* a valid value comes after the terms of its length */
#define COLUMN_BITS 7
G_STATIC_ASSERT (CW_MAX_TABLE_ROWS < VALID_PRIORITY >> COLUMN_BITS);

#define MOST_STEPS (10 * CW_MOST_TOKENS)

/* A term or a valid value. The first of several equal ones comes to stand for them all. */
typedef struct
{
  gint32 row;             /* CW_NONE for a valid value */
  guint32 priority;       /* the low half */
  guint32 valid_priority; /* 0 unless it is a valid value */
  guint32 n_characters;
  guint32 n_tokens;
} Term;

struct _CwTerms
{
  CwTokenizer tokenizer;
  CwScope scope;
  gboolean longest_first;
  CwKeySet *words; /* a token's key → its symbol */
  GArray *all;     /* (element-type Term): by sequence */
  CwAutomaton automaton;
};

typedef struct
{
  CwTerms *terms;
  CwRules *rules;
  gboolean one_new_value; /* replace_with stands in for the rows' own */

  /* Texts wait here to be cut and keyed in bulk. */
  CwText texts[CW_PROBE_SIZE];
  gint32 rows[CW_PROBE_SIZE]; /* CW_NONE for a valid value */
  guint32 priorities[CW_PROBE_SIZE];
  guint n_texts;
  CwTokens tokens;

  GArray *symbols;   /* (element-type gint32): of the tokens of all terms, end to end */
  GByteArray *kinds; /* of the same tokens */
  GArray *sequences; /* (element-type CwSequence) */
  CwOccurrences found;
} Builder;

static const CwNoteType contains_earlier = {
  .format = N_ ("%s can never win: its term contains that of rule %u, which comes first."),
  .fatal = TRUE,
};

static const CwNoteType no_term = {
  .format = N_ ("%s has no term to find."),
  .fatal = TRUE,
};

static void
builder_clear (Builder *builder)
{
  cw_tokens_clear (&builder->tokens);
  g_array_unref (builder->symbols);
  g_byte_array_unref (builder->kinds);
  g_array_unref (builder->sequences);
  g_free (builder->found.all);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static inline Term *
get_term (const CwTerms *terms, guint32 number)
{
  return &g_array_index (terms->all, Term, number);
}

static void
add_term (Builder *builder, gint32 row, guint32 priority, gsize first, guint n)
{
  CwKeySet *words = builder->terms->words;
  CwSequence sequence = { builder->symbols->len, n };
  Term term = { row, priority, row == CW_NONE ? VALID_PRIORITY | priority : 0, n - 1, n };

  for (const CwText *key = builder->tokens.keys + first; n > 0; n--, key++)
    {
      gint32 *symbol = cw_key_set_add (words, *key);
      if (*symbol == CW_NONE)
        *symbol = (gint32) cw_key_set_get_size (words) - 1;
      g_array_append_val (builder->symbols, *symbol);
      for (gsize i = 0; i < key->len; i++)
        term.n_characters += (key->data[i] & 0xc0) != 0x80;
    }
  g_byte_array_append (builder->kinds, builder->tokens.kinds + first, sequence.len);
  g_array_append_val (builder->sequences, sequence);
  g_array_append_val (builder->terms->all, term);
}

/* Gives the term numbered @first the first row, and the first valid priority, of all its equals. */
static void
merge_equals (Builder *builder, guint32 first)
{
  const guint32 *next_equal = builder->terms->automaton.next_equal;
  Term *term = get_term (builder->terms, first);
  for (guint32 number = next_equal[first]; number != CW_NO_SEQUENCE; number = next_equal[number])
    {
      Term *equal = get_term (builder->terms, number);
      if (term->valid_priority == 0)
        term->valid_priority = equal->valid_priority;
      if (term->row == CW_NONE)
        {
          term->row = equal->row;
          term->priority = equal->priority;
        }
      else if (equal->row != CW_NONE && !builder->one_new_value)
        cw_rules_note_duplicate (builder->rules, equal->row, term->row);
      equal->row = CW_NONE;
    }
}

/* The first row with an earlier term that would be found inside that numbered @number, or CW_NONE.
 */
static gint32
find_earlier_inside (Builder *builder, guint32 number)
{
  CwSequence sequence = g_array_index (builder->sequences, CwSequence, number);
  guint32 row = CW_NONE;
  builder->found.n = 0;
  cw_terms_find (builder->terms, &g_array_index (builder->symbols, gint32, sequence.first),
                 builder->kinds->data + sequence.first, sequence.len, &builder->found);
  for (gsize i = 0; i < builder->found.n; i++)
    if (builder->found.all[i].priority < get_term (builder->terms, number)->priority)
      row = MIN (row, (guint32) builder->found.all[i].row);
  return row;
}

static void
index_terms (Builder *builder)
{
  CwTerms *terms = builder->terms;
  CwRules *rules = builder->rules;
  cw_automaton_init (&terms->automaton, builder->symbols, builder->sequences,
                     cw_key_set_get_size (terms->words), 0);
  for (guint state = 0; state < terms->automaton.n_states; state++)
    if (terms->automaton.states[state].own != CW_NO_SEQUENCE)
      merge_equals (builder, terms->automaton.states[state].own);

  for (guint32 number = 0; number < terms->all->len; number++)
    {
      gint32 row = get_term (terms, number)->row;
      if (row == CW_NONE)
        continue;
      gint32 earlier = rules->source->manual ? find_earlier_inside (builder, number) : CW_NONE;
      if (earlier != CW_NONE)
        cw_rules_note (rules, &contains_earlier, row, earlier);
      else
        rules->can_win[row] = TRUE;
    }
}

static void
flush_texts (Builder *builder)
{
  CwTokens *tokens = &builder->tokens;
  cw_tokenize (&builder->terms->tokenizer, builder->texts, builder->n_texts, tokens);
  cw_key_set_prefetch (builder->terms->words, tokens->keys, tokens->n);
  for (guint i = 0; i < builder->n_texts; i++)
    if (tokens->starts[i + 1] > tokens->starts[i])
      add_term (builder, builder->rows[i], builder->priorities[i], tokens->starts[i],
                tokens->starts[i + 1] - tokens->starts[i]);
    else if (builder->rows[i] != CW_NONE)
      cw_rules_note (builder->rules, &no_term, builder->rows[i], builder->rows[i]);
  builder->n_texts = 0;
}

static void
add_text (Builder *builder, CwText text, gint32 row, guint32 priority)
{
  builder->priorities[builder->n_texts] = priority;
  builder->texts[builder->n_texts] = text;
  builder->rows[builder->n_texts++] = row;
  if (builder->n_texts == CW_PROBE_SIZE)
    flush_texts (builder);
}

static void
add_row (Builder *builder, gint32 row)
{
  CwRules *rules = builder->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  guint32 priority = (guint32) row << COLUMN_BITS;
  gboolean filled = FALSE;

  for (guint i = 0; i < columns->n; i++)
    if (!cw_rules_is_blank (rules, row, columns->numbers[i]))
      {
        add_text (builder, cw_rules_get_output (rules, row, columns->numbers[i]), row,
                  priority | MIN (i, (1U << COLUMN_BITS) - 1));
        filled = TRUE;
      }
  if (!filled)
    cw_rules_note (rules, &no_term, row, row);
  if (!rules->source->manual && !builder->one_new_value && rules->new_values != NULL)
    add_text (builder, cw_column_get (rules->new_values, row), CW_NONE, priority);
}

CwTerms *
cw_terms_new (CwRules *rules, const CwFieldOptions *options, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (CwTerms) terms = g_new0 (CwTerms, 1);
  g_auto (Builder) builder = {
    .terms = terms,
    .rules = rules,
    .one_new_value = options->replace_with != NULL,
    .symbols = g_array_new (FALSE, FALSE, sizeof (gint32)),
    .kinds = g_byte_array_new (),
    .sequences = g_array_new (FALSE, FALSE, sizeof (CwSequence)),
  };
  cw_tokenizer_init (&terms->tokenizer, options);
  terms->scope = options->scope;
  terms->longest_first = !rules->source->manual;
  terms->words = cw_key_set_new (options->whole_words ? 2 * rules->n_tried : 0);
  terms->all = g_array_new (FALSE, FALSE, sizeof (Term));

  for (guint i = 0; i < rules->n_tried; i++)
    {
      if (cw_cancelled_at (i, cancellable, error))
        return NULL;
      add_row (&builder, rules->tried[i]);
    }
  flush_texts (&builder);
  index_terms (&builder);
  return g_steal_pointer (&terms);
}

void
cw_terms_free (CwTerms *terms)
{
  cw_tokenizer_clear (&terms->tokenizer);
  cw_key_set_free (terms->words);
  cw_automaton_clear (&terms->automaton);
  g_array_unref (terms->all);
  g_free (terms);
}

const CwTokenizer *
cw_terms_get_tokenizer (const CwTerms *terms)
{
  return &terms->tokenizer;
}

void
cw_terms_look_up (const CwTerms *terms, const CwTokens *tokens, gint32 *words)
{
  cw_key_set_find_all (terms->words, tokens->keys, tokens->n, words);
}

static inline void
push (CwOccurrences *found, CwOccurrence occurrence)
{
  if (G_UNLIKELY (found->n == found->room))
    {
      found->room = 2 * found->room + 16;
      found->all = g_renew (CwOccurrence, found->all, found->room);
    }
  found->all[found->n++] = occurrence;
}

gboolean
cw_terms_find (const CwTerms *terms, const gint32 *words, const guint8 *kinds, guint n,
               CwOccurrences *found)
{
  const CwAutomaton *automaton = &terms->automaton;
  guint last_first = n, least_end = 0, steps = 0;
  if (terms->scope == CW_SCOPE_START)
    for (last_first = 0; last_first < n && kinds[last_first] == CW_TOKEN_MARK;)
      last_first++;
  if (terms->scope == CW_SCOPE_END)
    for (least_end = n; least_end > 0 && kinds[least_end - 1] == CW_TOKEN_MARK;)
      least_end--;

  for (guint32 end = 1, at = CW_START_STATE; end <= n; end++)
    {
      at = words[end - 1] != CW_NONE ? cw_automaton_step (automaton, at, words[end - 1])
                                     : CW_START_STATE;
      if (at == CW_START_STATE || (end < n && kinds[end] == CW_TOKEN_INNER))
        continue;
      for (guint32 whole = automaton->states[at].whole; whole != CW_START_STATE;
           whole = cw_automaton_shorten (automaton, whole))
        {
          const Term *term = get_term (terms, automaton->states[whole].own);
          guint32 first = end - term->n_tokens;
          guint64 priority =
              terms->longest_first ? (guint64) (MOST_LENGTH - term->n_characters) << 32 : 0;
          if (G_UNLIKELY (++steps > MOST_STEPS || found->n > CW_MOST_TOKENS))
            return FALSE;
          if (kinds[first] == CW_TOKEN_INNER)
            continue;
          if (term->row != CW_NONE && first <= last_first && end >= least_end)
            push (found, (CwOccurrence){ priority | term->priority, first, end, term->row });
          else if (term->valid_priority != 0)
            push (found, (CwOccurrence){ priority | term->valid_priority, first, end, CW_NONE });
        }
    }
  return found->n <= CW_MOST_TOKENS;
}

#include "match/index/cw-literals.h"

#include <pthread.h>

#include "match/index/cw-automaton.h"
#include "match/index/cw-sort.h"

#define MAX_LITERAL 32
#define MOST_MOVES ((gsize) 1 << 20)
#define FEW_REPEATS 4096

/* Stands before every text, and before the literals that must start one. */
#define START_SYMBOL 0

struct _CwLiterals
{
  gint16 symbol_of_byte[256]; /* -1 for a byte that no literal has */
  guint n_symbols;
  gboolean some_anywhere;
  GArray *symbols;   /* (element-type gint32): of all literals, end to end */
  GArray *sequences; /* (element-type CwSequence): by literal */
  GArray *patterns;  /* (element-type guint32): by literal */
  GArray *always;    /* (element-type guint32): the patterns that need none */

  /* The first search builds it, since only then have all literals been added. */
  CwAutomaton automaton;
  gboolean is_built;
  pthread_mutex_t lock;
};

CwLiterals *
cw_literals_new (gsize expected)
{
  CwLiterals *literals = g_new0 (CwLiterals, 1);
  memset (literals->symbol_of_byte, -1, sizeof literals->symbol_of_byte);
  literals->n_symbols = START_SYMBOL + 1;
  literals->symbols = g_array_new (FALSE, FALSE, sizeof (gint32));
  literals->sequences = g_array_sized_new (FALSE, FALSE, sizeof (CwSequence), expected);
  literals->patterns = g_array_sized_new (FALSE, FALSE, sizeof (guint32), expected);
  literals->always = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 1);
  pthread_mutex_init (&literals->lock, NULL);
  return literals;
}

void
cw_literals_free (CwLiterals *literals)
{
  pthread_mutex_destroy (&literals->lock);
  cw_automaton_clear (&literals->automaton);
  g_array_unref (literals->symbols);
  g_array_unref (literals->sequences);
  g_array_unref (literals->patterns);
  g_array_unref (literals->always);
  g_free (literals);
}

void
cw_literals_add (CwLiterals *literals, guint32 pattern, CwText literal, gboolean at_start)
{
  if (literal.len == 0)
    {
      g_array_append_val (literals->always, pattern);
      return;
    }

  gint32 symbols[1 + MAX_LITERAL] = { START_SYMBOL };
  CwSequence sequence = { literals->symbols->len, at_start ? 1 : 0 };
  for (gsize i = 0; i < MIN (literal.len, MAX_LITERAL); i++)
    {
      gint16 *symbol = &literals->symbol_of_byte[(guint8) literal.data[i]];
      if (*symbol < 0)
        *symbol = (gint16) literals->n_symbols++;
      symbols[sequence.len++] = *symbol;
    }
  g_array_append_vals (literals->symbols, symbols, sequence.len);
  g_array_append_val (literals->sequences, sequence);
  g_array_append_val (literals->patterns, pattern);
  literals->some_anywhere |= !at_start;
}

static void
build (CwLiterals *literals)
{
  pthread_mutex_lock (&literals->lock);
  if (!literals->is_built)
    {
      cw_automaton_init (&literals->automaton, literals->symbols, literals->sequences,
                         literals->n_symbols, MOST_MOVES);
      __atomic_store_n (&literals->is_built, TRUE, __ATOMIC_RELEASE);
    }
  pthread_mutex_unlock (&literals->lock);
}

static inline void
push (CwCandidates *candidates, guint32 number)
{
  if (G_UNLIKELY (candidates->n_found == candidates->room))
    {
      candidates->room = 2 * candidates->room + 16;
      candidates->found = g_renew (guint32, candidates->found, candidates->room);
    }
  candidates->found[candidates->n_found++] = number;
}

static inline void
sort_unique (CwCandidates *candidates)
{
  if (candidates->n_found < 2)
    return;

  guint32 *found = candidates->found;
  gsize kept = 1;
  qsort (found, candidates->n_found, sizeof *found, cw_compare_numbers);
  for (gsize i = 1; i < candidates->n_found; i++)
    if (found[i] != found[kept - 1])
      found[kept++] = found[i];
  candidates->n_found = kept;
}

/* Leaves in @candidates the first of each set of equal literals that are in @text. */
static void
find_literals (const CwLiterals *literals, CwText text, CwCandidates *candidates)
{
  const CwAutomaton *automaton = &literals->automaton;
  guint32 at = cw_automaton_step (automaton, CW_START_STATE, START_SYMBOL);
  for (gsize i = 0, most = FEW_REPEATS; i < text.len; i++)
    {
      at = cw_automaton_step (automaton, at, literals->symbol_of_byte[(guint8) text.data[i]]);
      if (at == CW_START_STATE && !literals->some_anywhere)
        break;
      for (guint32 whole = automaton->states[at].whole; whole != CW_START_STATE;
           whole = cw_automaton_shorten (automaton, whole))
        {
          push (candidates, automaton->states[whole].own);
          if (G_LIKELY (candidates->n_found < most))
            continue;
          sort_unique (candidates);
          most = 2 * candidates->n_found + FEW_REPEATS;
        }
    }
  sort_unique (candidates);
}

void
cw_literals_find (CwLiterals *literals, CwText text, CwCandidates *candidates)
{
  if (G_UNLIKELY (!__atomic_load_n (&literals->is_built, __ATOMIC_ACQUIRE)))
    build (literals);
  candidates->n_found = candidates->next_found = 0;
  candidates->always = (const guint32 *) literals->always->data;
  candidates->always_end = candidates->always + literals->always->len;
  find_literals (literals, text, candidates);

  /* Each literal gives way to its own pattern and those of its equals. */
  const guint32 *patterns = (const guint32 *) literals->patterns->data;
  for (gsize i = 0, n = candidates->n_found; i < n; i++)
    {
      guint32 literal = candidates->found[i];
      candidates->found[i] = patterns[literal];
      while ((literal = literals->automaton.next_equal[literal]) != CW_NO_SEQUENCE)
        push (candidates, patterns[literal]);
    }
  sort_unique (candidates);
}

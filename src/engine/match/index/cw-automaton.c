#include "match/index/cw-automaton.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  const gint32 *symbols;
  guint32 len, number;
} Sequence;

/* The sorted sequences that pass through a state. */
typedef struct
{
  guint32 first, end, depth;
} Branch;

static int
compare_sequences (const void *a, const void *b)
{
  const Sequence *x = a, *y = b;
  for (guint32 i = 0; i < MIN (x->len, y->len); i++)
    if (x->symbols[i] != y->symbols[i])
      return x->symbols[i] < y->symbols[i] ? -1 : 1;
  return x->len != y->len ? (x->len > y->len) - (x->len < y->len)
                          : (x->number > y->number) - (x->number < y->number);
}

static void
grow_trie (CwAutomaton *automaton, const GArray *symbols, const GArray *sequences)
{
  guint n = sequences->len;
  g_autofree Sequence *sorted = g_new (Sequence, n + 1);
  gsize most_states = 2;
  for (guint i = 0; i < n; i++)
    {
      CwSequence sequence = g_array_index (sequences, CwSequence, i);
      sorted[i] = (Sequence){ &g_array_index (symbols, gint32, sequence.first), sequence.len, i };
      most_states += sequence.len;
    }
  qsort (sorted, n, sizeof *sorted, compare_sequences);

  g_autofree Branch *branches = g_new (Branch, most_states);
  CwState *states = g_new0 (CwState, most_states);
  guint n_states = 1;
  branches[CW_START_STATE] = (Branch){ 0, n, 0 };
  for (guint state = 0; state < n_states; state++)
    {
      Branch branch = branches[state];
      guint32 at = branch.first, *link = &states[state].own;
      for (; at < branch.end && sorted[at].len == branch.depth; at++)
        {
          *link = sorted[at].number;
          link = &automaton->next_equal[*link];
        }
      *link = CW_NO_SEQUENCE;

      states[state].first_child = n_states;
      for (guint32 first = at; first < branch.end; first = at)
        {
          gint32 symbol = sorted[first].symbols[branch.depth];
          while (at < branch.end && sorted[at].symbols[branch.depth] == symbol)
            at++;
          states[n_states].symbol = symbol;
          branches[n_states++] = (Branch){ first, at, branch.depth + 1 };
        }
    }
  states[n_states].first_child = n_states;
  automaton->states = g_renew (CwState, states, n_states + 1);
  automaton->n_states = n_states;
}

/* A state's fallback is shallower, and so finished before it. */
static void
finish_state (CwAutomaton *automaton, guint32 number)
{
  CwState *states = automaton->states, *state = &states[number];
  gboolean start = number == CW_START_STATE;
  guint32 *moves = NULL;

  state->lowest = start ? CW_NO_SEQUENCE : MIN (state->own, states[state->fallback].lowest);
  state->whole = state->own != CW_NO_SEQUENCE ? number : states[state->fallback].whole;
  if (number < automaton->n_with_moves)
    moves = automaton->moves + number * automaton->row_len;
  if (moves != NULL && !start)
    memcpy (moves, automaton->moves + state->fallback * automaton->row_len,
            automaton->row_len * sizeof *moves);

  for (guint32 child = state->first_child; child < state[1].first_child; child++)
    {
      if (!start)
        states[child].fallback =
            cw_automaton_step (automaton, state->fallback, states[child].symbol);
      if (moves != NULL)
        moves[states[child].symbol + 1] = child;
    }
}

void
cw_automaton_init (CwAutomaton *automaton, const GArray *symbols, const GArray *sequences,
                   guint n_symbols, gsize most_moves)
{
  automaton->next_equal = g_new (guint32, sequences->len);
  grow_trie (automaton, symbols, sequences);
  automaton->row_len = (gsize) n_symbols + 1;
  automaton->n_with_moves = CLAMP (most_moves / automaton->row_len, 1, automaton->n_states);
  automaton->moves = g_new0 (guint32, automaton->n_with_moves * automaton->row_len);
  for (guint32 state = 0; state < automaton->n_states; state++)
    finish_state (automaton, state);
}

void
cw_automaton_clear (CwAutomaton *automaton)
{
  g_free (automaton->states);
  g_free (automaton->next_equal);
  g_free (automaton->moves);
}

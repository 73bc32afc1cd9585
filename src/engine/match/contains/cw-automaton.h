#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Aho and Corasick's automaton, which finds many sequences of symbols in one pass over a text,
 * however they nest. Symbols count from 0; -1 is one that no sequence has. */

#define CW_NO_SEQUENCE G_MAXUINT32
#define CW_START_STATE 0

typedef struct
{
  const gint32 *symbols;
  guint32 len; /* at least 1 */
} CwSequence;

/* Stands for the longest end of the text so far with which some sequence starts. */
typedef struct
{
  guint32 lowest; /* of the sequences that end here, of any length */
  guint32 own;    /* the lowest that is all of it */
  guint32 whole;  /* the state of the longest sequence that ends here, or CW_START_STATE */
  guint32 fallback;
  guint32 first_child;
  gint32 symbol;
} CwState;

typedef struct
{
  CwState *states; /* by depth, then symbol, with one more to end the last one's children */
  guint n_states;
  guint32 *next_equal; /* by sequence: the next higher that equals it */

  /* The shallowest states have a row of moves, by symbol from -1. */
  guint32 *moves;
  guint n_with_moves;
  gsize row_len;
} CwAutomaton;

/* Spends at most @most_moves on rows of moves, but for the start's. */
void cw_automaton_init (CwAutomaton *automaton, const CwSequence *sequences, guint n,
                        guint n_symbols, gsize most_moves);
void cw_automaton_clear (CwAutomaton *automaton);

static inline guint32
cw_automaton_step (const CwAutomaton *automaton, guint32 state, gint32 symbol)
{
  const CwState *states = automaton->states;
  for (; state >= automaton->n_with_moves; state = states[state].fallback)
    {
      guint32 child = states[state].first_child, width = states[state + 1].first_child - child;
      for (; width > 1; width -= width / 2)
        child += states[child + width / 2].symbol <= symbol ? width / 2 : 0;
      if (width > 0 && states[child].symbol == symbol)
        return child;
    }
  return automaton->moves[state * automaton->row_len + (symbol + 1)];
}

/* After @whole, the state of the next shorter sequence that ends there, or CW_START_STATE. */
static inline guint32
cw_automaton_shorten (const CwAutomaton *automaton, guint32 whole)
{
  return automaton->states[automaton->states[whole].fallback].whole;
}

G_END_DECLS

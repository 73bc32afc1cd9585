#pragma once

#include <glib.h>

/* Aho and Corasick's automaton, which finds many sequences of symbols in one pass over a text,
 * however they nest. Symbols count from 0; -1 is one that no sequence has. */

#define CW_NO_SEQUENCE G_MAXUINT32
#define CW_START_STATE 0

/* A part of an array of symbols. Sequences are known by their place in the list of them. */
typedef struct
{
  gsize first;
  guint32 len; /* at least 1 */
} CwSequence;

/* Stands for the longest end of the text so far with which some sequence starts. */
typedef struct
{
  guint32 lowest;   /* the lowest-numbered sequence that ends here, of any length */
  guint32 own;      /* the lowest-numbered sequence that is exactly this end of the text */
  guint32 whole;    /* the state of the longest sequence that ends here, or CW_START_STATE */
  guint32 fallback; /* the state of the next shorter such end */
  guint32 first_child;
  gint32 symbol;
} CwState;

typedef struct
{
  CwState *states; /* by depth, then symbol, with one more to end the last one's children */
  guint n_states;
  guint32 *next_equal; /* by sequence: the next higher that equals it */

  /* For speed, the shallowest states have a row here: the next state for each symbol from -1. */
  guint32 *moves;
  guint n_with_moves;
  gsize row_len;
} CwAutomaton;

/* Takes @sequences (element-type CwSequence) of @symbols (element-type gint32), which are below
 * @n_symbols. The table of moves gets at most @most_moves entries, or one row if that is more. */
void cw_automaton_init (CwAutomaton *automaton, const GArray *symbols, const GArray *sequences,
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

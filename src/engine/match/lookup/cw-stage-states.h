#pragma once

#include "match/cw-recoder-private.h"

/* What one thread keeps for the stages of a recoder: above all, which rows fit each record. */

typedef struct
{
  gpointer finder_states[CW_MAX_FINDERS];
  gint32 *groups;   /* of the chunk, as cw_groups_find() writes them */
  gint32 *united;   /* room for one group of each shape */
  CwUnions *unions; /* (nullable) */
} CwStageState;

struct _CwSearchState
{
  CwStageState stages[CW_MAX_STAGES];
  GArray *fits;         /* (element-type CwFit): the rows that fit one cell */
  GArray *fit_rows;     /* (element-type gint32): the same, as cw_unions_get_index() takes rows */
  GArray *dictionaries; /* (element-type CwDictionary) */
  CwKeySet *results;    /* the different ones of the rows that are joined for one cell */
  GString *result;      /* room for one of those */
};

/* These make and free state->search. */
void cw_stage_states_init (CwRecoderState *state);
void cw_stage_states_clear (CwRecoderState *state);

/* Finds the groups that the records of the chunk fit, in every stage. */
void cw_stage_states_find_groups (CwRecoderState *state);

/* Lists in state->search->dictionaries those that fit record @i.
 * Returns: the first later record that needs other dictionaries, or state->n */
guint cw_stage_states_list_dictionaries (CwRecoderState *state, guint i);

/* Once the unions have grown too large, this drops them and the finders' states.
 * Returns: (transfer none) */
CwUnions *cw_stage_state_get_unions (CwStageState *own, const CwMatcher *matcher);

/* The group of one @shape for each record of the chunk. */
static inline gint32 *
cw_stage_state_groups (const CwStageState *own, guint shape)
{
  return own->groups + (gsize) shape * CW_PROBE_SIZE;
}

static inline gboolean
cw_stage_state_same_groups (const CwStageState *own, guint first_shape, guint end_shape, guint i,
                            guint other)
{
  for (guint shape = first_shape; shape < end_shape; shape++)
    if (cw_stage_state_groups (own, shape)[i] != cw_stage_state_groups (own, shape)[other])
      return FALSE;
  return TRUE;
}

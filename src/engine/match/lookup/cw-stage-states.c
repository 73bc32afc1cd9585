#include "match/lookup/cw-stage-states.h"

static void
make_finder_states (const CwMatchKind *kind, CwStageState *own)
{
  for (guint f = 0; f < CW_MAX_FINDERS; f++)
    if (kind->finders[f] != NULL && kind->finders[f]->new_state != NULL)
      own->finder_states[f] = kind->finders[f]->new_state ();
}

/* A finder's state may point into a union's index, so both are freed together. */
static void
forget_indexes (const CwMatchKind *kind, CwStageState *own)
{
  for (guint f = 0; f < CW_MAX_FINDERS; f++)
    if (own->finder_states[f] != NULL)
      kind->finders[f]->free_state (g_steal_pointer (&own->finder_states[f]));
  g_clear_pointer (&own->unions, cw_unions_free);
}

void
cw_stage_states_init (CwRecoderState *state)
{
  state->search = g_new0 (CwSearchState, 1);
  for (guint s = 0; s < state->recoder->n_stages; s++)
    {
      const CwGroups *groups = state->recoder->stages[s].matcher->groups;
      make_finder_states (state->recoder->kind, &state->search->stages[s]);
      if (groups == NULL)
        continue;
      state->search->stages[s].groups = g_new (gint32, (gsize) groups->n_shapes * CW_PROBE_SIZE);
      state->search->stages[s].united = g_new0 (gint32, groups->n_shapes + CW_TEXT_SLACK);
    }
  state->search->fits = g_array_new (FALSE, FALSE, sizeof (CwFit));
  state->search->fit_rows = g_array_new (FALSE, FALSE, sizeof (gint32));
  state->search->dictionaries = g_array_new (FALSE, FALSE, sizeof (CwDictionary));
  state->search->results = cw_key_set_new (0);
  state->search->result = g_string_new (NULL);
}

void
cw_stage_states_clear (CwRecoderState *state)
{
  for (guint s = 0; s < state->recoder->n_stages; s++)
    {
      forget_indexes (state->recoder->kind, &state->search->stages[s]);
      g_free (state->search->stages[s].groups);
      g_free (state->search->stages[s].united);
    }
  g_array_unref (state->search->fits);
  g_array_unref (state->search->fit_rows);
  g_array_unref (state->search->dictionaries);
  cw_key_set_free (state->search->results);
  g_string_free (state->search->result, TRUE);
  g_free (state->search);
}

static void
check_comparisons (CwRecoderState *state, const CwComparisons *comparisons, const CwText *cells)
{
  for (guint i = 0; comparisons != NULL && i < state->n; i++)
    {
      GError *failure = NULL;
      if (!cw_comparisons_check (comparisons, cells[i], &state->scratch, &failure))
        cw_chunk_fail (state, i, failure);
    }
}

void
cw_stage_states_find_groups (CwRecoderState *state)
{
  const CwText *const *given = state->recoding->keys;
  CwText blanks[CW_PROBE_SIZE];
  for (guint i = 0; given == NULL && state->recoder->n_keys > 0 && i < state->n; i++)
    blanks[i] = cw_no_text ();

  for (guint s = 0; s < state->recoder->n_stages; s++)
    {
      const CwStage *stage = &state->recoder->stages[s];
      const CwText *keys[CW_MAX_KEYS];
      if (stage->matcher->groups == NULL)
        continue;
      for (guint k = 0; k < stage->matcher->rules.source->n_keys; k++)
        {
          keys[k] = given != NULL ? given[stage->keys[k]] + state->first : blanks;
          check_comparisons (state, stage->matcher->groups->comparisons[k], keys[k]);
        }
      cw_groups_find (stage->matcher->groups, keys, state->n, &state->scratch,
                      state->search->stages[s].groups);
    }
}

guint
cw_stage_states_list_dictionaries (CwRecoderState *state, guint i)
{
  guint end = state->n;
  g_array_set_size (state->search->dictionaries, 0);
  for (guint s = 0; s < state->recoder->n_stages; s++)
    {
      const CwStage *stage = &state->recoder->stages[s];
      const CwGroups *groups = stage->matcher->groups;
      for (guint shape = 0; shape < (groups != NULL ? groups->n_shapes : 1); shape++)
        {
          CwDictionary dictionary = { stage->matcher->indexes[0], s, 0, stage->first_rule,
                                      stage->new_values };
          if (groups != NULL)
            {
              dictionary.index = cw_row_sets_get_index (
                  stage->matcher->sets, cw_stage_state_groups (&state->search->stages[s], shape)[i],
                  0);
              dictionary.stars = groups->shapes[shape].stars;
            }
          if (dictionary.index != NULL)
            g_array_append_val (state->search->dictionaries, dictionary);
        }
      for (guint next = i + 1; groups != NULL && next < end; next++)
        if (!cw_stage_state_same_groups (&state->search->stages[s], 0, groups->n_shapes, i, next))
          end = next;
    }
  return end;
}

CwUnions *
cw_stage_state_get_unions (CwStageState *own, const CwMatcher *matcher)
{
  if (own->unions != NULL && cw_unions_are_full (own->unions))
    {
      forget_indexes (matcher->rules.kind, own);
      make_finder_states (matcher->rules.kind, own);
    }
  if (own->unions == NULL)
    own->unions = cw_unions_new (matcher->sets);
  return own->unions;
}

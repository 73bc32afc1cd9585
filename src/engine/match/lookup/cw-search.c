/* Takes a chunk of cells through one table. Rows with the same number of * among their keys form
 * a tier. Tiers with fewer go first, and within a tier each finder is tried in order. A table
 * without keys is a single tier. */

#include "match/lookup/cw-search.h"

#include "match/lookup/cw-conflicts.h"
#include "match/lookup/cw-stage-states.h"

/* One finder, in one tier of one stage. */
typedef struct
{
  CwRecoderState *state;
  const CwStage *stage;
  CwStageState *own;
  guint first_shape, end_shape;
  guint f;
  const CwFinder *finder;

  gint32 rows[CW_PROBE_SIZE];
  CwText texts[CW_PROBE_SIZE];
  guint32 *strengths; /* (nullable) */
} Search;

static gconstpointer
get_union (Search *search, guint i, const gint32 *groups, guint n)
{
  GError *failure = NULL;
  CwUnions *unions = cw_stage_state_get_unions (search->own, search->stage->matcher);
  gconstpointer index =
      cw_unions_get_index (unions, groups, n, search->f, search->state->cancellable, &failure);
  if (failure != NULL)
    cw_chunk_fail (search->state, i, failure);
  return index;
}

/* The index of the tier's rows that fit record @i, for a finder that does not take groups.
 * Returns: (transfer none) (nullable) */
static gconstpointer
get_index (Search *search, guint i)
{
  const CwMatcher *matcher = search->stage->matcher;
  CwStageState *own = search->own;
  guint n = 0;
  if (matcher->groups == NULL)
    return matcher->indexes[search->f];

  for (guint shape = search->first_shape; shape < search->end_shape; shape++)
    if (cw_row_sets_get_index (matcher->sets, cw_stage_state_groups (own, shape)[i], search->f) !=
        NULL)
      own->united[n++] = cw_stage_state_groups (own, shape)[i];
  if (n < 2)
    return cw_row_sets_get_index (matcher->sets, n > 0 ? own->united[0] : CW_NONE, search->f);

  return get_union (search, i, own->united, n);
}

static inline CwFinding
start_finding (Search *search, guint first, guint n)
{
  const CwRecoderState *state = search->state;
  return (CwFinding){ n,
                      state->rules + first,
                      search->rows + first,
                      search->texts + first,
                      search->stage->first_rule,
                      state->recoding->more_hits,
                      state->recoding->arena,
                      state->cancellable,
                      NULL,
                      search->strengths != NULL ? search->strengths + first : NULL };
}

static void
find_cells (Search *search, gconstpointer index, guint first, const CwProbe *probe)
{
  CwFinding finding = start_finding (search, first, probe->n);
  search->finder->find (index, search->own->finder_states[search->f], probe, &finding);
  if (finding.error != NULL)
    cw_chunk_fail (search->state, first + finding.n, finding.error);
}

/* Asks a group's own index, for as many cells at once as fit it in a row. */
static void
find_by_set (Search *search, gboolean defaults)
{
  CwRecoderState *state = search->state;
  for (guint i = 0; i < state->n; i++)
    search->rows[i] = CW_NONE;
  for (guint first = 0, end; first < state->n; first = end)
    {
      gconstpointer index = state->rules[first] == CW_RULE_OTHER ? get_index (search, first) : NULL;
      end = first + 1;
      if (index == NULL)
        continue;
      while (end < state->n && cw_stage_state_same_groups (search->own, search->first_shape,
                                                           search->end_shape, first, end))
        end++;
      CwProbe slice = cw_probe_slice (&state->probe, first, end - first);
      if (defaults)
        search->finder->find_default (index, &slice, search->rows + first);
      else
        find_cells (search, index, first, &slice);
    }
}

/* Asks the tier's groups one at a time, and keeps the best of their winners. */
static void
find_by_single_sets (Search *search)
{
  const CwRules *rules = &search->stage->matcher->rules;
  guint32 strengths[CW_PROBE_SIZE], best[CW_PROBE_SIZE] = { 0 };
  Search single = *search;
  single.strengths = strengths;
  for (guint i = 0; i < search->state->n; i++)
    search->rows[i] = CW_NONE;

  for (; single.first_shape < search->end_shape; single.first_shape++)
    {
      single.end_shape = single.first_shape + 1;
      memset (strengths, 0, sizeof strengths);
      find_by_set (&single, FALSE);
      for (guint i = 0; i < search->state->n; i++)
        if (single.rows[i] != CW_NONE &&
            (strengths[i] > best[i] ||
             (strengths[i] == best[i] &&
              cw_rules_precedes (rules, single.rows[i], search->rows[i]))))
          {
            best[i] = strengths[i];
            search->rows[i] = single.rows[i];
            search->texts[i] = single.texts[i];
          }
    }
}

/* Asks the one index of all groups, once for each shape of the tier. */
static void
find_by_shape (Search *search)
{
  const CwMatcher *matcher = search->stage->matcher;
  gconstpointer index = matcher->indexes[search->f];
  CwProbe probe = search->state->probe;
  gint32 best[CW_PROBE_SIZE];

  probe.groups = cw_stage_state_groups (search->own, search->first_shape);
  find_cells (search, index, 0, &probe);
  for (guint shape = search->first_shape + 1; shape < search->end_shape; shape++)
    {
      memcpy (best, search->rows, sizeof best);
      probe.groups = cw_stage_state_groups (search->own, shape);
      find_cells (search, index, 0, &probe);
      for (guint i = 0; i < probe.n; i++)
        {
          gint32 row = search->rows[i];
          if (best[i] == CW_NONE || search->state->rules[i] != CW_RULE_OTHER)
            continue;
          int order =
              row != CW_NONE ? search->finder->compare (index, &probe, i, best[i], row) : -1;
          if (order < 0 || (order == 0 && cw_rules_precedes (&matcher->rules, best[i], row)))
            search->rows[i] = best[i];
        }
    }
}

static void
find (Search *search)
{
  const CwMatcher *matcher = search->stage->matcher;
  if (matcher->groups == NULL)
    find_cells (search, matcher->indexes[search->f], 0, &search->state->probe);
  else if (search->finder->compare != NULL)
    find_by_shape (search);
  else if (search->end_shape > search->first_shape + 1 && matcher->wins_alone[search->f])
    find_by_single_sets (search);
  else
    find_by_set (search, FALSE);
}

static void
start_search (Search *search, CwRecoderState *state, guint s)
{
  search->state = state;
  search->stage = &state->recoder->stages[s];
  search->own = &state->search->stages[s];
  search->first_shape = search->end_shape = 0;
  search->strengths = NULL;
  state->probe.days = state->read.days[s];
}

static gboolean
next_tier (Search *search)
{
  const CwGroups *groups = search->stage->matcher->groups;
  search->first_shape = search->end_shape++;
  if (search->first_shape == (groups != NULL ? groups->n_shapes : 1))
    return FALSE;
  while (groups != NULL && !groups->shapes[search->end_shape - 1].ends_tier)
    search->end_shape++;
  return TRUE;
}

/* Returns whether it has anything to find in this stage. */
static gboolean
choose_finder (Search *search, guint f)
{
  search->f = f;
  search->finder = search->state->recoder->kind->finders[f];
  return search->stage->matcher->has[f];
}

/* Undoes a loose match where a later tier or stage has a value that equals the cell. */
static void
yield_to_equals (Search *loose)
{
  CwRecoderState *state = loose->state;
  guint own = loose->stage - state->recoder->stages;
  for (guint s = own; s < state->recoder->n_stages; s++)
    {
      Search search;
      start_search (&search, state, s);
      search.end_shape = s == own ? loose->end_shape : 0;
      while (choose_finder (&search, 0) && next_tier (&search))
        {
          find (&search);
          for (guint i = 0; i < state->n; i++)
            if (state->rules[i] == CW_RULE_OTHER && search.rows[i] != CW_NONE)
              loose->rows[i] = CW_NONE;
        }
    }
  state->probe.days = state->read.days[own];
}

/* Returns whether it has added any to state->search->fits. */
static gboolean
add_fits (Search *search, gconstpointer index, guint i, const gint32 *group)
{
  CwRecoderState *state = search->state;
  CwProbe probe = cw_probe_slice (&state->probe, i, 1);
  CwFinding finding = start_finding (search, i, 1);
  guint before = state->search->fits->len;
  probe.groups = group;
  if (index != NULL && i < state->n)
    search->finder->list_fits (index, search->own->finder_states[search->f], &probe, &finding,
                               state->search->fits);
  if (finding.error != NULL)
    cw_chunk_fail (state, i, finding.error);
  return state->search->fits->len > before;
}

/* If rows of several groups fit, search again in an index of just those rows, since one may hide
 * another. */
static void
list_fits_of_single_sets (Search *search, guint i)
{
  GArray *fits = search->state->search->fits;
  guint n_groups = 0;
  for (guint shape = search->first_shape; shape < search->end_shape; shape++)
    n_groups +=
        add_fits (search,
                  cw_row_sets_get_index (search->stage->matcher->sets,
                                         cw_stage_state_groups (search->own, shape)[i], search->f),
                  i, NULL);
  if (n_groups < 2)
    return;

  guint n = fits->len;
  gint32 *rows =
      (gint32 *) g_array_set_size (search->state->search->fit_rows, n + CW_TEXT_SLACK)->data;
  for (guint k = 0; k < n; k++)
    rows[k] = ~g_array_index (fits, CwFit, k).row;
  g_array_set_size (fits, 0);
  add_fits (search, get_union (search, i, rows, n), i, NULL);
}

static void
list_fits_by_shape (Search *search, guint i)
{
  CwMatcher *matcher = search->stage->matcher;
  gconstpointer index = matcher->indexes[search->f];
  GArray *fits = search->state->search->fits;
  for (guint shape = search->first_shape; shape < search->end_shape; shape++)
    {
      guint before = fits->len;
      if (add_fits (search, index, i, cw_stage_state_groups (search->own, shape) + i) &&
          search->finder->compare (index, &search->state->probe, i, search->rows[i],
                                   g_array_index (fits, CwFit, before).row) < 0)
        g_array_set_size (fits, before);
    }
  g_array_sort_with_data (fits, cw_rules_compare_rows, &matcher->rules);
}

/* Leaves in state->search->fits the rows of the tier that fit cell @i as well as its winner does.
 */
static void
list_fits (Search *search, guint i)
{
  const CwMatcher *matcher = search->stage->matcher;
  g_array_set_size (search->state->search->fits, 0);
  if (matcher->groups != NULL && search->finder->compare != NULL)
    list_fits_by_shape (search, i);
  else if (matcher->wins_alone[search->f])
    list_fits_of_single_sets (search, i);
  else
    add_fits (search, get_index (search, i), i, NULL);
}

static void
trace (const Search *search, gint32 row)
{
  CwRecoderState *state = search->state;
  state->trace->rules[state->trace->n] = search->stage->first_rule + row;
  state->trace->ways[state->trace->n++] =
      search->finder->explain (&search->stage->matcher->rules, row, &state->probe);
}

static void
weigh_conflicts (Search *search)
{
  CwRecoderState *state = search->state;
  const CwRules *rules = &search->stage->matcher->rules;
  gboolean conflicts_are_known =
      search->finder->compare != NULL && search->end_shape == search->first_shape + 1;
  if (conflicts_are_known && rules->shares_value == NULL)
    return;

  for (guint i = 0; i < state->n; i++)
    {
      gint32 row = search->rows[i];
      if (state->rules[i] != CW_RULE_OTHER || row == CW_NONE ||
          (conflicts_are_known && !rules->shares_value[row]))
        continue;
      list_fits (search, i);
      if (i >= state->n)
        return;
      if (!search->finder->is_loose)
        cw_conflicts_settle (state, search->stage, i, row, state->search->fits);
      else if (cw_conflicts_differ_loosely (state, search->stage, i, row, state->search->fits))
        search->rows[i] = CW_NONE;
      if (state->trace != NULL && state->rules[i] >= 0)
        trace (search, row);
    }
}

/* Returns: (transfer none): what each row of @set makes of cell @i, as in CwFinding */
static const CwText *
expand_parts (Search *search, guint i, const CwShareSet *set)
{
  CwRecoderState *state = search->state;
  const GArray *fits = state->search->fits;
  gsize size = set->n * sizeof (CwText);
  CwText *values = memset (cw_arena_alloc (state->recoding->arena, size), 0, size);
  GError *failure = NULL;
  list_fits (search, i);
  for (guint f = 0, k = 0; f < fits->len && k < set->n && failure == NULL; f++)
    {
      const CwFit *fit = &g_array_index (fits, CwFit, f);
      if (fit->row != set->rows[k])
        continue;
      values[k++] = fit->text;
      if (state->recoder->checks_results && fit->text.data != NULL)
        cw_recoder_check_result (state->recoder, search->stage->first_rule + fit->row, fit->text,
                                 &failure);
    }
  if (failure != NULL)
    cw_chunk_fail (state, i, failure);
  return values;
}

/* Puts the row that the shares choose in place of each winner. */
static void
apply_shares (Search *search, gboolean has_texts)
{
  CwRecoderState *state = search->state;
  const CwRules *rules = &search->stage->matcher->rules;
  for (guint i = 0; i < state->n; i++)
    {
      const CwShareSet *set = state->rules[i] == CW_RULE_OTHER && search->rows[i] != CW_NONE
                                  ? rules->shares->of_row[search->rows[i]]
                                  : NULL;
      if (set == NULL)
        continue;
      if (set->weights == NULL)
        {
          cw_chunk_fail (state, i, cw_share_set_refuse (set, rules));
          return;
        }
      CwSplit split = { set, search->stage->first_rule,
                        has_texts ? expand_parts (search, i, set) : NULL };
      search->rows[i] = set->rows[set->taken];
      if (has_texts)
        search->texts[i] = split.values[set->taken];
      if (state->recoding->splits != NULL)
        state->recoding->splits[state->first + i] = split;
    }
}

/* Gives the cells that have no rule yet their rows, without a branch on which those are. */
static void
take_rows (Search *search, gboolean has_texts)
{
  if (search->stage->matcher->rules.shares != NULL)
    apply_shares (search, has_texts);

  CwRecoderState *state = search->state;
  const CwStage *stage = search->stage;
  const gint32 *rows = search->rows;
  gint32 *rules = state->rules;
  CwText *results = state->results;
  guint8 matched[CW_PROBE_SIZE];
  guint n = 0;

  for (guint i = 0, end = state->n; i < end; i++)
    {
      matched[n] = i;
      n += (rules[i] == CW_RULE_OTHER) & (rows[i] != CW_NONE);
    }
  for (guint k = 0; k < n; k++)
    rules[matched[k]] = stage->first_rule + rows[matched[k]];
  for (guint k = 0; stage->new_values != NULL && k < n; k++)
    {
      CwText value = cw_column_get (stage->new_values, rows[matched[k]]);
      __builtin_prefetch (value.data);
      results[matched[k]] = value;
    }
  for (guint k = 0; has_texts && k < n; k++)
    if (search->texts[matched[k]].data != NULL)
      results[matched[k]] = search->texts[matched[k]];
  if (state->trace != NULL && n > 0)
    trace (search, rows[0]);
}

static gboolean
has_unmatched (const CwRecoderState *state)
{
  guint i = 0;
  while (i < state->n && state->rules[i] != CW_RULE_OTHER)
    i++;
  return i < state->n;
}

static void
search_tier (Search *search)
{
  const CwMatcher *matcher = search->stage->matcher;
  for (guint f = 0; f < CW_MAX_FINDERS; f++)
    {
      if (!choose_finder (search, f) || !has_unmatched (search->state))
        continue;
      const CwFinder *finder = search->finder;
      find (search);
      if (finder->is_loose)
        yield_to_equals (search);
      if (finder->list_fits != NULL &&
          (finder->is_loose || matcher->rules.several != CW_SEVERAL_FIRST))
        weigh_conflicts (search);
      if (finder->find_default != NULL && matcher->groups == NULL)
        finder->find_default (matcher->indexes[f], &search->state->probe, search->rows);
      take_rows (search, finder->makes_text);
    }
}

static gboolean
fits_no_keys (const CwMatcher *matcher, const CwStageState *own)
{
  for (guint shape = 0; shape < matcher->groups->n_shapes; shape++)
    if (cw_stage_state_groups (own, shape)[0] != CW_NONE)
      return FALSE;
  return TRUE;
}

void
cw_search_stage (CwRecoderState *state, guint s)
{
  Search search;
  for (start_search (&search, state, s); next_tier (&search);)
    search_tier (&search);
  if (search.stage->matcher->groups == NULL)
    return;

  /* Default rows wait until every tier has failed. */
  for (start_search (&search, state, s); next_tier (&search);)
    for (guint f = 0; f < CW_MAX_FINDERS; f++)
      if (choose_finder (&search, f) && search.finder->find_default != NULL)
        {
          find_by_set (&search, TRUE);
          take_rows (&search, FALSE);
        }
  if (state->trace != NULL && s + 1 == state->recoder->n_stages)
    state->trace->fits_no_keys = fits_no_keys (search.stage->matcher, search.own);
}

void
cw_search_parts (CwRecoderState *state)
{
  const CwRecoder *recoder = state->recoder;
  Search search;
  start_search (&search, state, 0);
  choose_finder (&search, 0);

  for (guint first = 0, end; first < state->n; first = end)
    {
      end = cw_stage_states_list_dictionaries (state, first);
      CwProbe slice = cw_probe_slice (&state->probe, first, end - first);
      CwFinding finding = start_finding (&search, first, end - first);
      finding.rows = state->rules + first;
      finding.texts = state->results + first;
      if (state->search->dictionaries->len > 0)
        search.finder->rewrite ((const CwDictionary *) state->search->dictionaries->data,
                                state->search->dictionaries->len, search.own->finder_states[0],
                                recoder->replace_with, &slice, &finding);
      if (finding.error != NULL)
        cw_chunk_fail (state, first + finding.n, finding.error);
    }
  if (state->trace != NULL && state->rules[0] >= 0)
    {
      search.stage = cw_recoder_get_stage (recoder, state->rules[0]);
      trace (&search, state->rules[0] - search.stage->first_rule);
    }
}

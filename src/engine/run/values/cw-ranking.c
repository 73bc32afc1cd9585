#include "run/values/cw-ranking.h"

/* The odds of spellings are honest as they stand where this share of the values has a row. */
#define FITTED_SHARE 0.65F

/* A few values tell little, so that many more are taken to be like those. */
#define ASSUMED_VALUES 10
#define N_ROUNDS 30

/* The user's rule for the same letters outweighs any spelling, by this much. */
#define REPEAT_WEIGHT 4

/* Where choices seldom repeat, a weaker vote would only push out a row that is spelt alike. */
#define LEAST_VOTE_SCORE 0.2F

/* However alike, texts that do not say the same words are often enough different things. */
#define UNSURE_DOUBT 0.05F

/* Examples that all agree may still be of another kind than the value. */
#define VOTE_DOUBT 0.2F

#define LEAST_POSSIBLE_SCORE 0.02F
#define LEAST_LIKELY_SCORE 0.5F
#define LEAST_LEAD 3
#define LEAST_SURE_SCORE 0.9F
#define HIGHEST_SCORE 0.999F

typedef struct
{
  CwCandidate candidate; /* its score is still odds */
  gboolean like_best;
} Entry;

typedef struct
{
  const CwEvidence *evidence;
  gboolean has_refusals;
  guint n;
  Entry entries[CW_MAX_LOOKALIKES + CW_MAX_VOTES];
  float odds; /* of all, and of none being right */
} Ranking;

/* The share of the values that have a row is the mean of their chances, and those depend on it. So
 * each is worked out from the other in turn. */
float
cw_estimate_scale (const float *odds, guint n)
{
  float scale = 1, fitted = FITTED_SHARE;
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      double sum = ASSUMED_VALUES * fitted;
      for (guint i = 0; i < n; i++)
        sum += 1 - 1 / (1 + scale * odds[i]);
      float share = (float) (sum / (n + ASSUMED_VALUES));
      scale = MIN (share / (1 - share) * (1 - fitted) / fitted, 1);
    }
  return scale;
}

/* A row stays refused under each of its values. */
static gboolean
is_refused (const Ranking *ranking, const CwCandidate *candidate)
{
  const CwValueList *list = ranking->evidence->list;
  const CwRuleTable *rules = ranking->evidence->rules;
  CwText value = list->values[ranking->evidence->value].value;
  if (!ranking->has_refusals)
    return FALSE;
  if (candidate->row < 0)
    return cw_value_list_is_refused (list, value, candidate->text);
  for (guint column = 0; column < rules->table->schema->n_columns; column++)
    if (rules->usages[column] == CW_USAGE_VALUE &&
        cw_value_list_is_refused (list, value, cw_table_get (rules->table, candidate->row, column)))
      return TRUE;
  return FALSE;
}

static gboolean
is_first_sure (const Ranking *ranking)
{
  const CwLookalikes *found = ranking->evidence->lookalikes;
  return found->sure && ranking->entries[0].candidate.row == (gint32) found->rows[0].row;
}

static void
add_lookalikes (Ranking *ranking)
{
  const CwEvidence *evidence = ranking->evidence;
  const CwLookalikes *found = evidence->lookalikes;
  float kept = 0;
  for (const CwLookalike *row = found->rows; row < found->rows + found->n; row++)
    {
      CwCandidate candidate = { cw_table_get (evidence->rules->table, row->row, row->value_column),
                                (gint32) row->row, evidence->scale * row->odds, row->reason,
                                row->column };
      if (is_refused (ranking, &candidate))
        continue;
      ranking->entries[ranking->n++] = (Entry){ candidate, row->like_best };
      kept += candidate.score;
    }

  /* What the user has refused no longer counts against the rest. */
  ranking->odds += ranking->n < found->n ? kept : evidence->scale * found->odds;
  if (ranking->n > 0 && !is_first_sure (ranking))
    ranking->odds += ranking->entries[0].candidate.score * (found->doubtful ? 1 : UNSURE_DOUBT);
}

/* Whether @candidate is @row, or the new value that it gives. */
static gboolean
is_in_row (const CwRuleTable *rules, gint32 row, const CwCandidate *candidate)
{
  if (candidate->row >= 0)
    return candidate->row == row;
  int results = cw_rule_table_find_usage (rules, CW_USAGE_REPLACE);
  return results >= 0 && cw_text_equal (cw_table_get (rules->table, row, results), candidate->text);
}

static void
add_vote (Ranking *ranking, const CwVote *vote, float odds)
{
  const CwEvidence *evidence = ranking->evidence;
  CwCandidate candidate = { vote->chosen->text, -1, odds, vote->reason, vote->example };
  CwNamePlace place;
  if (vote->chosen->name != CW_NO_NUMBER)
    {
      if (!cw_fitting_names_locate (evidence->fitting, vote->chosen->name, &place))
        return;
      candidate.row = (gint32) place.row;
      candidate.text = cw_table_get (evidence->rules->table, place.row, place.value_column);
    }
  for (guint i = 0; i < ranking->n; i++)
    {
      CwCandidate *listed = &ranking->entries[i].candidate;
      if (listed->row < 0 || !is_in_row (evidence->rules, listed->row, &candidate))
        continue;
      if (odds > listed->score &&
          (listed->reason < CW_REASON_SHORTENING || listed->reason == CW_REASON_COLUMN))
        listed->reason = candidate.reason, listed->source = candidate.source;
      listed->score += odds;
      return;
    }
  if (!is_refused (ranking, &candidate))
    ranking->entries[ranking->n++] = (Entry){ candidate };
}

static void
add_votes (Ranking *ranking)
{
  const CwVotes *votes = ranking->evidence->votes;
  float repeat = votes->repeated != NULL ? REPEAT_WEIGHT * ranking->odds : 0;
  ranking->odds += (1 + VOTE_DOUBT) * votes->odds + repeat;
  float least = ranking->n > 0 ? LEAST_VOTE_SCORE * (1 - votes->repeating) * ranking->odds : 0;
  for (const CwVote *vote = votes->votes; vote < votes->votes + votes->n; vote++)
    {
      float odds = vote->odds + (vote->chosen == votes->repeated ? repeat : 0);
      if (odds >= least)
        add_vote (ranking, vote, odds);
    }
}

static CwConfidence
judge (const Ranking *ranking, float best_score, float next_score)
{
  if (is_first_sure (ranking) && best_score >= LEAST_SURE_SCORE)
    return CW_CONFIDENCE_SURE;
  if (best_score >= LEAST_LIKELY_SCORE && best_score >= LEAST_LEAD * next_score)
    return CW_CONFIDENCE_LIKELY;
  return best_score >= LEAST_POSSIBLE_SCORE ? CW_CONFIDENCE_POSSIBLE : CW_CONFIDENCE_NONE;
}

void
cw_rank_candidates (const CwEvidence *evidence, CwSuggestion *suggestion)
{
  Ranking ranking;
  ranking.evidence = evidence;
  ranking.has_refusals =
      cw_value_list_has_refusals (evidence->list, evidence->list->values[evidence->value].value);
  ranking.n = 0;
  ranking.odds = 1;
  add_lookalikes (&ranking);
  add_votes (&ranking);

  float next_score = 0;
  for (suggestion->n = 0; suggestion->n < MIN (ranking.n, CW_MAX_CANDIDATES); suggestion->n++)
    {
      Entry *first = &ranking.entries[suggestion->n], *best = first;
      for (Entry *entry = first; entry < ranking.entries + ranking.n; entry++)
        best = entry->candidate.score > best->candidate.score ? entry : best;
      Entry taken = *best;
      memmove (first + 1, first, (best - first) * sizeof (Entry));
      *first = taken;
      taken.candidate.score = MIN (taken.candidate.score / ranking.odds, HIGHEST_SCORE);
      suggestion->candidates[suggestion->n] = taken.candidate;
      if (suggestion->n > 0 && !taken.like_best)
        next_score = MAX (next_score, taken.candidate.score);
    }
  suggestion->confidence = ranking.n > 0
                               ? judge (&ranking, suggestion->candidates[0].score, next_score)
                               : CW_CONFIDENCE_NONE;
}

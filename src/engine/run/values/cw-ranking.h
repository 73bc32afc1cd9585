#pragma once

#include "run/values/cw-suggestions.h"

/* What is known of one unmatched value of a list. */
typedef struct
{
  const CwValueList *list;
  guint value;
  const CwLookalikes *lookalikes;
  float scale; /* for their odds: see cw_estimate_scale() */
  const CwVotes *votes;

  /* (nullable) without a table */
  const CwRuleTable *rules;
  const CwFittingNames *fitting; /* needed only for votes */
} CwEvidence;

/* The lookalikes' odds hold for a table that has a row for most values. This returns the factor
 * that they need for the table at hand, from the @odds of @n values. */
float cw_estimate_scale (const float *odds, guint n);

/* Weighs spelling and examples together, and leaves out what the user has refused. */
void cw_rank_candidates (const CwEvidence *evidence, CwSuggestion *suggestion);

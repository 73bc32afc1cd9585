#pragma once

#include "run/values/cw-decisions.h"
#include "run/values/cw-suggestions.h"
#include "run/values/cw-trial.h"

typedef struct
{
  guint value; /* of the list */
  CwConfidence confidence;
  const CwCandidate *candidate;
  CwText result;    /* what the value would become */
  gboolean matches; /* FALSE where the table has no result under the value's keys or date */

  /* A rule knows no keys, and ignores what the field does. So it may decide other values too. */
  guint n_others;
  guint other;       /* the first of them that is suggested something else, or else the first */
  gboolean disputed; /* one is suggested something else; the item is then never sure */
  guint64 count;     /* of them all, and of the value */
} CwProposal;

/* The best candidate for each rule that could be made, with the result that it would give, for
 * accepting many at once. */
typedef struct
{
  CwValueList *list;
  CwSuggestions *suggestions;
  GArray *items; /* (element-type CwProposal): the sure ones first, then by score */

  /*< private >*/
  CwTrial *table; /* (nullable): holds the results */
} CwProposals;

static inline CwVerdict
cw_candidate_get_verdict (const CwCandidate *candidate)
{
  return candidate->row >= 0 ? CW_VERDICT_SAME_AS : CW_VERDICT_REPLACE;
}

/* Whether @value has a suggestion whose rule would change no cell that is matched now. */
gboolean cw_proposals_include (const CwSuggestions *suggestions, const CwValueList *list,
                               guint value);

/* @options are those of the list's field. Once cancelled, it leaves values out. */
CwProposals *cw_proposals_new (CwValueList *list, CwSuggestions *suggestions,
                               const CwFieldOptions *options, GCancellable *cancellable);
void cw_proposals_free (CwProposals *proposals);

/* Returns: (transfer full): the decisions that accept the items whose byte in @ticks is set */
CwDecisions *cw_proposals_decide (const CwProposals *proposals, const guint8 *ticks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwProposals, cw_proposals_free)

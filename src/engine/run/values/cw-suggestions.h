#pragma once

#include "run/values/cw-value-list.h"
#include "suggest/cw-examples.h"
#include "suggest/cw-suggester.h"

/* How far the best candidate can be trusted. */
typedef enum
{
  CW_CONFIDENCE_NONE, /* there is none, or it is a mere guess */
  CW_CONFIDENCE_POSSIBLE,
  CW_CONFIDENCE_LIKELY, /* it stands well clear of the others */
  CW_CONFIDENCE_SURE,   /* it can be accepted unread */
} CwConfidence;

typedef struct
{
  guint n;
  CwConfidence confidence;
  CwCandidate candidates[CW_MAX_CANDIDATES]; /* the best first */
} CwSuggestion;

/* The candidates for a list's unmatched values, by their spelling and by the user's rules.
 * Immutable and shared. */
typedef struct
{
  CwSuggester *suggester; /* (nullable): NULL for a field without a table */

  /*< private >*/
  CwFieldCounts *counts;
  CwValueNames *values;
  CwExamples *examples;
  GArray *lookalikes; /* (element-type CwLookalikes): by counted row, like the rest */
  guint8 *searched;
  GBytes *odds; /* (nullable): the floats that the scale was estimated from */
  float scale;
  CwSuggestion *by_row;
} CwSuggestions;

/* Whether the field matches whole values, against a table or as text. */
gboolean cw_suggestions_suit (const CwValueList *list);

/* Ranks afresh, from the list's rules and refusals. The search of the table, which takes longest,
 * is not repeated where the (nullable) @earlier ones have it. Fails only when cancelled. */
CwSuggestions *cw_suggestions_new (const CwValueList *list, CwSuggestions *earlier,
                                   CwMonitor *monitor, GError **error);
CwSuggestions *cw_suggestions_ref (CwSuggestions *suggestions);
void cw_suggestions_unref (CwSuggestions *suggestions);

/* Whether (nullable) @suggestions are of the values and the table of @list. Its rules may differ.
 */
gboolean cw_suggestions_are_for (const CwSuggestions *suggestions, const CwValueList *list);

/* @suggestions is (nullable), and else for @list.
 * Returns: (transfer none) (nullable): NULL where the value is matched, or has no candidate */
const CwSuggestion *cw_suggestions_get (const CwSuggestions *suggestions, const CwValueList *list,
                                        guint value);

/* Never sure where accepting the candidate would change a cell that is matched. */
CwConfidence cw_suggestions_get_confidence (const CwSuggestions *suggestions,
                                            const CwValueList *list, guint value);

/* Returns: (transfer full): why @candidate is offered, in a few words */
char *cw_suggestions_explain (const CwSuggestions *suggestions, const CwCandidate *candidate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSuggestions, cw_suggestions_unref)

#pragma once

#include "run/values/cw-value-list.h"
#include "suggest/cw-suggester.h"

/* The candidates for a list's unmatched values. They outlast edits of the manual rules, so that a
 * value is asked about once. Immutable and shared. */
typedef struct
{
  CwSuggester *suggester;

  /*< private >*/
  CwFieldCounts *counts;
  CwSuggestion *by_row;
  guint8 *asked;
} CwSuggestions;

/* Whether the field has a table to suggest from. */
gboolean cw_suggestions_suit (const CwValueList *list);

/* Takes what still holds from the (nullable) @earlier ones. Fails only when cancelled. */
CwSuggestions *cw_suggestions_new (const CwValueList *list, CwSuggestions *earlier,
                                   CwMonitor *monitor, GError **error);
CwSuggestions *cw_suggestions_ref (CwSuggestions *suggestions);
void cw_suggestions_unref (CwSuggestions *suggestions);

/* Whether (nullable) @suggestions are of the values and the table of @list. */
gboolean cw_suggestions_are_for (const CwSuggestions *suggestions, const CwValueList *list);

/* @suggestions is (nullable), and else for @list.
 * Returns: (transfer none) (nullable): NULL where the value is matched, or has no candidate */
const CwSuggestion *cw_suggestions_get (const CwSuggestions *suggestions, const CwValueList *list,
                                        guint value);

/* The same, but NULL too where even the best candidate is a mere guess. */
const CwSuggestion *cw_suggestions_get_likely (const CwSuggestions *suggestions,
                                               const CwValueList *list, guint value);

/* Whether the best candidate is sure, and accepting it would change no matched cell. */
gboolean cw_suggestions_is_sure (const CwSuggestions *suggestions, const CwValueList *list,
                                 guint value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSuggestions, cw_suggestions_unref)

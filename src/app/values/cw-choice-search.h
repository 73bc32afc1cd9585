#pragma once

#include "values/cw-choices.h"
#include "values/cw-pick-list.h"

/* Both list the rows of the field's table or, where @suggester is NULL, the new values in use. They
 * stop at a few screens of them. @keys, which rows must fit, are (nullable). */

/* Adds the first ones that @choices lacks. It is quick. */
void cw_choices_add_first (GArray *choices, const CwValueList *list, const CwSuggester *suggester,
                           const CwText *keys);

/* For a worker. Those that hold @text, ignoring case and accents, the best first, and the text
 * itself. @best is the one for Enter to take, or CW_NO_POSITION where the user must pick.
 * Returns: (transfer full) (element-type CwChoice) */
GArray *cw_choices_search (const CwValueList *list, const CwSuggester *suggester,
                           const CwText *keys, const char *text, guint *best,
                           GCancellable *cancellable);

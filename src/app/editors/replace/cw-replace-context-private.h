#pragma once

#include "editors/replace/cw-replace-context.h"

/* Sorts the selected names into the context's members, all but its field.
 * Returns: (transfer none) (nullable): the field of the first name */
CwField *cw_replace_context_find_selection (CwReplaceContext *self);

/* After an edit of the field on show. */
void cw_replace_context_join (CwReplaceContext *self);

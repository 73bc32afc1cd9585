#pragma once

#include "editors/replace/cw-replace-context.h"

/* Where the table of the port @number looks like one of conditions, and is not used as such.
 * Returns: (transfer full) (nullable): a note, with the fix that makes it one */
GError *cw_conditions_offer_new (CwReplaceContext *context, guint number);

/* Returns: (nullable): if @note is such a one, the name of the field that gets the table */
const char *cw_conditions_offer_get_target (const GError *note);

#pragma once

#include "editors/replace/cw-replace-context.h"

/* What the selected field's split does unasked: it uses equal shares, or repeats an amount whole.
 * Returns: (transfer full) (nullable): a note, with a fix for the latter */
GError *cw_split_offer_new (CwReplaceContext *context);

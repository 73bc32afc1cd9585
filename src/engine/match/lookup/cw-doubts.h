#pragma once

#include "match/cw-matcher.h"

/* Fails for the first rule that can hardly mean what it says, unless the field of @options takes
 * its rules literally. */
gboolean cw_matcher_check_doubts (const CwMatcher *matcher, const CwFieldOptions *options,
                                  GError **error);

/* Adds the way out of such an @error, as a sentence and as a fix. */
void cw_error_offer_literal (GError *error);

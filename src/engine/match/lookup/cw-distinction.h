#pragma once

#include "match/cw-matcher.h"

/* Where a table repeats its values with different results: looks for a column that tells those rows
 * apart, and so should be a key or the field's name for data with the columns of @data.
 * Returns: CW_USAGE_KEY or CW_USAGE_FIELD, with its number in @column, or else CW_USAGE_NONE */
CwUsage cw_matcher_find_distinction (CwMatcher *matcher, const CwSchema *data, guint *column);

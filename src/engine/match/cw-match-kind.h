#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"
#include "table/cw-text-key.h"
#include "table/cw-value.h"

/* What differs between the kinds of match, for those who set a field up. */

/* Whether @match reads columns of @usage in a field of @type. */
gboolean cw_match_has_usage (CwMatch match, CwValueType type, CwUsage usage);

/* Whether the field's @key has an effect with the match of @options in a field of @type. TRUE for
 * a key that does not depend on the match. */
gboolean cw_match_has_setting (const CwFieldOptions *options, CwValueType type, const char *key);

/* Whether the field makes a column of its own name where the data has none. */
static inline gboolean
cw_field_may_be_new (const CwFieldOptions *options)
{
  return options->match == CW_MATCH_CONDITIONS && options->output == CW_OUTPUT_ADD;
}

/* Whether "several" applies, and is largest or split. */
gboolean cw_match_takes_shares (const CwFieldOptions *options, CwValueType type);

/* Whether a rule replaces a part of the cell, and leaves the rest to other rules. */
gboolean cw_match_replaces_parts (CwMatch match);

/* How far a value reaches: 0 where the field has no precision, and below 0 where that is no number.
 */
CwValue cw_match_get_precision (const CwFieldOptions *options, CwValueType type);

/* When a field takes two texts for the same, at its loosest. */
CwSameness cw_match_get_sameness (const CwFieldOptions *options, CwValueType type);

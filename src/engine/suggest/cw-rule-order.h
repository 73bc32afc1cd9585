#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* The manual @rules of a field of @type, sorted by value (by low bound, for ranges). Equal rules
 * keep their order, and so do patterns and wildcards, which come last.
 * Returns: (transfer full) */
CwTable *cw_manual_rules_sort (const CwTable *rules, const CwFieldOptions *options,
                               CwValueType type, gboolean descending);

/* Whether cw_manual_rules_sort() can change a result: it swaps two rules that can claim the same
 * text. */
gboolean cw_manual_rules_sort_changes_results (const CwTable *rules, const CwFieldOptions *options,
                                               CwValueType type, gboolean descending);

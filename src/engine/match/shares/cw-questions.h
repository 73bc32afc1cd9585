#pragma once

#include "match/cw-rules.h"

/* Finds the rows that ask exactly the same: the same value, keyword, pattern, bounds or tests, with
 * the same keys and dates. A row that gives another spelling is left out.
 * Returns: (transfer full) (nullable) (element-type CwClaim): in the order they are tried, each row
 * with the number of its question, of which there are @n. NULL when cancelled. */
GArray *cw_rules_list_questions (const CwRules *rules, guint *n, GCancellable *cancellable,
                                 GError **error);

/* Sets is_choice in the notes to which it applies. */
void cw_rules_mark_choices (CwRules *rules);

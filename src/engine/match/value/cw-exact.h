#pragma once

#include "match/cw-registry.h"

/* The value cells of a table: found by equality or, with a precision, by nearness. */
extern const CwFinder cw_exact_finder;

/* The same, without their accents or punctuation. */
extern const CwFinder cw_loose_finder;

/* Returns: (transfer full): as CwFinder's explain */
char *cw_exact_explain (const CwRules *rules, guint row, const CwProbe *probe);
char *cw_loose_explain (const CwRules *rules, guint row, const CwProbe *probe);

#pragma once

#include "match/cw-registry.h"

/* Ranges, wildcards and default rows. */
extern const CwMatchKind cw_range_match;

/* Returns: (transfer full): as CwFinder's explain */
char *cw_range_explain (const CwRules *rules, guint row, const CwProbe *probe);

#pragma once

#include "match/cw-registry.h"

/* Terms, each replaced where it stands in the cell. */
extern const CwMatchKind cw_words_match;

/* Returns: (transfer full): the @n values of @row, for a message */
char *cw_words_show_terms (const CwRules *rules, guint row, guint *n);

#pragma once

#include "match/cw-registry.h"

/* Returns: (transfer full): the @n values of @row, for a message */
char *cw_words_show_terms (const CwRules *rules, guint row, guint *n);

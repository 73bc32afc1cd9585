#pragma once

#include "table/cw-text.h"

/* The structure of a @pattern that GRegex has accepted tells where it cannot match. Only the common
 * part of the syntax is understood. */

typedef struct
{
  GString *text;
  gboolean at_start;
} CwNeed;

/* Literal texts of which every match holds at least one, in some case.
 * Returns: (transfer full) (element-type CwNeed): empty where there are none */
GArray *cw_outline_list_needs (const char *pattern);

/* Whether all its syntax is understood. @starts_with_any_text is then whether it starts with .* or
 * the like, so that a match could always start earlier in its line. */
gboolean cw_outline_is_understood (const char *pattern, gboolean *starts_with_any_text);

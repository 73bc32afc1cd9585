#pragma once

#include "table/cw-text.h"

/* The structure of a regular expression that GRegex has accepted, which tells where it cannot
 * match. Only the common part of the syntax is understood. */
typedef struct
{
  GArray *items; /* the whole pattern as one group */
} CwOutline;

/* Returns FALSE for syntax that it does not understand. */
gboolean cw_outline_parse (CwOutline *outline, const char *pattern);
void cw_outline_clear (CwOutline *outline);

typedef struct
{
  GString *text;
  gboolean at_start;
} CwNeed;

/* Literal texts of which every match holds at least one, in some case.
 * Returns: (transfer full) (element-type CwNeed): empty where there are none */
GArray *cw_outline_list_needs (const CwOutline *outline);

/* Whether it starts with .* or the like, so that a match could always start earlier in its line. */
gboolean cw_outline_starts_with_any_text (const CwOutline *outline);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwOutline, cw_outline_clear)

#pragma once

#include <glib.h>

/* The keys footer_starts and under_header_starts. Their text is looked for, in any case, at the
 * start of a line's first filled cell and of its first cell with words. */

typedef enum
{
  CW_START_DIFFERS,
  CW_START_GOES_ON, /* "Total Energies" for "Total": the line may still be a record */
  CW_START_FITS,    /* no other words follow, or the text ends in "*" */
} CwStartMatch;

CwStartMatch cw_line_match_start (const char *const *cells, const char *starts);

/* Whether the (nullable) @starts ends in "*", and so asks for no questions. */
static inline gboolean
cw_line_start_is_trusted (const char *starts)
{
  return starts != NULL && g_str_has_suffix (starts, "*");
}

/* The part of the line's start that is likely to stay from file to file.
 * Returns: (transfer full) (nullable): NULL for a line without words */
char *cw_line_propose_start (const char *const *cells);

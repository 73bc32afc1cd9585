#pragma once

#include <glib.h>

typedef enum
{
  CW_EXIT_DONE,
  CW_EXIT_AT_FAULT,
  CW_EXIT_USAGE,
} CwExit;

/* Both print to standard error, with @quiet only what stops a run, and return what that calls for.
 */
CwExit cw_print_problem (const GError *problem, gboolean quiet);
CwExit cw_print_problems (GPtrArray *problems, gboolean quiet);

#include "config.h"

#include "cw-messages.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "cw-error.h"

/* Messages stay UTF-8 in any locale: under cron, g_printerr() would turn users' text into "?". */
static void
print_message (const GError *problem, const char *message)
{
  const char *format = cw_error_stops_run (problem)        ? _ ("Error: %s")
                       : problem->code == CW_ERROR_WARNING ? _ ("Warning: %s")
                                                           : _ ("Note: %s");
  g_autofree char *line = g_strdup_printf (format, message);
  fprintf (stderr, "%s\n", line);
}

CwExit
cw_print_problem (const GError *problem, gboolean quiet)
{
  g_autofree char *message = cw_error_describe (problem);
  if (!quiet || cw_error_stops_run (problem))
    print_message (problem, message);
  return cw_error_stops_run (problem) ? CW_EXIT_AT_FAULT : CW_EXIT_DONE;
}

CwExit
cw_print_problems (GPtrArray *problems, gboolean quiet)
{
  CwExit status = CW_EXIT_DONE;
  for (guint i = 0; i < problems->len; i++)
    status |= cw_print_problem (problems->pdata[i], quiet);
  return status;
}

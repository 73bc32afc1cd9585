#include "config.h"

#include "cw-messages.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "cw-error.h"

/* Messages stay UTF-8 in any locale: under cron, g_printerr() would turn users' text into "?". */
CwExit
cw_print_problem (const GError *problem, gboolean quiet)
{
  gboolean stops = cw_error_stops_run (problem);
  g_autofree char *message = cw_error_describe (problem);
  g_autofree char *line = g_strdup_printf (stops                               ? _ ("Error: %s")
                                           : problem->code == CW_ERROR_WARNING ? _ ("Warning: %s")
                                                                               : _ ("Note: %s"),
                                           message);
  if (stops || !quiet)
    fprintf (stderr, "%s\n", line);
  return stops ? CW_EXIT_AT_FAULT : CW_EXIT_DONE;
}

CwExit
cw_print_problems (GPtrArray *problems, gboolean quiet)
{
  CwExit status = CW_EXIT_DONE;
  for (guint i = 0; i < problems->len; i++)
    status |= cw_print_problem (problems->pdata[i], quiet);
  return status;
}

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-wording.h"

char *
cw_count_dup_text (guint64 n)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, n);
}

char *
cw_problem_dup_text (const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  g_autofree char *text = NULL;

  if (place != NULL && place->field != NULL && place->line == 0)
    text = g_strdup_printf (_ ("Field “%s”: %s"), place->field, problem->message);
  return g_utf8_make_valid (text != NULL ? text : problem->message, -1);
}

CwNode *
cw_problem_find_node (const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);

  return place != NULL ? cw_project_find_node (project, place->node) : NULL;
}

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "document/cw-wording.h"
#include "plan/cw-fixes.h"

char *
cw_count_dup_text (guint64 n)
{
  return cw_counts_printf ("%'" G_GUINT64_FORMAT, n);
}

char *
cw_problem_dup_text (const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  g_autofree char *text = NULL;

  /* A message about a cell names its column already. */
  if (place != NULL && place->field != NULL && place->row == 0)
    text = g_strdup_printf (_ ("Field “%s”: %s"), place->field, problem->message);
  return g_utf8_make_valid (text != NULL ? text : problem->message, -1);
}

gboolean
cw_problem_has_fixes (const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);

  return place != NULL && place->n_fixes > 0;
}

CwNode *
cw_problem_find_node (const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);

  return place != NULL ? cw_project_find_node (project, place->node) : NULL;
}

static gboolean
has_key (GType type, const char *key)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (type);

  return g_object_class_find_property (G_OBJECT_CLASS (class), key) != NULL;
}

CwNode *
cw_problem_find_other_node (const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);
  CwNode *node = cw_problem_find_node (problem, project);

  if (node == NULL || place->setting == NULL || has_key (G_OBJECT_TYPE (node), place->setting) ||
      has_key (CW_TYPE_FIELD, place->setting) || !has_key (CW_TYPE_READ_NODE, place->setting))
    return NULL;
  return cw_problem_find_reader (problem, project, place->setting);
}

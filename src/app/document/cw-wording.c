#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-wording.h"
#include "project/cw-graph.h"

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

  if (place != NULL && place->field != NULL)
    text = g_strdup_printf (_ ("Field “%s”: %s"), place->field, problem->message);
  return g_utf8_make_valid (text != NULL ? text : problem->message, -1);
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

static const CwFieldOptions *
find_field (CwReplaceNode *node, const char *name)
{
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    if (g_strcmp0 (cw_field_get_options (cw_replace_node_get_field (node, i))->name, name) == 0)
      return cw_field_get_options (cw_replace_node_get_field (node, i));
  return NULL;
}

CwNode *
cw_problem_find_other_node (const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);
  CwNode *node = cw_problem_find_node (problem, project);
  const CwFieldOptions *field = NULL;

  if (node == NULL || place->setting == NULL || has_key (G_OBJECT_TYPE (node), place->setting) ||
      has_key (CW_TYPE_FIELD, place->setting) || !has_key (CW_TYPE_READ_NODE, place->setting))
    return NULL;

  /* A rule of a table is read by that table's settings, but as the type of the data. */
  if (place->rule > 0 && !place->manual && place->row == 0 && cw_node_takes_tables (node) &&
      !g_str_equal (place->setting, "types"))
    field = find_field (CW_REPLACE_NODE (node), place->field);
  if (field != NULL && field->table > 0 && (int) field->table <= cw_node_count_tables (node))
    node = cw_project_get_source (project, node, (int) field->table - 1);
  return cw_project_find_origin (project, node);
}

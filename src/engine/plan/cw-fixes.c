#include "config.h"

#include "plan/cw-fixes.h"

#include <glib/gi18n-lib.h>

#include "plan/cw-type-setting.h"
#include "project/cw-column-map.h"
#include "project/cw-enums.h"
#include "project/cw-graph.h"
#include "project/cw-part-private.h"
#include "suggest/cw-usage-advice.h"

#define CHANGE_KEY "(change)"

/* The closure of a fix shares this among the copies of its problem, and is never invoked. */
typedef struct
{
  const CwChangeType *type;
  gpointer data;
} Change;

static void
change_free (gpointer data, GClosure *closure)
{
  Change *change = data;
  if (change->type->free_data != NULL)
    change->type->free_data (change->data);
  g_free (change);
}

void
cw_problem_add_change (GError *problem, const char *label, const CwChangeType *type, gpointer data)
{
  CwPlace *place = cw_error_get_place (problem);
  Change *change = g_memdup2 (&(Change){ type, data }, sizeof *change);
  cw_error_add_fix_closure (problem, label,
                            g_cclosure_new (G_CALLBACK (type->func), change, change_free));
  place->fixes[place->n_fixes - 1].key = CHANGE_KEY;
}

const CwChangeType *
cw_fix_get_change (const CwFix *fix, gconstpointer *data)
{
  if (g_strcmp0 (fix->key, CHANGE_KEY) != 0)
    return NULL;
  const Change *change = fix->closure->data;
  if (data != NULL)
    *data = change->data;
  return change->type;
}

static void
sum_column (CwNode *own, CwField *field, gconstpointer data)
{
  const char *const *names = data;
  CwNode *node = cw_project_find_node (CW_PROJECT (cw_part_get_owner (CW_PART (own))), names[0]);
  if (node != NULL && cw_node_takes_tables (node))
    cw_replace_node_set_summed (CW_REPLACE_NODE (node), names[1], TRUE);
}

void
cw_problem_offer_summing (GError *problem, const char *label, const char *node, const char *column,
                          gboolean is_text)
{
  static const CwChangeType type = { sum_column, (GDestroyNotify) g_strfreev };
  cw_problem_add_change (problem, label, &type,
                         g_strdupv ((char *[]){ (char *) node, (char *) column, NULL }));
  if (is_text)
    cw_error_add_fix (problem, NULL, "types", column, "real");
}

/* The port, from 0, of the table or the corrections that @place is about, or -1. */
static int
find_port (CwNode *node, const CwPlace *place)
{
  CwField *field = cw_node_find_field (node, place->field);
  if (field == NULL)
    return -1;
  const CwFieldOptions *options = cw_field_get_options (field);
  int port = (int) (place->corrections ? options->corrections : options->table) - 1;
  return port < cw_node_count_tables (node) ? port : -1;
}

CwNode *
cw_problem_find_reader (const GError *problem, CwProject *project, const char *key)
{
  const CwPlace *place = cw_error_get_place (problem);
  CwNode *node = cw_project_find_node (project, place->node);
  int port = find_port (node, place);

  /* A rule of a table is read by that table's settings, but as the type of the data. */
  gboolean is_rule = place->rule > 0 && !place->manual &&
                     (place->row == 0 || g_strcmp0 (place->setting, "share") == 0);
  if (port >= 0 && (is_rule || g_strcmp0 (place->setting, "usage") == 0) &&
      !g_str_equal (key, "types"))
    node = cw_project_get_source (project, node, port);
  return cw_project_find_origin (project, node);
}

static gboolean
lacks_usages (CwPort *port, const CwSchema *schema)
{
  CwUsage usage;
  for (guint i = 0; i < cw_port_get_n_usages (port); i++)
    if (cw_schema_find (schema, cw_port_get_usage_at (port, i, &usage)) < 0)
      return TRUE;
  return cw_port_get_n_usages (port) == 0;
}

void
cw_problems_propose_usages (GPtrArray *problems, CwReplaceNode *node, guint port,
                            const CwTable *table, const CwTable *data)
{
  g_autofree CwUsage *usages = NULL;
  if (table == NULL || !lacks_usages (cw_replace_node_get_port (node, port), table->schema))
    return;
  for (guint i = 0; i < problems->len; i++)
    {
      GError *problem = problems->pdata[i];
      const CwPlace *place = cw_error_get_place (problem);
      if (!cw_error_stops_run (problem) || place == NULL ||
          g_strcmp0 (place->setting, "usage") != 0 ||
          g_strcmp0 (place->node, cw_node_get_id (CW_NODE (node))) != 0 ||
          find_port (CW_NODE (node), place) != (int) port)
        continue;
      if (usages == NULL)
        cw_suggest_usages (table, data, usages = g_new0 (CwUsage, table->schema->n_columns));
      cw_error_add_fix (problem, _ ("Propose Usage Types"), "usage", NULL, NULL);
      for (guint column = 0; column < table->schema->n_columns; column++)
        if (usages[column] != CW_USAGE_NONE)
          cw_error_add_fix (problem, NULL, "usage", table->schema->columns[column].name,
                            cw_enum_to_nick (CW_TYPE_USAGE, usages[column]));
    }
}

static void
set_usage (CwNode *node, int index, const CwFix *fix)
{
  CwPort *port = index >= 0 ? cw_replace_node_get_port (CW_REPLACE_NODE (node), index) : NULL;
  int usage;
  if (port != NULL && fix->column == NULL)
    g_object_set (port, "usage", NULL, NULL);
  else if (port != NULL && cw_enum_from_nick (CW_TYPE_USAGE, fix->value, &usage))
    cw_column_map_set (port, "usage", NULL, fix->column, g_variant_new_int32 (usage));
}

static gboolean
set_key (gpointer part, const CwFix *fix)
{
  const CwKey *key = part != NULL ? cw_part_find_key (part, fix->key) : NULL;
  g_auto (GValue) value = G_VALUE_INIT;
  int number = 0;
  if (key == NULL)
    return FALSE;

  cw_part_get_key (part, key, &value);
  switch (key->kind)
    {
    case CW_KEY_TEXT:
      g_value_set_string (&value, fix->value);
      break;
    case CW_KEY_BOOLEAN:
      g_value_set_boolean (&value, g_str_equal (fix->value, "true"));
      break;
    case CW_KEY_INT:
      number = fix->value[0] == '+' ? MAX (g_value_get_int (&value), 0) : 0;
      g_value_set_int (&value, number + (int) g_ascii_strtoll (fix->value, NULL, 10));
      break;
    case CW_KEY_ENUM:
      cw_enum_from_nick (key->enum_type, fix->value, &number);
      g_value_set_enum (&value, number);
      break;
    default:
      g_return_val_if_reached (FALSE);
    }
  cw_part_set_key (part, key, &value);
  return TRUE;
}

static void
apply (const GError *problem, const CwFix *fix, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);
  CwNode *node = cw_project_find_node (project, place->node);
  const char *column = fix->column != NULL ? fix->column : place->field;
  int type;
  if (fix->closure != NULL && fix->key == NULL)
    {
      g_auto (GValue) argument = G_VALUE_INIT;
      g_value_init_from_instance (&argument, project);
      g_closure_invoke (fix->closure, NULL, 1, &argument, NULL);
    }
  if (node == NULL || fix->key == NULL)
    return;

  CwField *field = cw_node_find_field (node, place->field);
  if (g_str_equal (fix->key, CHANGE_KEY))
    {
      const Change *change = fix->closure->data;
      if (field != NULL || place->field == NULL)
        change->type->func (node, field, change->data);
    }
  else if (g_str_equal (fix->key, "usage"))
    set_usage (node, find_port (node, place), fix);
  else if (g_str_equal (fix->key, "keys"))
    {
      if (field != NULL)
        cw_column_map_set (field, "keys", NULL, fix->column, g_variant_new_string (fix->value));
    }
  else if (!g_str_equal (fix->key, "types"))
    {
      if (!set_key (field, fix) && !set_key (node, fix))
        set_key (cw_problem_find_reader (problem, project, fix->key), fix);
    }
  else if (fix->value == NULL)
    cw_column_map_set (node, "types", NULL, column, NULL);
  else if (column != NULL && cw_enum_from_nick (CW_TYPE_VALUE_TYPE, fix->value, &type))
    cw_type_setting_set (
        project,
        cw_node_has_input (node) ? cw_project_get_source (project, node, CW_DATA_PORT) : node,
        column, type);
}

void
cw_problem_apply_fix (const GError *problem, guint index, CwProject *project)
{
  /* A change to the project may free the problem. */
  g_autoptr (GError) copy = g_error_copy (problem);
  const CwPlace *place = cw_error_get_place (copy);
  g_return_if_fail (place != NULL && index < place->n_fixes);
  do
    apply (copy, &place->fixes[index++], project);
  while (index < place->n_fixes && place->fixes[index].label == NULL);
}

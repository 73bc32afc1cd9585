#include "plan/cw-demand.h"

#include "match/cw-match-kind.h"
#include "project/cw-column-map.h"

char *
cw_added_column_name (const CwFieldOptions *field)
{
  return field->output_name != NULL ? g_strdup (field->output_name)
                                    : g_strconcat (field->name, "_Replace", NULL);
}

char *
cw_info_column_name (const CwFieldOptions *field, const char *column)
{
  return g_strconcat (field->name, "_", column, NULL);
}

char *
cw_share_column_name (const CwFieldOptions *field)
{
  return g_strconcat (field->name, "_Share", NULL);
}

char *
cw_flag_column_name (const CwFieldOptions *field)
{
  return g_strconcat (field->name, "_Replaced", NULL);
}

CwPort *
cw_field_find_port (const CwFieldOptions *field, CwReplaceNode *node)
{
  return field->method == CW_METHOD_TABLE ? cw_replace_node_find_port (node, field->table) : NULL;
}

typedef struct
{
  CwDemand *demand;
  CwProject *project;
  GHashTable *passed; /* loose names that are demanded already, or that a node adds */
} Walk;

/* Takes over @name. Returns whether it is new. */
static gboolean
pass_name (Walk *walk, char *name)
{
  g_autofree char *owned = name;
  return g_hash_table_add (walk->passed, cw_loose_name (owned));
}

static void
want (Walk *walk, const char *name)
{
  if (name != NULL && pass_name (walk, g_strdup (name)))
    g_ptr_array_add (walk->demand->columns, g_strdup (name));
}

static void
want_usages (Walk *walk, CwPort *port)
{
  walk->demand->as_table = TRUE;
  for (guint i = 0; i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage = CW_USAGE_NONE;
      const char *column = cw_port_get_usage_at (port, i, &usage);
      if (usage != CW_USAGE_NONE)
        want (walk, column);
    }
}

static void
pass_added_names (Walk *walk, const CwFieldOptions *field, CwPort *port)
{
  if (field->output == CW_OUTPUT_ADD)
    pass_name (walk, cw_added_column_name (field));
  if (field->several == CW_SEVERAL_SPLIT)
    pass_name (walk, cw_share_column_name (field));
  if (field->flag)
    pass_name (walk, cw_flag_column_name (field));
  for (guint i = 0; port != NULL && i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage = CW_USAGE_NONE;
      const char *column = cw_port_get_usage_at (port, i, &usage);
      if (usage == CW_USAGE_INFO)
        pass_name (walk, cw_info_column_name (field, column));
    }
}

static void
want_fields (Walk *walk, CwReplaceNode *node)
{
  for (guint i = 0, n = cw_replace_node_get_n_fields (node); i < n; i++)
    {
      const CwFieldOptions *field = cw_field_get_options (cw_replace_node_get_field (node, i));
      for (guint k = 0; field->method != CW_METHOD_NONE && k < cw_field_count_columns (field); k++)
        {
          const CwFieldOptions own = cw_field_for_column (field, k);
          if (cw_field_may_be_new (field))
            pass_name (walk, g_strdup (own.name));
          want (walk, own.name);
          pass_added_names (walk, &own, cw_field_find_port (field, node));
        }
    }
  GVariant *renames = cw_replace_node_get_columns (node);
  for (guint i = 0; i < cw_column_map_size (renames); i++)
    {
      const char *name;
      cw_name_map_get_at (renames, i, &name);
      pass_name (walk, g_strdup (name));
    }
}

static void
walk_consumers (Walk *walk, const char *id)
{
  for (guint i = 0; i < cw_project_get_n_nodes (walk->project); i++)
    {
      CwNode *node = cw_project_get_node (walk->project, i);
      if (!CW_IS_REPLACE_NODE (node))
        continue;
      CwReplaceNode *replace = CW_REPLACE_NODE (node);
      for (guint p = 0; p < cw_replace_node_get_n_ports (replace); p++)
        if (g_strcmp0 (cw_port_get_input (cw_replace_node_get_port (replace, p)), id) == 0)
          want_usages (walk, cw_replace_node_get_port (replace, p));
      if (g_strcmp0 (cw_node_get_input (node), id) == 0)
        {
          want_fields (walk, replace);
          walk_consumers (walk, cw_node_get_id (node));
        }
    }
}

void
cw_demand_init (CwDemand *demand, CwProject *project, CwReadNode *node)
{
  *demand = (CwDemand){ g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GHashTable) passed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Walk walk = { demand, project, passed };
  for (guint i = 0; i < cw_read_node_get_n_types (node); i++)
    want (&walk, cw_read_node_get_type_at (node, i, &(CwValueType){ 0 }));
  walk_consumers (&walk, cw_node_get_id (CW_NODE (node)));
  g_ptr_array_add (demand->columns, NULL);
}

void
cw_demand_clear (CwDemand *demand)
{
  g_clear_pointer (&demand->columns, g_ptr_array_unref);
}

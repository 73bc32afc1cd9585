#include "setup/cw-output-names.h"

#include "plan/cw-demand.h"
#include "plan/cw-split.h"
#include "project/cw-column-map.h"
#include "project/cw-graph.h"

/* The column that was made as @before will be made as @after. Takes over both. */
static void
keep_name (CwReplaceNode *node, char *before, char *after)
{
  g_autofree char *old = before, *new = after;
  GVariant *columns = cw_replace_node_get_columns (node);
  int entry = cw_column_map_find (columns, NULL, old);
  const char *given = old;
  g_autofree char *key = entry >= 0 ? g_strdup (cw_name_map_get_at (columns, entry, &given)) : NULL;
  g_autofree char *written = g_strdup (given);
  if (key != NULL)
    cw_column_map_set (node, "columns", NULL, key, NULL);
  if (!g_str_equal (written, new))
    cw_column_map_set (node, "columns", NULL, new, g_variant_new_string (written));
}

/* @column, (nullable), is the one info column to look at, and will be called @new_column. */
static void
keep_info_names (CwReplaceNode *node, const CwFieldOptions *before, const CwFieldOptions *after,
                 const char *column, const char *new_column)
{
  CwPort *port = cw_field_find_port (before, node);
  for (guint i = 0; port != NULL && i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage;
      const char *name = cw_port_get_usage_at (port, i, &usage);
      if (usage == CW_USAGE_INFO && (column == NULL || cw_same_name (name, column)))
        keep_name (node, cw_info_column_name (before, name),
                   cw_info_column_name (after, column != NULL ? new_column : name));
    }
}

static void
keep_field_names (CwReplaceNode *node, const CwFieldOptions *before, const char *name)
{
  CwFieldOptions after = *before;
  after.name = (char *) name;
  if (before->output == CW_OUTPUT_ADD && before->output_name == NULL)
    keep_name (node, cw_added_column_name (before), cw_added_column_name (&after));
  if (cw_field_splits (before))
    keep_name (node, cw_share_column_name (before), cw_share_column_name (&after));
  if (before->flag)
    keep_name (node, cw_flag_column_name (before), cw_flag_column_name (&after));
  keep_info_names (node, before, &after, NULL, NULL);
}

/* Returns: (transfer full) (element-type CwFieldOptions): for each column that @node recodes */
static GArray *
list_recoded (CwReplaceNode *node)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (CwFieldOptions));
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    {
      const CwFieldOptions *field = cw_field_get_options (cw_replace_node_get_field (node, i));
      for (guint k = 0; field->method != CW_METHOD_NONE && k < cw_field_count_columns (field); k++)
        {
          CwFieldOptions own = cw_field_for_column (field, k);
          g_array_append_val (all, own);
        }
    }
  return all;
}

void
cw_keep_column_name (CwReplaceNode *node, const char *before, const char *after)
{
  keep_name (node, g_strdup (before), g_strdup (after));
}

void
cw_keep_added_names (CwReplaceNode *node, const char *before, const char *after)
{
  g_autoptr (GArray) recoded = list_recoded (node);

  for (guint i = 0; i < recoded->len; i++)
    if (cw_same_name (g_array_index (recoded, CwFieldOptions, i).name, before))
      keep_field_names (node, &g_array_index (recoded, CwFieldOptions, i), after);
}

static void
keep_table_names (CwReplaceNode *node, guint port, const char *before, const char *after)
{
  g_autoptr (GArray) recoded = list_recoded (node);
  for (guint i = 0; i < recoded->len; i++)
    {
      const CwFieldOptions *field = &g_array_index (recoded, CwFieldOptions, i);
      if (field->table == port + 1)
        keep_info_names (node, field, field, before, after);
    }
}

void
cw_project_keep_output_names (CwProject *project, CwNode *source, const char *before,
                              const char *after)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      for (int port = 0; port < cw_node_count_tables (node); port++)
        if (cw_project_get_source (project, node, port) == source)
          keep_table_names (CW_REPLACE_NODE (node), port, before, after);
      if (!cw_node_takes_tables (node) ||
          cw_project_get_source (project, node, CW_DATA_PORT) != source)
        continue;
      cw_keep_added_names (CW_REPLACE_NODE (node), before, after);

      /* This entry follows the column, and spares the nodes after this one from following. */
      if (cw_column_map_find (cw_replace_node_get_columns (CW_REPLACE_NODE (node)), NULL, before) <
          0)
        cw_column_map_set (node, "columns", NULL, before, g_variant_new_string (before));
    }
}

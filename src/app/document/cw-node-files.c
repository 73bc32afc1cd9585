#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "project/cw-graph.h"

CwNode *
cw_node_find_origin (CwNode *node)
{
  return cw_project_find_origin (CW_PROJECT (cw_part_get_owner (CW_PART (node))), node);
}

CwField *
cw_node_find_port_user (CwNode *node, int port, gboolean or_corrections)
{
  for (guint i = 0; i < cw_replace_node_get_n_fields (CW_REPLACE_NODE (node)); i++)
    {
      CwField *field = cw_replace_node_get_field (CW_REPLACE_NODE (node), i);
      const CwFieldOptions *options = cw_field_get_options (field);

      if (options->method == CW_METHOD_TABLE &&
          ((int) options->table == port + 1 ||
           (or_corrections && (int) options->corrections == port + 1)))
        return field;
    }
  return NULL;
}

static void
add_origin (GHashTable *origins, CwNode *node)
{
  if (node != NULL)
    g_hash_table_add (origins, cw_node_find_origin (node));
}

GPtrArray *
cw_project_list_data (CwProject *project)
{
  g_autoptr (GHashTable) tables = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);
  GPtrArray *data = g_ptr_array_new ();

  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);

      if (!cw_node_has_output (node))
        add_origin (written, node);
      for (int port = 0; port < cw_node_count_tables (node); port++)
        add_origin (tables, cw_project_get_source (project, node, port));
    }
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);

      if (!cw_node_has_input (node) &&
          (g_hash_table_contains (written, node) || !g_hash_table_contains (tables, node)))
        g_ptr_array_add (data, node);
    }
  return data;
}

char *
cw_project_dup_data_file (CwProject *project)
{
  g_autoptr (GPtrArray) data = cw_project_list_data (project);
  char *path = NULL;

  for (guint i = 0; path == NULL && i < data->len; i++)
    path = cw_node_dup_file (data->pdata[i]);
  return path != NULL ? path : g_strdup (cw_project_get_path (project));
}

char *
cw_project_dup_path_beside_data (CwProject *project, const char *name)
{
  g_autofree char *data = cw_project_dup_data_file (project);
  g_autofree char *folder = data != NULL ? g_path_get_dirname (data) : g_strdup ("");
  g_autofree char *plain = g_strdelimit (g_strdup (name), "/", '-');

  return g_build_filename (folder, plain, NULL);
}

char *
cw_project_dup_nearest_file (CwProject *project)
{
  const char *path = cw_project_get_path (project);

  return path != NULL ? g_strdup (path) : cw_project_dup_data_file (project);
}

char *
cw_project_dup_name (CwProject *project)
{
  g_autofree char *path = cw_project_dup_nearest_file (project);

  return path != NULL ? cw_path_dup_stem (path) : g_strdup (_ ("Untitled Project"));
}

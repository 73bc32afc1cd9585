#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-summary.h"
#include "cw-counts.h"
#include "project/cw-graph.h"
#include "project/cw-paths.h"

static char *
summarize_file (CwNode *node, gboolean reads_folder)
{
  gboolean reads = cw_node_has_output (node);
  g_autofree char *title = cw_node_dup_display_name (node);
  g_autofree char *file = cw_node_dup_file (node);
  g_autofree char *name = NULL;

  if (cw_node_get_path (node) == NULL)
    return g_strdup (_ ("No file chosen"));
  if (cw_path_is_address (cw_node_get_path (node)))
    return g_strdup (reads ? _ ("Reads from a server") : _ ("Writes to a server"));
  if (reads_folder)
    {
      g_object_get (node, "pattern", &name, NULL);
      return g_strdup_printf (_ ("Reads each %s in a folder"), name);
    }
  if (!reads && cw_write_node_get_options (CW_WRITE_NODE (node))->name != NULL)
    name = cw_project_dup_output_name (CW_PROJECT (cw_part_get_owner (CW_PART (node))), node);
  else
    name = g_filename_display_basename (file != NULL ? file : cw_node_get_path (node));
  if (g_str_equal (title, name))
    return g_strdup (reads ? _ ("Reads this file") : _ ("Writes this file"));
  return g_strdup_printf (reads ? _ ("Reads %s") : _ ("Writes %s"), name);
}

static char *
summarize_fields (CwReplaceNode *node)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_fields = cw_replace_node_get_n_fields (node);
  guint n = 0;

  for (guint i = 0; i < n_fields; i++)
    {
      const CwFieldOptions *options = cw_field_get_options (cw_replace_node_get_field (node, i));

      for (guint k = 0; options->method != CW_METHOD_NONE && k < cw_field_count_columns (options);
           k++)
        if (n++ < 10)
          g_string_append_printf (names, n > 1 ? ", %s" : "%s", cw_field_name_column (options, k));
    }
  if (n == 0)
    return g_strdup (_ ("No fields replaced yet"));

  /* Translators: %s lists the fields' names */
  return cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u field: %s", "%'u fields: %s", n), n,
                           names->str);
}

char *
cw_node_dup_summary (CwNode *node, gboolean reads_folder)
{
  return cw_node_takes_tables (node) ? summarize_fields (CW_REPLACE_NODE (node))
                                     : summarize_file (node, reads_folder);
}

/* Returns: (nullable): the name of the folder that holds the node's file */
static char *
dup_folder_name (CwNode *node)
{
  g_autofree char *file = cw_node_dup_file (node);
  g_autofree char *folder = file != NULL ? g_path_get_dirname (file) : NULL;

  return folder != NULL ? g_filename_display_basename (folder) : NULL;
}

GStrv
cw_project_dup_card_titles (CwProject *project)
{
  guint n = cw_project_get_n_nodes (project);
  g_auto (GStrv) names = g_new0 (char *, n + 1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  GStrv titles = g_new0 (char *, n + 1);

  for (guint i = 0; i < n; i++)
    {
      names[i] = cw_node_dup_display_name (cw_project_get_node (project, i));
      if (!g_hash_table_add (seen, names[i]))
        g_hash_table_add (shared, names[i]);
    }
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *folder = g_hash_table_contains (shared, names[i])
                                    ? dup_folder_name (cw_project_get_node (project, i))
                                    : NULL;

      titles[i] = folder != NULL ? g_strconcat (folder, "/", names[i], NULL) : g_strdup (names[i]);
    }
  return titles;
}

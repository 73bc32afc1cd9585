#include "config.h"

#include "window/cw-run-label.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "document/cw-file-names.h"
#include "project/cw-graph.h"
#include "project/cw-paths.h"

#define MAX_LISTED 8

/* Not the node's title, which may say anything. */
static char *
dup_name (CwProject *project, CwNode *node)
{
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));

  if (options->table != NULL)
    return g_strdup (options->table);
  if (options->name != NULL)
    return cw_project_dup_output_name (project, node);
  return cw_path_is_address (options->path) ? cw_node_dup_display_name (node)
                                            : g_filename_display_basename (options->path);
}

static char *
dup_place (CwNode *node)
{
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));
  g_autofree char *path = cw_node_dup_file (node);

  if (path == NULL)
    return cw_path_without_password (options->path);
  if (options->table != NULL)
    return g_filename_display_basename (path);

  g_autofree char *file = g_build_filename (path, options->name, NULL);
  g_autofree char *plain = g_canonicalize_filename (file, NULL);
  return cw_path_dup_folder (plain);
}

void
cw_run_label_show (GtkLabel *label, GtkWidget *button, CwProject *project)
{
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *first = NULL;
  guint n = 0;

  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);

      if (cw_node_get_written_path (node) == NULL || ++n > MAX_LISTED)
        continue;

      g_autofree char *name = dup_name (project, node), *place = dup_place (node);
      g_string_append (list, n > 1 ? "\n" : "");
      /* Translators: a file and its folder, or a table and its database */
      g_string_append_printf (list, _ ("Write “%s” to %s"), name, place);
      if (n == 1)
        first = g_steal_pointer (&name);
    }
  g_string_append (list, n == 0           ? _ ("The project writes nothing yet")
                         : n > MAX_LISTED ? "\n…"
                                          : "");

  /* Translators: stands beside the Run button; %s is a file or a table */
  g_autofree char *text =
      n == 1 ? g_strdup_printf (_ ("Writes %s"), first)
             : cw_counts_printf (
                   g_dngettext (GETTEXT_PACKAGE, "Writes %'u result", "Writes %'u results", n), n);
  g_object_set (label, "label", text, "visible", n > 0, "tooltip-text", list->str, NULL);
  gtk_widget_set_tooltip_text (button, list->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  list->str, -1);
}

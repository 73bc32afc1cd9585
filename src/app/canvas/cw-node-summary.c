#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-summary.h"

static char *
summarize_file (CwNode *node)
{
  gboolean reads = !cw_node_has_input (node);
  g_autofree char *title = NULL;
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;

  g_object_get (node, "title", &title, "path", &path, NULL);
  if (path == NULL)
    return g_strdup (_ ("No file chosen"));

  /* A node with no title is already called after its file. */
  if (title == NULL)
    return g_strdup (reads ? _ ("Reads this file") : _ ("Writes this file"));
  name = g_filename_display_basename (path);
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

      if (options->method != CW_METHOD_NONE && n++ < 10)
        g_string_append_printf (names, n > 1 ? ", %s" : "%s", options->name);
    }
  if (n == 0)
    return g_strdup (_ ("No fields replaced yet"));

  /* Translators: %s lists the fields' names */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u field: %s", "%u fields: %s", n), n,
                          names->str);
}

char *
cw_node_dup_summary (CwNode *node)
{
  return cw_node_takes_tables (node) ? summarize_fields (CW_REPLACE_NODE (node))
                                     : summarize_file (node);
}

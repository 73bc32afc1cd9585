#include "config.h"

#include "project/cw-node-format.h"

#include <glib/gi18n-lib.h>

#include "io/cw-formats.h"
#include "project/cw-part-private.h"
#include "project/cw-paths.h"

static gboolean
is_set (CwNode *node, const char *name)
{
  const CwKey *key = cw_part_find_key (CW_PART (node), name);
  return key != NULL && !cw_part_key_is_default (CW_PART (node), key);
}

/* @found is what is at the node's path, as far as is known. */
static CwKeyGroups
get_groups (CwProject *project, CwNode *node, GFileType found)
{
  gboolean reads = cw_node_has_output (node);
  g_autofree char *path = cw_project_resolve_path (project, cw_node_get_path (node));
  g_autofree char *format = NULL;
  g_autofree char *each_file = NULL;
  g_object_get (node, "format", &format, reads ? "pattern" : "name", &each_file, NULL);

  CwFormatQuery query = { CW_FORMAT_TO_GUESS, path != NULL ? path : "-", format,
                          is_set (node, "table") || is_set (node, "query") };
  if (found == G_FILE_TYPE_REGULAR)
    query.purpose = reads ? CW_FORMAT_TO_READ : CW_FORMAT_TO_WRITE;
  gboolean folder = cw_path_is_local (path) && !query.has_table &&
                    (found == G_FILE_TYPE_DIRECTORY || is_set (node, "name"));
  if (folder && each_file != NULL)
    query = (CwFormatQuery){ CW_FORMAT_TO_GUESS, each_file, format };
  query.has_widths = is_set (node, "widths");
  return cw_formats_find (&query)->keys | (folder ? CW_KEYS_FOLDER : 0);
}

CwKeyGroups
cw_node_find_key_groups (CwProject *project, CwNode *node)
{
  g_autofree char *path = cw_project_resolve_path (project, cw_node_get_path (node));
  if (!cw_path_is_local (path) || !g_file_test (path, G_FILE_TEST_EXISTS))
    return cw_node_guess_key_groups (project, node);
  return get_groups (project, node,
                     g_file_test (path, G_FILE_TEST_IS_DIR) ? G_FILE_TYPE_DIRECTORY
                                                            : G_FILE_TYPE_REGULAR);
}

CwKeyGroups
cw_node_guess_key_groups (CwProject *project, CwNode *node)
{
  return get_groups (project, node, G_FILE_TYPE_UNKNOWN);
}

CwKeyGroups
cw_path_find_key_groups (const char *path, gboolean writing)
{
  CwKeyGroups found = cw_formats_find_reader (path, &CW_READ_OPTIONS_DEFAULT)->keys;
  const CwFormatClass *named = cw_formats_find_by_suffix (path);
  return writing && named != NULL && found & CW_KEYS_FILE ? named->keys : found;
}

static void
unset (CwNode *node, const char *key)
{
  if (is_set (node, key))
    g_object_set (node, key, NULL, NULL);
}

void
cw_node_point_at (CwProject *project, CwNode *node, const char *path, CwKeyGroups groups)
{
  gboolean writes = !cw_node_has_output (node), folder = (groups & CW_KEYS_FOLDER) != 0;
  g_autofree char *stored = cw_project_relative_path (project, path);
  g_object_set (node, "path", stored, NULL);

  if (is_set (node, "widths") && !(groups & (CW_KEYS_CSV | CW_KEYS_WIDTHS | CW_KEYS_FOLDER)))
    g_object_set (node, "widths", NULL, "format", NULL, NULL);
  if (!(groups & CW_KEYS_SERVER))
    unset (node, "schema");
  if (!(groups & CW_KEYS_DATABASE))
    {
      unset (node, "table");
      unset (node, "query");
    }
  else if (writes && !is_set (node, "table"))
    /* Translators: the name suggested for a table in a database */
    g_object_set (node, "table", C_ ("table name", "result"), NULL);

  if (!folder)
    unset (node, "name");
  else if (writes && !is_set (node, "name"))
    {
      g_autofree char *name = g_strdup_printf ("{name}-%s.csv", C_ ("file name", "recoded"));
      g_object_set (node, "name", name, NULL);
    }
  groups = get_groups (project, node, folder ? G_FILE_TYPE_DIRECTORY : G_FILE_TYPE_UNKNOWN);
  if (!(groups & CW_KEYS_SHEETS))
    unset (node, "sheet");
}

#include "config.h"

#include "project/cw-graph.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-formats.h"
#include "project/cw-paths.h"
#include "project/cw-project-private.h"

#define LONGEST_ID 40

static gboolean
has_room (CwProject *self, guint n_more, GError **error)
{
  return cw_project_get_n_nodes (self) + n_more <= CW_MAX_NODES ||
         cw_fail (error, CW_ERROR_LIMIT, NULL,
                  _ ("A project can have at most %u nodes. Split it into several projects."),
                  CW_MAX_NODES);
}

/* Ids are typed after --set, so they hold nothing that a shell would need quoted. */
static char *
unused_id (CwProject *self, const char *wanted, GType type)
{
  g_autoptr (GString) stem = g_string_new (NULL);
  for (const char *c = wanted; *c != '\0' && *c != '.' && stem->len < LONGEST_ID;
       c = g_utf8_next_char (c))
    if (g_unichar_isalnum (g_utf8_get_char (c)) || *c == '_')
      g_string_append_unichar (stem, g_unichar_tolower (g_utf8_get_char (c)));
    else if (stem->len > 0 && !g_str_has_suffix (stem->str, "-"))
      g_string_append_c (stem, '-');
  if (g_str_has_suffix (stem->str, "-"))
    g_string_truncate (stem, stem->len - 1);
  if (stem->len == 0)
    g_string_append (stem, cw_node_type_get_name (type));

  char *id = g_strdup (stem->str);
  for (guint number = 2; cw_project_find_node (self, id) != NULL; number++)
    {
      g_free (id);
      id = g_strdup_printf ("%s-%u", stem->str, number);
    }
  return id;
}

/* Numbers @node, which is not in the project yet, where another is called the same. A name that
 * came from a file would be wrong once the file is another, so the kind's takes its place. */
static void
give_own_title (CwProject *self, CwNode *node)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
    g_hash_table_add (taken, cw_node_dup_display_name (cw_project_get_node (self, i)));
  g_autofree char *title = cw_node_dup_display_name (node);
  if (!g_hash_table_contains (taken, title))
    return;

  g_autofree char *stem = NULL;
  g_object_get (node, "title", &stem, NULL);
  if (stem == NULL)
    stem = g_strdup (g_dpgettext2 (GETTEXT_PACKAGE, "node", CW_NODE_GET_CLASS (node)->title));
  char *space = strrchr (stem, ' ');
  if (space != NULL && g_ascii_string_to_unsigned (space + 1, 10, 2, CW_MAX_NODES, NULL, NULL))
    *space = '\0';
  for (guint number = 2; g_hash_table_contains (taken, title); number++)
    {
      g_free (title);
      title = g_strdup_printf ("%s %u", stem, number);
    }
  g_object_set (node, "title", title, NULL);
}

CwNode *
cw_project_add_node (CwProject *self, GType type, const char *path, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (self) && g_type_is_a (type, CW_TYPE_NODE), NULL);
  g_return_val_if_fail (path == NULL || type != CW_TYPE_REPLACE_NODE, NULL);
  if (!has_room (self, 1, error))
    return NULL;

  g_autofree char *name = path != NULL && type == CW_TYPE_READ_NODE
                              ? g_filename_display_basename (path)
                              : g_strdup (type == CW_TYPE_WRITE_NODE ? "result" : "");
  g_autofree char *id = unused_id (self, name, type);
  g_autoptr (CwNode) node = g_object_new (type, "id", id, NULL);
  if (path != NULL)
    {
      g_autofree char *relative = cw_project_relative_path (self, path);
      g_object_set (node, "path", relative, NULL);
    }
  else
    give_own_title (self, node);
  cw_project_append_node (self, node);
  return cw_project_find_node (self, id);
}

CwNode *
cw_project_duplicate_node (CwProject *self, CwNode *node, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (self) && CW_IS_NODE (node), NULL);
  if (!has_room (self, 1, error))
    return NULL;

  g_autofree char *id = unused_id (self, cw_node_get_id (node), G_OBJECT_TYPE (node));
  g_autoptr (CwNode) copy = cw_node_copy (node, id);
  if (cw_node_get_written_path (copy) != NULL)
    g_object_set (copy, "path", NULL, "name", NULL, NULL);
  give_own_title (self, copy);
  cw_project_append_node (self, copy);
  return cw_project_find_node (self, id);
}

CwNode *
cw_project_get_source (CwProject *self, CwNode *node, int port)
{
  g_return_val_if_fail (CW_IS_NODE (node) && port < cw_node_count_tables (node), NULL);
  return cw_project_find_node (self, cw_node_get_port_input (node, port));
}

CwNode *
cw_project_find_origin (CwProject *self, CwNode *node)
{
  while (node != NULL && cw_node_has_input (node))
    node = cw_project_get_source (self, node, CW_DATA_PORT);
  return node;
}

static gboolean
is_fed_by (CwProject *self, CwNode *node, CwNode *ancestor, GHashTable *seen)
{
  if (node == ancestor)
    return TRUE;
  if (node == NULL || !g_hash_table_add (seen, node))
    return FALSE;
  for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
    if (is_fed_by (self, cw_project_get_source (self, node, port), ancestor, seen))
      return TRUE;
  return FALSE;
}

gboolean
cw_project_can_connect (CwProject *self, CwNode *source, CwNode *target)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  return cw_node_has_output (source) && cw_node_has_input (target) &&
         !is_fed_by (self, source, target, seen);
}

gboolean
cw_project_connect (CwProject *self, CwNode *source, CwNode *target, int port)
{
  g_return_val_if_fail (CW_IS_NODE (target) && port < cw_node_count_tables (target), FALSE);
  if (source != NULL ? !cw_project_can_connect (self, source, target) : !cw_node_has_input (target))
    return FALSE;

  gpointer part = target;
  if (port != CW_DATA_PORT)
    part = cw_replace_node_get_port (CW_REPLACE_NODE (target), port);
  g_object_set (part, "input", source != NULL ? cw_node_get_id (source) : NULL, NULL);
  return TRUE;
}

char *
cw_project_dup_output_name (CwProject *self, CwNode *node)
{
  GString *name = g_string_new (cw_write_node_get_options (CW_WRITE_NODE (node))->name);
  CwNode *origin = self != NULL ? cw_project_find_origin (self, node) : NULL;
  if (origin != NULL && cw_node_get_path (origin) != NULL &&
      cw_read_node_get_options (CW_READ_NODE (origin))->pattern == NULL)
    {
      g_autofree char *input = g_filename_display_basename (cw_node_get_path (origin));
      if (*cw_path_cut_suffix (input) != '\0')
        g_string_replace (name, "{name}", input, 0);
    }
  return g_string_free (name, FALSE);
}

static gboolean
is_path_taken (CwProject *self, const char *path)
{
  for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
    {
      CwNode *node = cw_project_get_node (self, i);
      g_autofree char *written = cw_project_resolve_path (self, cw_node_get_written_path (node));
      g_autofree char *name = written != NULL ? cw_project_dup_output_name (self, node) : NULL;
      g_autofree char *file = written != NULL ? g_build_filename (written, name, NULL) : NULL;
      if (g_strcmp0 (file, path) == 0)
        return TRUE;
    }
  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* Returns: what follows the input's name in its result's, as -recoded.csv or -recoded-2.csv */
static char *
dup_free_ending (CwProject *self, const char *folder, const char *stem, const char *suffix)
{
  /* Translators: added to the name of a data file to name its result, as in orders-recoded.csv */
  const char *word = C_ ("file name", "recoded");
  for (guint number = 1;; number++)
    {
      g_autofree char *ending = number > 1 ? g_strdup_printf ("-%s-%u.%s", word, number, suffix)
                                           : g_strdup_printf ("-%s.%s", word, suffix);
      g_autofree char *name = g_strconcat (stem, ending, NULL);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      if (!is_path_taken (self, path))
        return g_steal_pointer (&ending);
    }
}

static void
write_each (CwProject *self, CwNode *node, const char *folder, const char *ending)
{
  g_autofree char *relative = cw_project_relative_path (self, folder);
  g_autofree char *name = g_strconcat ("{name}", ending, NULL);
  g_object_set (node, "path", relative, "name", name, NULL);
}

void
cw_project_name_output_after_input (CwProject *self, CwNode *node)
{
  g_autofree char *path = cw_project_resolve_path (self, cw_node_get_written_path (node));
  const char *template = cw_write_node_get_options (CW_WRITE_NODE (node))->name;
  g_autofree char *folder = template != NULL ? g_strdup (path) : g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (template != NULL ? template : path);
  gboolean packed = g_str_has_suffix (name, ".gz");
  g_autofree char *suffix = g_strconcat (cw_formats_get_result_suffix (cw_path_cut_suffix (name)),
                                         packed ? ".gz" : "", NULL);

  CwNode *origin = cw_project_find_origin (self, node);
  g_autofree char *stem = g_path_get_basename (
      origin != NULL && cw_node_get_path (origin) != NULL ? cw_node_get_path (origin) : "");
  cw_path_cut_suffix (stem);
  g_autofree char *ending = dup_free_ending (self, folder, stem, suffix);
  write_each (self, node, folder, ending);
}

CwReplaceNode *
cw_project_add_flow (CwProject *self, const char *path, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (self) && g_path_is_absolute (path), NULL);
  if (!has_room (self, 3, error))
    return NULL;

  gboolean joined = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = g_path_get_basename (path);
  const char *suffix = cw_formats_get_result_suffix (joined ? "" : cw_path_cut_suffix (stem));
  g_autofree char *ending = dup_free_ending (self, folder, stem, suffix);
  g_autofree char *name = g_strconcat (stem, ending, NULL);
  g_autofree char *output = g_build_filename (folder, name, NULL);
  CwNode *read = cw_project_add_node (self, CW_TYPE_READ_NODE, path, NULL);
  CwNode *replace = cw_project_add_node (self, CW_TYPE_REPLACE_NODE, NULL, NULL);
  CwNode *write = cw_project_add_node (self, CW_TYPE_WRITE_NODE, output, NULL);
  if (!joined)
    write_each (self, write, folder, ending);
  cw_project_connect (self, read, replace, CW_DATA_PORT);
  cw_project_connect (self, replace, write, CW_DATA_PORT);
  return CW_REPLACE_NODE (replace);
}

CwPort *
cw_project_add_table (CwProject *self, CwReplaceNode *node, const char *path, GError **error)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (node), NULL);
  CwNode *read = cw_project_add_node (self, CW_TYPE_READ_NODE, path, error);
  if (read == NULL)
    return NULL;

  int port = 0, n_ports = cw_node_count_tables (CW_NODE (node));
  while (port < n_ports && cw_node_get_port_input (CW_NODE (node), port) != NULL)
    port++;
  if (port == n_ports)
    cw_replace_node_add_port (node);
  cw_project_connect (self, read, CW_NODE (node), port);
  return cw_replace_node_get_port (node, port);
}

char *
cw_node_dup_file (CwNode *node)
{
  CwPart *project = cw_part_get_owner (CW_PART (node));
  const char *path = cw_node_get_path (node);

  if (project == NULL || !cw_path_is_local (path))
    return NULL;
  return cw_project_resolve_path (CW_PROJECT (project), path);
}

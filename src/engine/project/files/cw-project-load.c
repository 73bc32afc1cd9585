#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "project/cw-graph.h"
#include "project/cw-project-private.h"
#include "project/files/cw-json.h"
#include "project/files/cw-key-reader.h"

static gboolean
read_ports (CwReadPlace place, JsonNode *json, CwReplaceNode *node)
{
  JsonArray *list;
  guint n;
  if (!cw_read_list (&place, "tables", json, &list, &n))
    return FALSE;
  for (guint i = 0; i < n; i++)
    {
      place.port_number = i + 1;
      JsonObject *object = cw_read_item (&place, list, i);
      if (object == NULL ||
          !cw_read_keys (&place, object, CW_PART (cw_replace_node_add_port (node))))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_fields (CwReadPlace place, JsonNode *json, CwReplaceNode *node)
{
  JsonArray *list;
  guint n;
  if (!cw_read_list (&place, "fields", json, &list, &n))
    return FALSE;
  if (n > CW_MAX_COLUMNS)
    return cw_read_fail (&place, CW_ERROR_LIMIT,
                         _ ("“%s” names more columns than the limit of %u."), "fields",
                         CW_MAX_COLUMNS);

  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < n; i++)
    {
      place.field = NULL;
      place.field_number = i + 1;
      JsonObject *object = cw_read_item (&place, list, i);
      if (object == NULL ||
          !cw_read_text (&place, "name", json_object_get_member (object, "name"), &place.field))
        return FALSE;
      if (!g_hash_table_add (names, (char *) place.field))
        return cw_read_fail (
            &place, CW_ERROR_PROJECT,
            _ ("The field is listed twice. To replace it twice, chain a second node."));

      g_autoptr (CwField) field = cw_field_new (place.field);
      if (!cw_read_keys (&place, object, CW_PART (field)))
        return FALSE;
      /* Tidying needs no rule, and so no method either. */
      if (cw_field_tidies (cw_field_get_options (field)) &&
          !json_object_has_member (object, "method"))
        g_object_set (field, "method", CW_METHOD_MANUAL, NULL);
      if (cw_field_get_options (field)->table > cw_replace_node_get_n_ports (node))
        return cw_read_fail (&place, CW_ERROR_PROJECT,
                             _ ("The node has no table %u. Add it to “tables”, or change “table”."),
                             cw_field_get_options (field)->table);
      if (cw_field_get_options (field)->corrections > cw_replace_node_get_n_ports (node))
        return cw_read_fail (
            &place, CW_ERROR_PROJECT,
            _ ("The node has no table %u. Add it to “tables”, or change “corrections”."),
            cw_field_get_options (field)->corrections);
      cw_replace_node_append_field (node, field);
    }
  return TRUE;
}

static gboolean
read_node (CwReadPlace place, JsonObject *object, CwProject *project)
{
  static const char *const types[] = { "read", "replace", "write", NULL };
  const char *id = NULL, *type = NULL;
  if (!cw_read_text (&place, "id", json_object_get_member (object, "id"), &id))
    return FALSE;
  if (*id == '\0')
    return cw_read_fail (&place, CW_ERROR_PROJECT, _ ("“id” cannot be empty."));
  place.node = id;
  if (cw_project_find_node (project, id) != NULL)
    return cw_read_fail (&place, CW_ERROR_PROJECT,
                         _ ("Two nodes have this id. Give each its own."));
  if (!cw_read_choice (&place, "type", json_object_get_member (object, "type"), types, &type))
    return FALSE;

  g_autoptr (CwNode) node = g_object_new (cw_node_type_from_name (type), "id", id, NULL);
  if (!cw_read_keys (&place, object, CW_PART (node)))
    return FALSE;
  if (CW_IS_REPLACE_NODE (node) &&
      (!read_ports (place, json_object_get_member (object, "tables"), CW_REPLACE_NODE (node)) ||
       !read_fields (place, json_object_get_member (object, "fields"), CW_REPLACE_NODE (node))))
    return FALSE;
  cw_project_append_node (project, node);
  return TRUE;
}

/* Depth first: @state holds whether each node that was entered has been left again. */
static gboolean
check_wires (CwProject *project, CwNode *node, GHashTable *state, GError **error)
{
  if (g_hash_table_contains (state, node))
    return TRUE;
  g_hash_table_insert (state, node, GINT_TO_POINTER (FALSE));
  for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
    {
      const CwReadPlace place = { cw_node_get_id (node), .port_number = port + 1, .error = error };
      const char *id = cw_node_get_port_input (node, port);
      if (id == NULL)
        continue;
      g_autofree char *name = cw_text_excerpt (cw_text (id));
      CwNode *source = cw_project_find_node (project, id);
      gpointer left;
      if (source == NULL)
        return cw_read_fail (&place, CW_ERROR_PROJECT,
                             _ ("“input” is “%s”, but no node has that id."), name);
      if (!cw_node_has_output (source))
        return cw_read_fail (
            &place, CW_ERROR_PROJECT,
            _ ("“input” is “%s”, a write node. Name the node that feeds it instead."), name);
      if (g_hash_table_lookup_extended (state, source, NULL, &left) && !left)
        return cw_read_fail (&place, CW_ERROR_PROJECT,
                             _ ("The input “%s” depends on this node, which makes a cycle."), name);
      if (!check_wires (project, source, state, error))
        return FALSE;
    }
  g_hash_table_insert (state, node, GINT_TO_POINTER (TRUE));
  return TRUE;
}

static gboolean
read_project (JsonObject *object, CwProject *project, GError **error)
{
  static const char *const keys[] = { "format", "nodes", NULL };
  CwReadPlace place = { .error = error };
  JsonArray *list;
  guint n;
  int format = 0;
  if (!json_object_has_member (object, "format"))
    return cw_read_fail (&place, CW_ERROR_PROJECT,
                         _ ("This is not a Crosswalk project: it has no “format”."));
  if (!cw_read_number (&place, "format", json_object_get_member (object, "format"), 1, &format))
    return FALSE;
  if (format > CW_PROJECT_FORMAT)
    return cw_read_fail (
        &place, CW_ERROR_PROJECT,
        _ ("The project has format %d, and this Crosswalk reads up to format %d. Open it in a newer version."),
        format, CW_PROJECT_FORMAT);
  if (!cw_read_check_keys (&place, object, keys) ||
      !cw_read_list (&place, "nodes", json_object_get_member (object, "nodes"), &list, &n))
    return FALSE;

  for (guint i = 0; i < n; i++)
    {
      place.node_number = i + 1;
      JsonObject *node = cw_read_item (&place, list, i);
      if (node == NULL || !read_node (place, node, project))
        return FALSE;
    }

  g_autoptr (GHashTable) state = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n; i++)
    if (!check_wires (project, cw_project_get_node (project, i), state, error))
      return FALSE;
  return TRUE;
}

CwProject *
cw_project_from_json (const char *json, gssize length, const char *path, GError **error)
{
  g_return_val_if_fail (json != NULL, NULL);

  g_autoptr (GError) problem = NULL;
  g_autoptr (CwProject) project = cw_project_new ();
  g_autoptr (JsonNode) root =
      cw_json_parse (json, length < 0 ? strlen (json) : (gsize) length, &problem);
  if (root == NULL || !read_project (json_node_get_object (root), project, &problem))
    {
      g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
      if (name != NULL)
        g_prefix_error (&problem, "%s: ", name);
      g_propagate_error (error, g_steal_pointer (&problem));
      return NULL;
    }
  cw_project_set_path (project, path);
  return g_steal_pointer (&project);
}

/* Stops just past the limit, however large the file is. */
static gboolean
read_file (const char *path, GString *text)
{
  FILE *file = fopen (path, "re");
  if (file == NULL)
    return FALSE;
  char block[BUFSIZ];
  for (gsize got = 1; got > 0 && text->len <= CW_MAX_PROJECT_BYTES;)
    {
      got = fread (block, 1, sizeof block, file);
      g_string_append_len (text, block, (gssize) got);
    }
  int code = ferror (file) ? errno : 0;
  fclose (file);
  errno = code;
  return code == 0;
}

CwProject *
cw_project_load (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GString) text = g_string_new (NULL);
  if (read_file (path, text))
    return cw_project_from_json (text->str, (gssize) text->len, path, error);

  int code = errno;
  g_autofree char *name = g_filename_display_name (path);
  cw_fail (error, code == ENOENT ? CW_ERROR_MISSING_FILE : CW_ERROR_FILE, NULL,
           _ ("Cannot open the project %s: %s."), name, g_strerror (code));
  return NULL;
}

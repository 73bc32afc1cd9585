/* A baseline in a file is the part of a report that it needs. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-output-file.h"
#include "project/files/cw-json.h"
#include "run/workbench/cw-baseline-private.h"

/* Returns: (nullable): the member @name of @object, where both are what is expected */
static JsonNode *
get_member (JsonNode *object, const char *name, GType type)
{
  JsonNode *member = object != NULL && JSON_NODE_HOLDS_OBJECT (object)
                         ? json_object_get_member (json_node_get_object (object), name)
                         : NULL;
  return member != NULL && json_node_get_value_type (member) == type ? member : NULL;
}

static gboolean
read_value (CwBaselineField *field, JsonNode *item)
{
  JsonNode *value = get_member (item, "value", G_TYPE_STRING);
  JsonNode *keys = get_member (item, "keys", JSON_TYPE_OBJECT);
  if (value == NULL)
    return FALSE;
  g_autoptr (GString) joined = g_string_new (json_node_get_string (value));
  g_autoptr (GList) names =
      keys != NULL ? json_object_get_members (json_node_get_object (keys)) : NULL;
  for (const GList *name = names; name != NULL; name = name->next)
    {
      JsonNode *key = get_member (keys, name->data, G_TYPE_STRING);
      if (key == NULL)
        return FALSE;
      g_string_append (g_string_append (joined, CW_KEY_MARK_TEXT), json_node_get_string (key));
    }
  field->n_keys = g_list_length (names);
  g_hash_table_add (field->values, g_strdup (joined->str));
  return TRUE;
}

static gboolean
read_field (CwBaseline *baseline, JsonNode *item)
{
  JsonNode *node = get_member (item, "node", G_TYPE_STRING);
  JsonNode *name = get_member (item, "field", G_TYPE_STRING);
  JsonNode *partial = get_member (item, "unmatched_partial", G_TYPE_BOOLEAN);
  JsonNode *unmatched = get_member (item, "unmatched", JSON_TYPE_ARRAY);
  if (node == NULL || name == NULL || unmatched == NULL)
    return FALSE;
  CwBaselineField *field = cw_baseline_add_field (
      baseline, json_node_get_string (name),
      (CwBaselineField){ (char *) json_node_get_string (node),
                         .partial = partial == NULL || json_node_get_boolean (partial) });
  JsonNode *digests = get_member (item, "value_digests", G_TYPE_STRING);
  field->digests = digests != NULL ? g_ref_string_new (json_node_get_string (digests)) : NULL;
  JsonArray *values = json_node_get_array (unmatched);
  for (guint i = 0; i < json_array_get_length (values); i++)
    if (!read_value (field, json_array_get_element (values, i)))
      return FALSE;
  return TRUE;
}

static void
read_column_cb (JsonArray *array, guint index, JsonNode *item, gpointer builder)
{
  if (json_node_get_value_type (item) == G_TYPE_STRING)
    g_strv_builder_add (builder, json_node_get_string (item));
}

static void
read_input_cb (JsonArray *array, guint index, JsonNode *item, gpointer inputs)
{
  JsonNode *node = get_member (item, "node", G_TYPE_STRING);
  JsonNode *columns = get_member (item, "columns", JSON_TYPE_ARRAY);
  if (node == NULL || columns == NULL)
    return;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  json_array_foreach_element (json_node_get_array (columns), read_column_cb, names);
  g_ptr_array_add (inputs,
                   cw_input_stats_new (json_node_get_string (node), g_strv_builder_end (names)));
}

static void
read_rename_cb (JsonObject *object, const char *before, JsonNode *after, gpointer renames)
{
  if (json_node_get_value_type (after) == G_TYPE_STRING)
    g_hash_table_insert (renames, g_strdup (before), json_node_dup_string (after));
}

/* Not every report has these. */
static void
read_data (CwBaseline *baseline, JsonNode *root)
{
  JsonNode *rows = get_member (root, "rows_read", G_TYPE_INT64);
  JsonNode *inputs = get_member (root, "inputs", JSON_TYPE_ARRAY);
  JsonNode *renames = get_member (root, "renames", JSON_TYPE_OBJECT);
  if (rows != NULL)
    baseline->rows_read = json_node_get_int (rows);
  if (inputs != NULL)
    json_array_foreach_element (json_node_get_array (inputs), read_input_cb, baseline->inputs);
  if (renames != NULL)
    json_object_foreach_member (json_node_get_object (renames), read_rename_cb, baseline->renames);
}

/* A report may list the hits of millions of rules, which hold numbers alone and are not needed. */
static GString *
drop_hits (const char *json)
{
  static const char opening[] = "_rules\": [";
  GString *lean = g_string_new (NULL);
  for (const char *found; (found = strstr (json, opening)) != NULL;)
    {
      found += strlen (opening);
      g_string_append_len (lean, json, found - json);
      json = found + strcspn (found, "]");
    }
  return g_string_append (lean, json);
}

CwBaseline *
cw_baseline_load (const char *path, GError **error)
{
  g_autofree char *json = NULL;
  g_autoptr (GError) cause = NULL;
  if (!g_file_get_contents (path, &json, NULL, &cause))
    {
      cw_fail (error, cause->code == G_FILE_ERROR_NOENT ? CW_ERROR_MISSING_FILE : CW_ERROR_FILE,
               NULL, "%s", cause->message);
      return NULL;
    }

  /* json-glib 1.6 forgets to escape this one control character when it writes. */
  g_auto (GStrv) pieces = g_strsplit (json, "\x1f", -1);
  g_autofree char *escaped = g_strjoinv ("\\u001f", pieces);
  g_autoptr (GString) lean = drop_hits (escaped);
  g_autoptr (JsonNode) root = cw_json_parse (lean->str, lean->len, &cause);
  JsonNode *fields = get_member (root, "fields", JSON_TYPE_ARRAY);
  g_autoptr (CwBaseline) baseline = cw_baseline_new_empty ();
  read_data (baseline, root);
  gboolean read = fields != NULL;
  for (guint i = 0; read && i < json_array_get_length (json_node_get_array (fields)); i++)
    read = read_field (baseline, json_array_get_element (json_node_get_array (fields), i));
  if (read)
    return g_steal_pointer (&baseline);

  g_autofree char *name = g_filename_display_basename (path);
  if (g_error_matches (cause, CW_ERROR, CW_ERROR_LIMIT))
    cw_fail (error, CW_ERROR_LIMIT, NULL, _ ("%s is too large to compare with."), name);
  else
    cw_fail (error, CW_ERROR_FILE, NULL, _ ("%s is not the report of a run."), name);
  return NULL;
}

static JsonObject *
write_value (const char *joined)
{
  g_auto (GStrv) parts = g_strsplit (joined, CW_KEY_MARK_TEXT, -1);
  JsonObject *item = json_object_new ();
  json_object_set_string_member (item, "value", parts[0] != NULL ? parts[0] : "");
  if (g_strv_length (parts) < 2)
    return item;
  JsonObject *keys = json_object_new ();
  for (guint i = 1; parts[i] != NULL; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i);
      json_object_set_string_member (keys, number, parts[i]);
    }
  json_object_set_object_member (item, "keys", keys);
  return item;
}

static JsonObject *
write_field (const CwBaselineField *field)
{
  JsonArray *values = json_array_new ();
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, field->values);
  for (gpointer joined; g_hash_table_iter_next (&iter, &joined, NULL);)
    json_array_add_object_element (values, write_value (joined));
  JsonObject *item = json_object_new ();
  json_object_set_string_member (item, "node", field->node);
  json_object_set_string_member (item, "field", field->name);
  json_object_set_boolean_member (item, "unmatched_partial", field->partial);
  json_object_set_array_member (item, "unmatched", values);
  if (field->digests != NULL)
    json_object_set_string_member (item, "value_digests", field->digests);
  return item;
}

static void
write_input_cb (gpointer data, gpointer inputs)
{
  const CwInputStats *input = data;
  JsonArray *columns = json_array_new ();
  for (guint i = 0; input->columns[i] != NULL; i++)
    json_array_add_string_element (columns, input->columns[i]);
  JsonObject *item = json_object_new ();
  json_object_set_string_member (item, "node", input->node);
  json_object_set_array_member (item, "columns", columns);
  json_array_add_object_element (inputs, item);
}

static void
write_rename_cb (gpointer before, gpointer after, gpointer renames)
{
  json_object_set_string_member (renames, before, after);
}

gboolean
cw_baseline_save (const CwBaseline *baseline, const char *path, GError **error)
{
  JsonArray *fields = json_array_new ();
  for (guint i = 0; i < baseline->fields->len; i++)
    json_array_add_object_element (fields, write_field (baseline->fields->pdata[i]));
  JsonArray *inputs = json_array_new ();
  g_ptr_array_foreach (baseline->inputs, write_input_cb, inputs);
  JsonObject *renames = json_object_new ();
  g_hash_table_foreach (baseline->renames, write_rename_cb, renames);
  g_autoptr (JsonObject) object = json_object_new ();
  json_object_set_int_member (object, "rows_read", baseline->rows_read);
  json_object_set_array_member (object, "inputs", inputs);
  json_object_set_object_member (object, "renames", renames);
  json_object_set_array_member (object, "fields", fields);
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *json = json_to_string (root, FALSE);
  return cw_output_file_save (path, CW_AUDIENCE_OWNER, json, strlen (json), error);
}

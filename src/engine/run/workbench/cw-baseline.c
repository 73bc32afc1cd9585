#include "config.h"

#include "run/workbench/cw-baseline.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-output-file.h"
#include "project/files/cw-json.h"

/* An unmatched value with its keys is one string: each key after a KEY_MARK, which is not UTF-8. */
#define KEY_MARK "\xff"

typedef struct
{
  char *node;
  char *name;
  gboolean partial;
  guint n_keys;
  GHashTable *values;
} Field;

struct _CwBaseline
{
  GPtrArray *fields; /* (element-type Field) */
};

static void
field_free (gpointer data)
{
  Field *field = data;
  g_free (field->node);
  g_free (field->name);
  g_hash_table_unref (field->values);
  g_free (field);
}

static CwBaseline *
baseline_new (void)
{
  CwBaseline *baseline = g_atomic_rc_box_new (CwBaseline);
  baseline->fields = g_ptr_array_new_with_free_func (field_free);
  return baseline;
}

/* Shares the values of @like, where it has any. */
static Field *
add_field (CwBaseline *baseline, const char *name, Field like)
{
  Field *field = g_new (Field, 1);
  *field = (Field){ g_strdup (like.node), g_strdup (name), like.partial, like.n_keys,
                    like.values != NULL
                        ? g_hash_table_ref (like.values)
                        : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_ptr_array_add (baseline->fields, field);
  return field;
}

static char *
join_keys (const CwValueCount *value, guint n_keys)
{
  GString *joined = g_string_new_len (value->value.data, (gssize) value->value.len);
  for (guint i = 0; i < n_keys; i++)
    g_string_append_len (g_string_append (joined, KEY_MARK), value->keys[i].data,
                         (gssize) value->keys[i].len);
  return g_string_free (joined, FALSE);
}

CwBaseline *
cw_baseline_new (const CwReport *report)
{
  CwBaseline *baseline = baseline_new ();
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      Field *field = add_field (
          baseline, stats->field,
          (Field){ stats->node, .partial = cw_value_counts_is_partial (stats->unmatched) });
      guint n = 0;
      const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
      field->n_keys = cw_recoder_get_n_keys (stats->recoder);
      for (guint k = 0; k < n; k++)
        g_hash_table_add (field->values, join_keys (&values[k], field->n_keys));
    }
  return baseline;
}

CwBaseline *
cw_baseline_with_alias (const CwBaseline *baseline, const char *from, const char *to)
{
  CwBaseline *copy = baseline_new ();
  for (guint i = 0; i < baseline->fields->len; i++)
    {
      const Field *field = baseline->fields->pdata[i];
      if (!g_str_equal (field->name, to))
        add_field (copy, field->name, *field);
      if (g_str_equal (field->name, from))
        add_field (copy, to, *field);
    }
  return copy;
}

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
read_value (Field *field, JsonNode *item)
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
      g_string_append (g_string_append (joined, KEY_MARK), json_node_get_string (key));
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
  Field *field =
      add_field (baseline, json_node_get_string (name),
                 (Field){ (char *) json_node_get_string (node),
                          .partial = partial == NULL || json_node_get_boolean (partial) });
  JsonArray *values = json_node_get_array (unmatched);
  for (guint i = 0; i < json_array_get_length (values); i++)
    if (!read_value (field, json_array_get_element (values, i)))
      return FALSE;
  return TRUE;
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
  g_autoptr (CwBaseline) baseline = baseline_new ();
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
  g_auto (GStrv) parts = g_strsplit (joined, KEY_MARK, -1);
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
write_field (const Field *field)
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
  return item;
}

gboolean
cw_baseline_save (const CwBaseline *baseline, const char *path, GError **error)
{
  JsonArray *fields = json_array_new ();
  for (guint i = 0; i < baseline->fields->len; i++)
    json_array_add_object_element (fields, write_field (baseline->fields->pdata[i]));
  g_autoptr (JsonObject) object = json_object_new ();
  json_object_set_array_member (object, "fields", fields);
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *json = json_to_string (root, FALSE);
  return cw_output_file_save (path, CW_AUDIENCE_OWNER, json, strlen (json), error);
}

CwBaseline *
cw_baseline_ref (CwBaseline *baseline)
{
  return g_atomic_rc_box_acquire (baseline);
}

static void
baseline_clear (gpointer data)
{
  g_ptr_array_unref (((CwBaseline *) data)->fields);
}

void
cw_baseline_unref (CwBaseline *baseline)
{
  g_atomic_rc_box_release_full (baseline, baseline_clear);
}

static const Field *
find_field (const CwBaseline *baseline, const char *node, const char *name)
{
  for (guint i = 0; baseline != NULL && i < baseline->fields->len; i++)
    {
      const Field *field = baseline->fields->pdata[i];
      if (g_str_equal (field->node, node) && g_str_equal (field->name, name))
        return field;
    }
  return NULL;
}

CwNovelty
cw_baseline_judge (const CwBaseline *baseline, const char *node, const char *field,
                   const CwValueCount *value, guint n_keys)
{
  const Field *earlier = find_field (baseline, node, field);
  if (earlier == NULL || (earlier->n_keys != n_keys && g_hash_table_size (earlier->values) > 0))
    return CW_NOVELTY_UNKNOWN;
  g_autofree char *joined = join_keys (value, n_keys);
  if (g_hash_table_contains (earlier->values, joined))
    return CW_NOVELTY_KNOWN;
  return earlier->partial ? CW_NOVELTY_UNKNOWN : CW_NOVELTY_NEW;
}

guint
cw_baseline_count_new (const CwBaseline *baseline, const CwFieldStats *stats)
{
  guint n = 0, count = 0;
  const CwValueCount *values = cw_value_counts_get (stats->unmatched, &n);
  for (guint i = 0; i < n; i++)
    count += cw_baseline_judge (baseline, stats->node, stats->field, &values[i],
                                cw_recoder_get_n_keys (stats->recoder)) == CW_NOVELTY_NEW;
  return count;
}

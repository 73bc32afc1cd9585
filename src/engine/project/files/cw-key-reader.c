#include "config.h"

#include "project/files/cw-key-reader.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "cw-limits.h"
#include "io/cw-widths.h"
#include "match/conditions/cw-when.h"
#include "project/cw-enums.h"
#include "project/cw-project-private.h"

static void
add_step (GString *steps, char *step)
{
  g_string_append_printf (steps, "%s%s", steps->len > 0 ? ", " : "", step);
  g_free (step);
}

gboolean
cw_read_fail (const CwReadPlace *place, CwErrorCode code, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);

  g_autoptr (GString) steps = g_string_new (NULL);
  g_autofree char *node = cw_text_excerpt (cw_text (place->node));
  g_autofree char *field = cw_text_excerpt (cw_text (place->field));
  if (place->node != NULL)
    add_step (steps, g_strdup_printf (_ ("node \"%s\""), node));
  else if (place->node_number > 0)
    add_step (steps, g_strdup_printf (_ ("node %u"), place->node_number));
  if (place->port_number > 0)
    add_step (steps, g_strdup_printf (_ ("table %u"), place->port_number));
  if (place->field != NULL)
    add_step (steps, g_strdup_printf (_ ("field \"%s\""), field));
  else if (place->field_number > 0)
    add_step (steps, g_strdup_printf (_ ("field %u"), place->field_number));
  if (place->rule_number > 0)
    add_step (steps, g_strdup_printf (_ ("rule %u"), place->rule_number));

  cw_fail (place->error, code, NULL, "%s%s%s", steps->str, steps->len > 0 ? ": " : "", message);
  cw_error_locate (*place->error, place->node, place->field);
  cw_error_get_place (*place->error)->rule = place->rule_number;
  cw_error_get_place (*place->error)->manual = place->rule_number > 0;
  return FALSE;
}

static char *
join_quoted (const char *const *words)
{
  g_autofree char *joined = g_strjoinv ("”, “", (char **) words);
  return g_strconcat ("“", joined, "”", NULL);
}

gboolean
cw_read_check_keys (const CwReadPlace *place, JsonObject *object, const char *const *known)
{
  JsonObjectIter members;
  const char *name;
  json_object_iter_init_ordered (&members, object);
  while (json_object_iter_next_ordered (&members, &name, NULL))
    if (!g_strv_contains (known, name))
      {
        g_autofree char *excerpt = cw_text_excerpt (cw_text (name));
        g_autofree char *keys = join_quoted (known);
        return cw_read_fail (place, CW_ERROR_PROJECT,
                             _ ("There is no key “%s” here. The keys are %s."), excerpt, keys);
      }
  return TRUE;
}

static gboolean
holds (JsonNode *json, GType type)
{
  return json != NULL && JSON_NODE_HOLDS_VALUE (json) && json_node_get_value_type (json) == type;
}

gboolean
cw_read_text (const CwReadPlace *place, const char *name, JsonNode *json, const char **text)
{
  if (json == NULL)
    return cw_read_fail (place, CW_ERROR_PROJECT, _ ("The key “%s” is missing."), name);
  if (!holds (json, G_TYPE_STRING))
    return cw_read_fail (place, CW_ERROR_PROJECT, _ ("“%s” must be text in double quotes."), name);
  *text = json_node_get_string (json);
  return TRUE;
}

gboolean
cw_read_choice (const CwReadPlace *place, const char *name, JsonNode *json,
                const char *const *choices, const char **text)
{
  if (!cw_read_text (place, name, json, text))
    return FALSE;
  if (g_strv_contains (choices, *text))
    return TRUE;
  g_autofree char *excerpt = cw_text_excerpt (cw_text (*text));
  g_autofree char *list = join_quoted (choices);
  return cw_read_fail (place, CW_ERROR_PROJECT, _ ("“%s” cannot be “%s”. Choose one of these: %s."),
                       name, excerpt, list);
}

static gboolean
read_enum (const CwReadPlace *place, const char *name, JsonNode *json, GType type, int *value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  g_autofree const char **nicks = g_new0 (const char *, values->n_values + 1);
  for (guint i = 0, n = 0; i < values->n_values; i++)
    if (!g_str_equal (values->values[i].value_nick, "unset"))
      nicks[n++] = values->values[i].value_nick;
  const char *nick = NULL;
  return cw_read_choice (place, name, json, nicks, &nick) && cw_enum_from_nick (type, nick, value);
}

gboolean
cw_read_number (const CwReadPlace *place, const char *name, JsonNode *json, int least, int *value)
{
  if (!holds (json, G_TYPE_INT64) || json_node_get_int (json) < least ||
      json_node_get_int (json) > G_MAXINT)
    return cw_read_fail (place, CW_ERROR_PROJECT, _ ("“%s” must be a whole number, %d or more."),
                         name, least);
  *value = (int) json_node_get_int (json);
  return TRUE;
}

/* A list that is left out is an empty one: @list is then NULL. */
gboolean
cw_read_list (const CwReadPlace *place, const char *name, JsonNode *json, JsonArray **list,
              guint *n)
{
  *list = json != NULL && JSON_NODE_HOLDS_ARRAY (json) ? json_node_get_array (json) : NULL;
  *n = *list != NULL ? json_array_get_length (*list) : 0;
  return json == NULL || *list != NULL ||
         cw_read_fail (place, CW_ERROR_PROJECT, _ ("“%s” must be a list in square brackets."),
                       name);
}

JsonObject *
cw_read_item (const CwReadPlace *place, JsonArray *list, guint index)
{
  JsonNode *json = json_array_get_element (list, index);
  if (JSON_NODE_HOLDS_OBJECT (json))
    return json_node_get_object (json);
  cw_read_fail (place, CW_ERROR_PROJECT, _ ("This must be an object in curly brackets."));
  return NULL;
}

static gboolean
read_position (const CwReadPlace *place, JsonNode *json, GValue *value)
{
  double xy[2] = { NAN, NAN };
  JsonArray *list = JSON_NODE_HOLDS_ARRAY (json) ? json_node_get_array (json) : NULL;
  for (guint i = 0; i < 2 && list != NULL && json_array_get_length (list) == 2; i++)
    {
      JsonNode *number = json_array_get_element (list, i);
      if (holds (number, G_TYPE_INT64) || holds (number, G_TYPE_DOUBLE))
        xy[i] = json_node_get_double (number);
    }
  if (!(fabs (xy[0]) <= CW_MAX_COORDINATE && fabs (xy[1]) <= CW_MAX_COORDINATE))
    return cw_read_fail (
        place, CW_ERROR_PROJECT,
        _ ("“position” must be two numbers of at most a million, as in [120, 40]."));
  g_value_set_variant (value, g_variant_new ("(dd)", xy[0], xy[1]));
  return TRUE;
}

/* Only a repeated header, as in "cost (2)", can have a usage without an entry. */
static gboolean
is_idle_usage (const char *column, CwUsage usage)
{
  return usage == CW_USAGE_NONE && !g_pattern_match_simple ("* (*)", column);
}

static gboolean
read_columns (const CwReadPlace *place, const CwKey *key, JsonNode *json, GValue *value)
{
  if (!JSON_NODE_HOLDS_OBJECT (json))
    return cw_read_fail (place, CW_ERROR_PROJECT,
                         _ ("“%s” must be an object in curly brackets, with columns as its keys."),
                         key->name);
  if (json_object_get_size (json_node_get_object (json)) > CW_MAX_COLUMNS)
    return cw_read_fail (place, CW_ERROR_LIMIT, _ ("“%s” names more columns than the limit of %u."),
                         key->name, CW_MAX_COLUMNS);

  g_auto (GVariantBuilder) entries =
      G_VARIANT_BUILDER_INIT (G_PARAM_SPEC_VARIANT (key->pspec)->type);
  JsonObjectIter members;
  const char *column;
  JsonNode *member;
  json_object_iter_init_ordered (&members, json_node_get_object (json));
  while (json_object_iter_next_ordered (&members, &column, &member))
    {
      g_autofree char *excerpt = cw_text_excerpt (cw_text (column));
      g_autofree char *name = g_strconcat (key->name, ".", excerpt, NULL);
      int number = 0;
      const char *text = NULL;
      if (key->kind == CW_KEY_NAMES ? !cw_read_text (place, name, member, &text)
                                    : !read_enum (place, name, member, key->enum_type, &number))
        return FALSE;
      if (text != NULL)
        g_variant_builder_add (&entries, "{ss}", column, text);
      else if (key->enum_type != CW_TYPE_USAGE || !is_idle_usage (column, number))
        g_variant_builder_add (&entries, "{si}", column, number);
    }
  g_value_set_variant (value, g_variant_builder_end (&entries));
  return TRUE;
}

static gboolean
read_names (const CwReadPlace *place, const CwKey *key, JsonNode *json, GValue *value)
{
  JsonArray *list;
  guint n;
  if (!cw_read_list (place, key->name, json, &list, &n))
    return FALSE;
  if (n > CW_MAX_COLUMNS)
    return cw_read_fail (place, CW_ERROR_LIMIT, _ ("“%s” names more columns than the limit of %u."),
                         key->name, CW_MAX_COLUMNS);
  g_autofree const char **names = g_new (const char *, n);
  for (guint i = 0; i < n; i++)
    if (!cw_read_text (place, key->name, json_array_get_element (list, i), &names[i]))
      return FALSE;
  g_value_set_variant (value, g_variant_new_strv (names, n));
  return TRUE;
}

static gboolean
read_widths (const CwReadPlace *place, const CwKey *key, JsonNode *json, GValue *value)
{
  JsonArray *list;
  guint n;
  if (!cw_read_list (place, key->name, json, &list, &n))
    return FALSE;
  g_autoptr (GArray) widths = g_array_new (FALSE, TRUE, sizeof (guint));
  g_array_set_size (widths, n);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s[%u]", key->name, i + 1);
      if (!cw_read_number (place, name, json_array_get_element (list, i), 1,
                           &g_array_index (widths, int, i)))
        return FALSE;
    }
  g_value_take_string (value, cw_widths_to_text (widths));
  return TRUE;
}

/* Each column has a test, or a list of tests. @texts keeps the @cell. */
static gboolean
read_when (const CwReadPlace *place, JsonNode *json, GStringChunk *texts, const char **cell)
{
  if (!JSON_NODE_HOLDS_OBJECT (json))
    return cw_read_fail (place, CW_ERROR_PROJECT,
                         _ ("“%s” must be an object in curly brackets, with columns as its keys."),
                         "when");
  g_autoptr (GString) when = g_string_new (NULL);
  JsonObjectIter members;
  const char *column, *test = NULL;
  JsonNode *member;
  json_object_iter_init_ordered (&members, json_node_get_object (json));
  while (json_object_iter_next_ordered (&members, &column, &member))
    {
      g_autofree char *excerpt = cw_text_excerpt (cw_text (column));
      g_autofree char *name = g_strconcat ("when.", excerpt, NULL);
      JsonArray *list = JSON_NODE_HOLDS_ARRAY (member) ? json_node_get_array (member) : NULL;
      for (guint i = 0; i < (list != NULL ? json_array_get_length (list) : 1); i++)
        {
          if (!cw_read_text (place, name, list != NULL ? json_array_get_element (list, i) : member,
                             &test))
            return FALSE;
          cw_when_append (when, column, cw_text (test));
        }
    }
  *cell = g_string_chunk_insert (texts, when->str);
  return TRUE;
}

static gboolean
read_rules (CwReadPlace place, const CwKey *key, JsonNode *json, GValue *value)
{
  JsonArray *list;
  guint n;
  if (!cw_read_list (&place, key->name, json, &list, &n))
    return FALSE;
  gboolean are_manual = key->choices == NULL;
  if (are_manual && n > CW_MAX_MANUAL_RULES)
    return cw_read_fail (
        &place, CW_ERROR_LIMIT,
        _ ("A field can have at most %u manual rules. Move them to a replacement table."),
        CW_MAX_MANUAL_RULES);

  const char *keys[CW_MANUAL_N_COLUMNS + 1] = { NULL };
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    keys[i] = cw_manual_schema ()->columns[i].name;
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);
  g_autofree const char **cells = g_new0 (const char *, (gsize) n *CW_MANUAL_N_COLUMNS);
  for (guint row = 0; row < n; row++)
    {
      place.rule_number = are_manual ? row + 1 : 0;
      JsonObject *rule = cw_read_item (&place, list, row);
      if (rule == NULL || !cw_read_check_keys (&place, rule, are_manual ? keys : key->choices))
        return FALSE;
      for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
        {
          JsonNode *cell = json_object_get_member (rule, keys[i]);
          const char **text = &cells[row * CW_MANUAL_N_COLUMNS + i];
          if (cell != NULL &&
              !(i == CW_MANUAL_COLUMN (CW_USAGE_WHEN) ? read_when (&place, cell, texts, text)
                                                      : cw_read_text (&place, keys[i], cell, text)))
            return FALSE;
        }
    }
  g_value_take_boxed (value, cw_table_new_from_strings (cw_manual_schema (), cells, n));
  return TRUE;
}

static gboolean
read_value (const CwReadPlace *place, const CwKey *key, JsonNode *json, GValue *value)
{
  const char *text = NULL;
  int number = 0;
  gboolean ok = TRUE;
  if ((key->kind == CW_KEY_BOOLEAN || cw_enum_is_truth (key->enum_type)) &&
      !holds (json, G_TYPE_BOOLEAN))
    return cw_read_fail (place, CW_ERROR_PROJECT, _ ("“%s” must be true or false, without quotes."),
                         key->name);

  switch (key->kind)
    {
    case CW_KEY_TEXT:
      if (key->flags & CW_KEY_WIDTHS && !holds (json, G_TYPE_STRING))
        return read_widths (place, key, json, value);
      ok = key->choices != NULL ? cw_read_choice (place, key->name, json, key->choices, &text)
                                : cw_read_text (place, key->name, json, &text);
      g_value_set_string (value, text);
      break;
    case CW_KEY_BOOLEAN:
      g_value_set_boolean (value, json_node_get_boolean (json));
      break;
    case CW_KEY_INT:
      ok = cw_read_number (place, key->name, json, 0, &number);
      g_value_set_int (value, number);
      break;
    case CW_KEY_PORT:
      ok = cw_read_number (place, key->name, json, 1, &number);
      g_value_set_uint (value, number);
      break;
    case CW_KEY_ENUM:
      if (cw_enum_is_truth (key->enum_type))
        cw_enum_from_nick (key->enum_type, json_node_get_boolean (json) ? "true" : "false",
                           &number);
      else
        ok = read_enum (place, key->name, json, key->enum_type, &number);
      g_value_set_enum (value, number);
      break;
    case CW_KEY_POSITION:
      return read_position (place, json, value);
    case CW_KEY_COLUMNS:
    case CW_KEY_NAMES:
      return read_columns (place, key, json, value);
    case CW_KEY_LIST:
      return read_names (place, key, json, value);
    case CW_KEY_RULES:
      return read_rules (*place, key, json, value);
    }
  return ok;
}

gboolean
cw_read_keys (const CwReadPlace *place, JsonObject *object, CwPart *part)
{
  GPtrArray *keys = cw_part_get_keys (part);
  g_autofree const char **known = g_new0 (const char *, keys->len + 4);
  guint n_known = 0;
  for (; n_known < keys->len; n_known++)
    known[n_known] = ((CwKey *) keys->pdata[n_known])->name;
  if (CW_IS_NODE (part))
    known[n_known++] = "type";
  if (CW_IS_REPLACE_NODE (part))
    {
      known[n_known++] = "tables";
      known[n_known++] = "fields";
    }

  /* This key is retired: amounts are always read. */
  if (CW_IS_READ_NODE (part))
    json_object_remove_member (object, "amounts");
  if (!cw_read_check_keys (place, object, known))
    return FALSE;

  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      JsonNode *json = json_object_get_member (object, key->name);
      if (json == NULL || key->flags & CW_KEY_IDENTITY)
        continue;
      g_auto (GValue) value = G_VALUE_INIT;
      if (!read_value (place, key, json, g_value_init (&value, key->pspec->value_type)))
        {
          cw_error_get_place (*place->error)->setting = key->name;
          return FALSE;
        }
      cw_part_set_key (part, key, &value);
    }
  return TRUE;
}

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-address.h"
#include "io/bytes/cw-output-file.h"
#include "io/cw-widths.h"
#include "match/conditions/cw-when.h"
#include "project/cw-column-map.h"
#include "project/cw-enums.h"
#include "project/cw-inputs.h"
#include "project/cw-project-private.h"

/* Lays JSON out for a diff: a line for each key, and one for each whole rule. */
typedef struct
{
  GString *out;
  guint depth;
} Writer;

static void
put_text (GString *out, CwText text)
{
  static const char plain[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
  g_string_append_c (out, '"');
  for (gsize i = 0; i < text.len; i++)
    {
      const char *special = memchr (plain, text.data[i], sizeof plain - 1);
      if (special != NULL)
        g_string_append_c (g_string_append_c (out, '\\'), escaped[special - plain]);
      else if (g_ascii_iscntrl (text.data[i]))
        g_string_append_printf (out, "\\u%04x", text.data[i]);
      else
        g_string_append_c (out, text.data[i]);
    }
  g_string_append_c (out, '"');
}

static gboolean
is_just_opened (const Writer *writer)
{
  return strchr ("[{", writer->out->str[writer->out->len - 1]) != NULL;
}

static void
new_line (Writer *writer)
{
  g_string_append_c (writer->out, '\n');
  for (guint i = 0; i < writer->depth; i++)
    g_string_append (writer->out, "  ");
}

/* Starts the next member of an object or, with a NULL @name, the next item of a list. */
static void
next (Writer *writer, const char *name)
{
  if (!is_just_opened (writer))
    g_string_append_c (writer->out, ',');
  new_line (writer);
  if (name == NULL)
    return;
  put_text (writer->out, cw_text (name));
  g_string_append (writer->out, ": ");
}

static void
open_bracket (Writer *writer, char bracket)
{
  g_string_append_c (writer->out, bracket);
  writer->depth++;
}

static void
close_bracket (Writer *writer, char bracket)
{
  writer->depth--;
  if (!is_just_opened (writer))
    new_line (writer);
  g_string_append_c (writer->out, bracket);
}

static void
put_list (GString *out, const char *const *texts)
{
  g_string_append_c (out, '[');
  for (guint i = 0; texts[i] != NULL; i++)
    put_text (g_string_append (out, i > 0 ? ", " : ""), cw_text (texts[i]));
  g_string_append_c (out, ']');
}

/* Several tests of one column are a list. */
static void
put_when (GString *out, CwText cell)
{
  g_auto (GStrv) pairs = cw_when_split (cell);
  g_autoptr (GHashTable) done = g_hash_table_new (g_str_hash, g_str_equal);
  g_string_append_c (out, '{');
  for (char **pair = pairs; *pair != NULL; pair += 2)
    {
      if (!g_hash_table_add (done, *pair))
        continue;
      g_autoptr (GPtrArray) tests = g_ptr_array_new_null_terminated (1, NULL, TRUE);
      for (char **other = pair; *other != NULL; other += 2)
        if (g_str_equal (*other, *pair))
          g_ptr_array_add (tests, other[1]);
      put_text (g_string_append (out, pair > pairs ? ", " : ""), cw_text (*pair));
      g_string_append (out, ": ");
      if (tests->len > 1)
        put_list (out, (const char *const *) tests->pdata);
      else
        put_text (out, cw_text (pair[1]));
    }
  g_string_append_c (out, '}');
}

static void
put_rules (Writer *writer, const CwTable *rules)
{
  open_bracket (writer, '[');
  for (guint row = 0; row < rules->n_rows; row++)
    {
      next (writer, NULL);
      g_string_append_c (writer->out, '{');
      for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
        {
          if (cw_table_get (rules, row, i).len == 0)
            continue;
          g_string_append (writer->out, is_just_opened (writer) ? "" : ", ");
          put_text (writer->out, cw_text (cw_manual_schema ()->columns[i].name));
          g_string_append (writer->out, ": ");
          (i == CW_MANUAL_COLUMN (CW_USAGE_WHEN) ? put_when : put_text) (
              writer->out, cw_table_get (rules, row, i));
        }
      g_string_append_c (writer->out, '}');
    }
  close_bracket (writer, ']');
}

static void
put_columns (Writer *writer, GVariant *map, GType enum_type)
{
  open_bracket (writer, '{');
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      int value = 0;
      const char *text = NULL;
      next (writer, enum_type != 0 ? cw_column_map_get_at (map, i, &value)
                                   : cw_name_map_get_at (map, i, &text));
      put_text (writer->out, cw_text (text != NULL ? text : cw_enum_to_nick (enum_type, value)));
    }
  close_bracket (writer, '}');
}

static void
put_position (GString *out, GVariant *position)
{
  double x, y;
  char x_text[G_ASCII_DTOSTR_BUF_SIZE], y_text[G_ASCII_DTOSTR_BUF_SIZE];
  g_variant_get (position, "(dd)", &x, &y);
  g_string_append_printf (out, "[%s, %s]", g_ascii_formatd (x_text, sizeof x_text, "%.15g", x),
                          g_ascii_formatd (y_text, sizeof y_text, "%.15g", y));
}

/* Returns FALSE for text that was typed wrong, which is kept as it is. */
static gboolean
put_widths (GString *out, const char *typed)
{
  g_autoptr (GArray) widths = cw_widths_parse (typed);
  g_autofree char *text = widths != NULL ? cw_widths_to_text (widths) : NULL;
  if (text != NULL)
    g_string_append_printf (out, "[%s]", text);
  return text != NULL;
}

static void
put_value (Writer *writer, const CwKey *key, const GValue *value)
{
  switch (key->kind)
    {
    case CW_KEY_TEXT:
      if (!(key->flags & CW_KEY_WIDTHS) || !put_widths (writer->out, g_value_get_string (value)))
        put_text (writer->out, cw_text (g_value_get_string (value)));
      break;
    case CW_KEY_BOOLEAN:
      g_string_append (writer->out, g_value_get_boolean (value) ? "true" : "false");
      break;
    case CW_KEY_INT:
      g_string_append_printf (writer->out, "%d", g_value_get_int (value));
      break;
    case CW_KEY_PORT:
      g_string_append_printf (writer->out, "%u", g_value_get_uint (value));
      break;
    case CW_KEY_ENUM:
      g_string_append_printf (writer->out, cw_enum_is_truth (key->enum_type) ? "%s" : "\"%s\"",
                              cw_enum_to_nick (key->enum_type, g_value_get_enum (value)));
      break;
    case CW_KEY_POSITION:
      put_position (writer->out, g_value_get_variant (value));
      break;
    case CW_KEY_COLUMNS:
    case CW_KEY_NAMES:
      put_columns (writer, g_value_get_variant (value), key->enum_type);
      break;
    case CW_KEY_LIST:
      {
        g_autofree const char **names = g_variant_get_strv (g_value_get_variant (value), NULL);
        put_list (writer->out, names);
        break;
      }
    case CW_KEY_RULES:
      put_rules (writer, g_value_get_boxed (value));
      break;
    }
}

static void put_part (Writer *writer, CwPart *part);

static void
put_children (Writer *writer, CwReplaceNode *node)
{
  if (cw_replace_node_get_n_ports (node) > 0)
    {
      next (writer, "tables");
      open_bracket (writer, '[');
      for (guint i = 0; i < cw_replace_node_get_n_ports (node); i++)
        put_part (writer, CW_PART (cw_replace_node_get_port (node, i)));
      close_bracket (writer, ']');
    }
  if (cw_replace_node_get_n_fields (node) > 0)
    {
      next (writer, "fields");
      open_bracket (writer, '[');
      for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
        put_part (writer, CW_PART (cw_replace_node_get_field (node, i)));
      close_bracket (writer, ']');
    }
}

/* A field that tidies and names no method is read as a manual one. */
static gboolean
needs_default (CwPart *part, const CwKey *key)
{
  return CW_IS_FIELD (part) && g_str_equal (key->name, "method") &&
         cw_field_tidies (cw_field_get_options (CW_FIELD (part)));
}

static void
put_part (Writer *writer, CwPart *part)
{
  GPtrArray *keys = cw_part_get_keys (part);
  next (writer, NULL);
  open_bracket (writer, '{');
  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      if (cw_part_key_is_default (part, key) && !needs_default (part, key))
        continue;
      g_auto (GValue) value = G_VALUE_INIT;
      cw_part_get_key (part, key, &value);
      if (key->flags & CW_KEY_PATH)
        g_value_take_string (&value, cw_path_without_password (g_value_get_string (&value)));
      next (writer, key->name);
      put_value (writer, key, &value);
      if (CW_IS_NODE (part) && key->flags & CW_KEY_IDENTITY)
        {
          next (writer, "type");
          put_text (writer->out, cw_text (cw_node_get_kind (CW_NODE (part))));
        }
    }
  if (CW_IS_REPLACE_NODE (part))
    put_children (writer, CW_REPLACE_NODE (part));
  close_bracket (writer, '}');
}

char *
cw_project_to_json (CwProject *self, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (self), NULL);

  g_autoptr (GString) out = g_string_new (NULL);
  Writer writer = { out };
  open_bracket (&writer, '{');
  next (&writer, "format");
  g_string_append (out, G_STRINGIFY (CW_PROJECT_FORMAT));
  next (&writer, "nodes");
  open_bracket (&writer, '[');
  for (guint i = 0; i < cw_project_get_n_nodes (self); i++)
    {
      CwNode *node = cw_project_get_node (self, i);
      gsize start = out->len;
      put_part (&writer, CW_PART (node));
      if (!g_utf8_validate_len (out->str + start, out->len - start, NULL))
        {
          g_autofree char *name = cw_node_dup_display_name (node);
          cw_fail (
              error, CW_ERROR_PROJECT, "path",
              _ ("The path of “%s” is not UTF-8, so a project cannot hold it. Rename the file or its folder."),
              name);
          return NULL;
        }
    }
  close_bracket (&writer, ']');
  close_bracket (&writer, '}');
  g_string_append_c (out, '\n');
  return g_string_free (g_steal_pointer (&out), FALSE);
}

gboolean
cw_project_save (CwProject *self, const char *path, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (self) && path != NULL, FALSE);

  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (CwInputs) inputs = cw_inputs_new (self);
  if (cw_inputs_contain (inputs, path, NULL))
    return cw_fail (error, CW_ERROR_OUTPUT, NULL,
                    _ ("The project reads %s. Save the project under another name."), name);

  /* The project itself moves only once the file is written. */
  g_autoptr (CwProject) moved = cw_project_copy (self);
  cw_project_rebase (moved, path);
  g_autofree char *json = cw_project_to_json (moved, error);
  if (json == NULL)
    return FALSE;

  /* A file that would not open again, being past a limit, must not replace one that does. */
  g_autoptr (CwProject) reopened = cw_project_from_json (json, -1, path, error);
  if (reopened == NULL || !cw_output_file_save (path, cw_project_find_rules_audience (self), json,
                                                strlen (json), error))
    return FALSE;
  cw_project_rebase (self, path);
  return TRUE;
}

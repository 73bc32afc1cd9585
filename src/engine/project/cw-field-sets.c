#include "project/cw-field-sets.h"

#include "project/cw-column-map.h"
#include "project/cw-part-private.h"

static CwReplaceNode *
get_node (CwField *field)
{
  return CW_REPLACE_NODE (cw_part_get_owner (CW_PART (field)));
}

GStrv
cw_field_dup_columns (CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  guint n = cw_field_count_columns (options);
  GStrv names = g_new0 (char *, n + 1);
  for (guint i = 0; i < n; i++)
    names[i] = g_strdup (cw_field_name_column (options, i));
  return names;
}

/* A set can have no output_name, so the node's "columns" keeps the name of an added column. */
static void
keep_output_name (CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  GVariant *renames = cw_replace_node_get_columns (get_node (field));
  if (options->output_name != NULL && options->output == CW_OUTPUT_ADD &&
      options->method != CW_METHOD_NONE)
    {
      g_autofree char *usual = g_strconcat (options->name, "_Replace", NULL);
      const char *name = options->output_name;
      int entry = cw_column_map_find (renames, NULL, name);
      if (entry >= 0)
        cw_name_map_get_at (renames, entry, &name);
      GVariant *kept = g_variant_new_string (name);
      cw_column_map_set (get_node (field), "columns", NULL, options->output_name, NULL);
      cw_column_map_set (get_node (field), "columns", NULL, usual, kept);
    }
  g_object_set (field, "output-name", NULL, NULL);
}

CwField *
cw_field_set_columns (CwField *field, const char *const *names)
{
  CwReplaceNode *node = get_node (field);
  CwField *heir = names[0] != NULL ? cw_replace_node_ensure_named (node, names[0]) : NULL;
  if (heir != NULL && heir != field)
    cw_part_copy_keys (CW_PART (heir), CW_PART (field), (const char *const[]){ "also", NULL });
  if (heir != field)
    cw_replace_node_remove_field (node, field);
  if (heir != NULL)
    g_object_set (heir, "also", g_variant_new_strv (names + 1, -1), NULL);
  return heir;
}

static GHashTable *
index_names (const char *const *names)
{
  GHashTable *index = g_hash_table_new (g_str_hash, g_str_equal);
  for (; *names != NULL; names++)
    g_hash_table_add (index, (char *) *names);
  return index;
}

/* Spares the (nullable) @kept. */
static void
release (CwReplaceNode *node, const char *const *names, CwField *kept)
{
  g_autoptr (GHashTable) leaving = index_names (names);
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    if (cw_replace_node_get_field (node, i) != kept)
      g_ptr_array_add (fields, cw_replace_node_get_field (node, i));
  for (guint i = 0; i < fields->len; i++)
    {
      g_auto (GStrv) columns = cw_field_dup_columns (fields->pdata[i]);
      g_autoptr (GPtrArray) staying = g_ptr_array_new ();
      for (char **name = columns; *name != NULL; name++)
        if (!g_hash_table_contains (leaving, *name))
          g_ptr_array_add (staying, *name);
      g_ptr_array_add (staying, NULL);
      if (staying->len <= g_strv_length (columns))
        cw_field_set_columns (fields->pdata[i], (const char *const *) staying->pdata);
    }
}

void
cw_replace_node_release (CwReplaceNode *node, const char *const *names)
{
  release (node, names, NULL);
}

gboolean
cw_field_could_join (CwField *field, CwField *other)
{
  GPtrArray *keys = cw_part_get_keys (CW_PART (field));
  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      if (key->flags & CW_KEY_IDENTITY || g_str_equal (key->name, "also"))
        continue;
      g_auto (GValue) own = G_VALUE_INIT, others = G_VALUE_INIT;
      cw_part_get_key (CW_PART (field), key, &own);
      cw_part_get_key (CW_PART (other), key, &others);
      if (!cw_key_values_equal (key, &own, &others))
        return FALSE;
    }
  return TRUE;
}

void
cw_field_add_columns (CwField *field, const char *const *names)
{
  g_auto (GStrv) own = cw_field_dup_columns (field);
  g_autoptr (GHashTable) present = index_names ((const char *const *) own);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) own);
  for (const char *const *name = names; *name != NULL; name++)
    if (g_hash_table_add (present, (char *) *name))
      g_strv_builder_add (builder, *name);
  g_auto (GStrv) all = g_strv_builder_end (builder);

  release (get_node (field), names, field);
  if (all[1] != NULL)
    keep_output_name (field);
  cw_field_set_columns (field, (const char *const *) all);
}

CwField *
cw_field_take_out (CwField *set, const char *const *names)
{
  CwReplaceNode *node = get_node (set);
  g_autoptr (CwField) settings = cw_field_new ("");
  cw_part_copy_keys (CW_PART (settings), CW_PART (set), (const char *const[]){ "also", NULL });
  cw_replace_node_release (node, names);
  CwField *own = cw_replace_node_ensure_named (node, names[0]);
  cw_part_copy_keys (CW_PART (own), CW_PART (settings), NULL);
  return cw_field_set_columns (own, names);
}

#include "project/cw-column-map.h"

guint
cw_column_map_size (GVariant *map)
{
  return map != NULL ? g_variant_n_children (map) : 0;
}

const char *
cw_column_map_get_at (GVariant *map, guint index, int *value)
{
  g_return_val_if_fail (index < cw_column_map_size (map), NULL);
  const char *name = NULL;
  g_variant_get_child (map, index, "{&si}", &name, value);
  return name;
}

static gboolean
names_column (const char *entry, const CwSchema *schema, const char *name)
{
  return schema != NULL ? cw_schema_find (schema, entry) == cw_schema_find (schema, name)
                        : cw_same_name (entry, name);
}

int
cw_column_map_find (GVariant *map, const CwSchema *schema, const char *name)
{
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      const char *entry;
      g_variant_get_child (map, i, "{&s*}", &entry, NULL);
      if (names_column (entry, schema, name))
        return i;
    }
  return -1;
}

const char *
cw_name_map_get_at (GVariant *map, guint index, const char **other)
{
  g_return_val_if_fail (index < cw_column_map_size (map), NULL);
  const char *name = NULL;
  g_variant_get_child (map, index, "{&s&s}", &name, other);
  return name;
}

const char *
cw_name_map_lookup (GVariant *map, const CwSchema *schema, guint column)
{
  const char *other = NULL;
  int index = cw_column_map_find (map, schema, schema->columns[column].name);
  if (index >= 0)
    cw_name_map_get_at (map, index, &other);
  return other;
}

void
cw_column_map_set (gpointer part, const char *key, const CwSchema *schema, const char *name,
                   GVariant *value)
{
  g_autoptr (GVariant) map = NULL;
  g_object_get (part, key, &map, NULL);
  if (map == NULL && value == NULL)
    return;

  gboolean exactly = schema == NULL && value == NULL;
  GVariantBuilder entries =
      G_VARIANT_BUILDER_INIT (map != NULL ? g_variant_get_type (map) : G_VARIANT_TYPE_ARRAY);
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      const char *entry;
      g_autoptr (GVariant) old = NULL;
      g_variant_get_child (map, i, "{&s*}", &entry, &old);
      gboolean is_meant = exactly ? g_str_equal (entry, name) : names_column (entry, schema, name);
      GVariant *kept = is_meant ? g_steal_pointer (&value) : old;
      if (kept != NULL)
        g_variant_builder_add (&entries, "{s*}", entry, kept);
    }
  if (value != NULL)
    g_variant_builder_add (&entries, "{s*}", name, value);
  g_object_set (part, key, g_variant_builder_end (&entries), NULL);
}

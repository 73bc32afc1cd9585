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

int
cw_column_map_lookup (GVariant *map, const CwSchema *schema, guint column)
{
  int value = 0;
  for (guint i = 0; i < cw_column_map_size (map); i++)
    if (cw_schema_find (schema, cw_column_map_get_at (map, i, &value)) == (int) column)
      return value;
  return 0;
}

GVariant *
cw_column_map_with (GVariant *map, const CwSchema *schema, guint column, int value)
{
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{si}"));
  gboolean to_add = value != CW_NO_ENTRY;
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      int old = 0;
      const char *name = cw_column_map_get_at (map, i, &old);
      if (cw_schema_find (schema, name) != (int) column)
        g_variant_builder_add (&entries, "{si}", name, old);
      else if (to_add)
        {
          g_variant_builder_add (&entries, "{si}", name, value);
          to_add = FALSE;
        }
    }
  if (to_add)
    g_variant_builder_add (&entries, "{si}", schema->columns[column].name, value);
  return g_variant_builder_end (&entries);
}

GVariant *
cw_column_map_without (GVariant *map, guint index)
{
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{si}"));
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      int value = 0;
      const char *name = cw_column_map_get_at (map, i, &value);
      if (i != index)
        g_variant_builder_add (&entries, "{si}", name, value);
    }
  return g_variant_builder_end (&entries);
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
  for (guint i = 0; i < cw_column_map_size (map); i++)
    if (cw_schema_find (schema, cw_name_map_get_at (map, i, &other)) == (int) column)
      return other;
  return NULL;
}

GVariant *
cw_name_map_with (GVariant *map, const CwSchema *schema, guint column, const char *other)
{
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      const char *kept = NULL, *name = cw_name_map_get_at (map, i, &kept);
      if (cw_schema_find (schema, name) == (int) column)
        kept = g_steal_pointer (&other);
      if (kept != NULL)
        g_variant_builder_add (&entries, "{ss}", name, kept);
    }
  if (other != NULL)
    g_variant_builder_add (&entries, "{ss}", schema->columns[column].name, other);
  return g_variant_builder_end (&entries);
}

#pragma once

#include <glib-object.h>

#include "table/cw-schema.h"

/* The value of a key that says something about some columns. It is (nullable), and maps their names
 * to values of an enum (a{si}: "types" and "usage") or to other names (a{ss}: "keys", "columns").
 */
guint cw_column_map_size (GVariant *map);
const char *cw_column_map_get_at (GVariant *map, guint index, int *value);
const char *cw_name_map_get_at (GVariant *map, guint index, const char **other);

/* The position of the entry for the column @name of @schema, or -1. Without a @schema, any spelling
 * of that name counts. */
int cw_column_map_find (GVariant *map, const CwSchema *schema, const char *name);

/* Returns: (transfer none) (nullable): the name that goes with @column of @schema */
const char *cw_name_map_lookup (GVariant *map, const CwSchema *schema, guint column);

/* Gives that entry the floating @value in the map at @key of @part. NULL removes the entry:
 * without a @schema only the one spelt as @name, since another spelling may be another column. */
void cw_column_map_set (gpointer part, const char *key, const CwSchema *schema, const char *name,
                        GVariant *value);

#pragma once

#include "table/cw-schema.h"

/* The value of a "types" or "usage" key: a (nullable) a{si} from column names to values of an
 * enum, whose 0 is the default. The functions that change one return a new, floating one. */

#define CW_NO_ENTRY (-1) /* as a value for cw_column_map_with() */

guint cw_column_map_size (GVariant *map);
const char *cw_column_map_get_at (GVariant *map, guint index, int *value);
int cw_column_map_lookup (GVariant *map, const CwSchema *schema, guint column);
GVariant *cw_column_map_with (GVariant *map, const CwSchema *schema, guint column, int value);
GVariant *cw_column_map_without (GVariant *map, guint index);

/* The value of a "keys" or "columns" key: a (nullable) a{ss} from column names to other names. Its
 * size is cw_column_map_size(). */

const char *cw_name_map_get_at (GVariant *map, guint index, const char **other);

/* Returns: (transfer none) (nullable): the name that goes with @column of @schema */
const char *cw_name_map_lookup (GVariant *map, const CwSchema *schema, guint column);

/* A NULL @other removes the entry. */
GVariant *cw_name_map_with (GVariant *map, const CwSchema *schema, guint column, const char *other);

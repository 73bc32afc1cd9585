#pragma once

#include "table/cw-arena.h"

/* For each of @n rows, the row of a source that it comes from. A source's row may come several
 * times or not at all, but the order is kept. */
typedef struct
{
  guint n;
  const guint *from; /* (nullable): NULL where each row is the source's row of that number */
} CwRowMap;

static inline guint
cw_row_map_get (CwRowMap map, guint row)
{
  return map.from != NULL ? map.from[row] : row;
}

/* How many rows come from before @source_row, which is also the first row that does not. */
guint cw_row_map_find (CwRowMap map, guint64 source_row);

/* Takes an array with an item of @size bytes for each of the source's rows.
 * Returns: (transfer none): one with an item for each row: @items itself, or a copy in @arena */
gpointer cw_row_map_apply (CwRowMap map, gconstpointer items, gsize size, CwArena *arena);

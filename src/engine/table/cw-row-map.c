#include "table/cw-row-map.h"

guint
cw_row_map_find (CwRowMap map, guint64 source_row)
{
  if (map.from == NULL)
    return MIN (source_row, map.n);
  guint low = 0, high = map.n;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      if (map.from[middle] < source_row)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gpointer
cw_row_map_apply (CwRowMap map, gconstpointer items, gsize size, CwArena *arena)
{
  if (map.from == NULL)
    return (gpointer) items;
  char *mapped = cw_arena_alloc (arena, map.n * size);
  for (guint row = 0; row < map.n; row++)
    memcpy (mapped + row * size, (const char *) items + map.from[row] * size, size);
  return mapped;
}

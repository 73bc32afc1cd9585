#include "suggest/similar/cw-number-map.h"

typedef struct __attribute__ ((packed)) CwNumberSlot
{
  guint64 hash;
  guint32 after; /* the number plus one, so that 0 is free */
} Slot;

static inline Slot *
find_slot (const CwNumberMap *map, guint64 hash)
{
  gsize at = hash & map->mask;
  while (map->slots[at].after != 0 && map->slots[at].hash != hash)
    at = (at + 1) & map->mask;
  return &map->slots[at];
}

static void
grow (CwNumberMap *map)
{
  gsize size = MAX (256, 2 * (map->mask + 1));
  CwNumberMap larger = { g_new0 (Slot, size), map->n, size - 1 };
  for (gsize i = 0; map->slots != NULL && i <= map->mask; i++)
    if (map->slots[i].after != 0)
      *find_slot (&larger, map->slots[i].hash) = map->slots[i];
  g_free (map->slots);
  *map = larger;
}

guint32
cw_number_map_add (CwNumberMap *map, guint64 hash, guint32 number)
{
  if (map->slots == NULL || 3 * map->n >= 2 * map->mask)
    grow (map);
  Slot *slot = find_slot (map, hash);
  if (slot->after == 0)
    {
      *slot = (Slot){ hash, number + 1 };
      map->n++;
    }
  return slot->after - 1;
}

guint32
cw_number_map_get (const CwNumberMap *map, guint64 hash)
{
  return map->slots != NULL ? find_slot (map, hash)->after - 1 : CW_NO_NUMBER;
}

void
cw_number_map_expect (const CwNumberMap *map, guint64 hash)
{
  if (map->slots != NULL)
    __builtin_prefetch (&map->slots[hash & map->mask]);
}

void
cw_number_map_clear (CwNumberMap *map)
{
  g_free (map->slots);
  *map = (CwNumberMap){ 0 };
}

#pragma once

#include <glib.h>

#define CW_NO_NUMBER G_MAXUINT32

/* Numbers by 64-bit hashes, which stand for what was hashed. Zeroed memory is an empty map.
 * With a CwKeySet in its place, grouping a million names takes nearly twice as long. */
typedef struct
{
  struct CwNumberSlot *slots;
  gsize n, mask;
} CwNumberMap;

/* Returns: the number of @hash, which is @number unless it had one */
guint32 cw_number_map_add (CwNumberMap *map, guint64 hash, guint32 number);

/* Returns: the number of @hash, or CW_NO_NUMBER */
guint32 cw_number_map_get (const CwNumberMap *map, guint64 hash);

/* For a number that is a key. Unhashed, those in a row would fill slots that a search must pass. */
static inline guint64
cw_hash_number (guint32 number)
{
  guint64 spread = number * 0x9e3779b97f4a7c15U;
  return spread ^ spread >> 32;
}

/* Readies the memory that @hash is about to need. */
void cw_number_map_expect (const CwNumberMap *map, guint64 hash);
void cw_number_map_clear (CwNumberMap *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwNumberMap, cw_number_map_clear)

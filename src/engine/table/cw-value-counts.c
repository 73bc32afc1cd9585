#include "table/cw-value-counts.h"

#include "cw-limits.h"
#include "table/cw-arena.h"

#define MAX_TEXT_BYTES (32 * CW_MIB)
#define LARGE_VALUES 2000000
#define LARGE_TEXT_BYTES (256 * CW_MIB)
#define PREFETCH_DISTANCE 12

/* A slot holds an entry's number, from 1, under the high bits of its hash. */
#define NUMBER_MASK 0x1fffffU
G_STATIC_ASSERT (CW_MAX_DISTINCT_VALUES < LARGE_VALUES && LARGE_VALUES < NUMBER_MASK);

struct _CwValueCounts
{
  GArray *entries;
  CwArena arena;
  gsize text_bytes;
  guint32 *slots;
  guint32 slot_mask;
  gboolean partial;
  guint most_values;
  gsize most_bytes;
  guint n_keys;
  CwText *keys; /* of all entries, once they are sorted */
};

CwValueCounts *
cw_value_counts_new (void)
{
  CwValueCounts *counts = g_atomic_rc_box_new0 (CwValueCounts);
  counts->entries = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  counts->most_values = CW_MAX_DISTINCT_VALUES;
  counts->most_bytes = MAX_TEXT_BYTES;
  counts->slot_mask = 255;
  counts->slots = g_new0 (guint32, counts->slot_mask + 1);
  return counts;
}

CwValueCounts *
cw_value_counts_new_keyed (guint n_keys)
{
  CwValueCounts *counts = cw_value_counts_new ();
  counts->n_keys = n_keys;
  return counts;
}

CwValueCounts *
cw_value_counts_new_large (void)
{
  CwValueCounts *counts = cw_value_counts_new ();
  counts->most_values = LARGE_VALUES;
  counts->most_bytes = LARGE_TEXT_BYTES;
  return counts;
}

CwValueCounts *
cw_value_counts_ref (CwValueCounts *counts)
{
  return g_atomic_rc_box_acquire (counts);
}

static void
counts_clear (gpointer data)
{
  CwValueCounts *counts = data;
  g_array_unref (counts->entries);
  cw_arena_clear (&counts->arena);
  g_free (counts->slots);
  g_free (counts->keys);
}

void
cw_value_counts_unref (CwValueCounts *counts)
{
  g_atomic_rc_box_release_full (counts, counts_clear);
}

static inline guint32
tag_of (guint64 hash)
{
  return (guint32) (hash >> 32) & ~NUMBER_MASK;
}

static inline CwValueCount *
entry_at (const CwValueCounts *counts, guint32 slot)
{
  return &g_array_index (counts->entries, CwValueCount, (slot & NUMBER_MASK) - 1);
}

static inline guint32 *
find_slot (const CwValueCounts *counts, CwText value, guint64 hash)
{
  for (guint32 at = hash;; at++)
    {
      guint32 *slot = &counts->slots[at & counts->slot_mask];
      if (*slot == 0 || ((*slot & ~NUMBER_MASK) == tag_of (hash) &&
                         cw_text_equal (entry_at (counts, *slot)->value, value)))
        return slot;
    }
}

static void
grow_slots (CwValueCounts *counts)
{
  g_free (counts->slots);
  counts->slot_mask = counts->slot_mask * 4 + 3;
  counts->slots = g_new0 (guint32, counts->slot_mask + 1);
  for (guint number = 1; number <= counts->entries->len; number++)
    {
      CwText value = entry_at (counts, number)->value;
      guint64 hash = cw_text_hash (value);
      *find_slot (counts, value, hash) = tag_of (hash) | number;
    }
}

void
cw_value_counts_add (CwValueCounts *counts, const CwText *values, const guint64 *hashes, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      if (i + PREFETCH_DISTANCE < n)
        __builtin_prefetch (&counts->slots[hashes[i + PREFETCH_DISTANCE] & counts->slot_mask]);
      guint32 *slot = find_slot (counts, values[i], hashes[i]);
      if (*slot != 0)
        entry_at (counts, *slot)->count++;
      else if (counts->entries->len == counts->most_values ||
               counts->text_bytes > counts->most_bytes)
        counts->partial = TRUE;
      else
        {
          CwValueCount entry = { cw_arena_copy (&counts->arena, values[i]), 1 };
          g_array_append_val (counts->entries, entry);
          counts->text_bytes += values[i].len;
          *slot = tag_of (hashes[i]) | counts->entries->len;
          if (counts->entries->len > counts->slot_mask / 2)
            grow_slots (counts);
        }
    }
}

static int
most_frequent_first (gconstpointer a, gconstpointer b)
{
  const CwValueCount *left = a, *right = b;
  return (left->count < right->count) - (left->count > right->count);
}

static void
split_keys (CwValueCounts *counts)
{
  CwText *keys = counts->keys = g_new (CwText, (gsize) counts->entries->len * counts->n_keys);
  for (guint i = 0; i < counts->entries->len; i++, keys += counts->n_keys)
    {
      CwValueCount *entry = &g_array_index (counts->entries, CwValueCount, i);
      for (guint k = counts->n_keys; k-- > 0;)
        {
          const char *mark = memrchr (entry->value.data, CW_KEY_MARK, entry->value.len);
          keys[k] = (CwText){ mark + 1, entry->value.data + entry->value.len - mark - 1 };
          entry->value.len = mark - entry->value.data;
        }
      entry->keys = keys;
    }
}

void
cw_value_counts_sort (CwValueCounts *counts)
{
  g_clear_pointer (&counts->slots, g_free);
  g_array_sort (counts->entries, most_frequent_first);
  if (counts->n_keys > 0 && counts->keys == NULL)
    split_keys (counts);
}

const CwValueCount *
cw_value_counts_get (const CwValueCounts *counts, guint *n)
{
  *n = counts->entries->len;
  return (const CwValueCount *) counts->entries->data;
}

gboolean
cw_value_counts_is_partial (const CwValueCounts *counts)
{
  return counts->partial;
}

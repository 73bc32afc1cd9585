#include "table/cw-key-set.h"

#include "table/cw-vector.h"

#define BUCKET_SLOTS 12
#define BUCKET_LOAD 7
#define SHORT_KEY (2 * CW_VECTOR_SIZE)

/* How many lookups are in flight together. */
#define GROUP 64

/* One cache line: a byte of each key's hash, compared all at once, and where the keys are. */
typedef struct
{
  char tags[BUCKET_SLOTS];
  guint32 used;
  guint32 places[BUCKET_SLOTS];
} Bucket;

typedef struct
{
  gint32 number;
  guint32 len;
  char key[];
} Entry;

struct _CwKeySet
{
  Bucket *buckets;
  gsize n_buckets;
  gsize size;
  guint32 *entries; /* end to end; the one at place 0 equals no key */
  gsize entries_used;
  gsize entries_room;
};

static inline gsize
entry_words (gsize len)
{
  return (sizeof (Entry) + len + 3) / 4;
}

static inline Entry *
get_entry (const CwKeySet *set, gsize place)
{
  return (Entry *) (set->entries + place);
}

/* Keys are mostly short and of uneven length, which a loop would mispredict. */
static inline guint64
hash_key (CwText key)
{
  static const guint64 ramp[8] = { G_MAXUINT64, G_MAXUINT64, G_MAXUINT64, G_MAXUINT64 };
  if (G_UNLIKELY (key.len > SHORT_KEY))
    return cw_text_hash (key);

  guint64 words[4], masks[4];
  memcpy (words, key.data, sizeof words);
  memcpy (masks, (const char *) ramp + SHORT_KEY - key.len, sizeof masks);
  guint64 head = cw_hash_mix ((words[0] & masks[0]) ^ 0xa0761d6478bd642fU,
                              (words[1] & masks[1]) ^ 0xe7037ed1a0b428dbU);
  guint64 tail = cw_hash_mix ((words[2] & masks[2]) ^ 0x8ebc6af09c88c6e3U,
                              (words[3] & masks[3]) ^ 0x589965cc75374cc3U);
  return cw_hash_mix (head ^ tail, 0xd6e8feb86659fd93U);
}

static inline gboolean
entry_has_key (const Entry *entry, CwText key)
{
  if (G_UNLIKELY (key.len > SHORT_KEY))
    return entry->len == key.len && memcmp (entry->key, key.data, key.len) == 0;

  guint64 differs = cw_vector_mask (cw_vector_load (entry->key) != cw_vector_load (key.data)) |
                    cw_vector_mask (cw_vector_load (entry->key + CW_VECTOR_SIZE) !=
                                    cw_vector_load (key.data + CW_VECTOR_SIZE))
                        << CW_VECTOR_SIZE;
  return ((differs & ((G_GUINT64_CONSTANT (1) << key.len) - 1)) | (entry->len ^ key.len)) == 0;
}

static inline Bucket *
first_bucket (const CwKeySet *set, guint64 hash)
{
  return &set->buckets[(hash >> 32) * set->n_buckets >> 32];
}

static inline Bucket *
next_bucket (const CwKeySet *set, Bucket *bucket)
{
  return bucket + 1 < set->buckets + set->n_buckets ? bucket + 1 : set->buckets;
}

static inline guint
slots_with_tag (const Bucket *bucket, guint64 hash)
{
  return cw_vector_mask (cw_vector_load ((const char *) bucket) == (gint8) hash) &
         ((1U << bucket->used) - 1);
}

static inline Entry *
find_entry (const CwKeySet *set, CwText key, guint64 hash)
{
  for (Bucket *bucket = first_bucket (set, hash);; bucket = next_bucket (set, bucket))
    {
      for (guint slots = slots_with_tag (bucket, hash); slots != 0; slots &= slots - 1)
        {
          Entry *entry = get_entry (set, bucket->places[__builtin_ctz (slots)]);
          if (entry_has_key (entry, key))
            return entry;
        }
      if (bucket->used < BUCKET_SLOTS)
        return get_entry (set, 0);
    }
}

static inline void
link_entry (CwKeySet *set, gsize place, guint64 hash)
{
  Bucket *bucket = first_bucket (set, hash);
  while (bucket->used == BUCKET_SLOTS)
    bucket = next_bucket (set, bucket);
  bucket->tags[bucket->used] = (char) hash;
  bucket->places[bucket->used++] = place;
}

static void
make_buckets (CwKeySet *set, gsize n_keys)
{
  gsize n_buckets = n_keys / BUCKET_LOAD + 2;
  if (n_buckets != set->n_buckets)
    {
      g_aligned_free (set->buckets);
      set->buckets = g_aligned_alloc (n_buckets, sizeof (Bucket), sizeof (Bucket));
      set->n_buckets = n_buckets;
    }
  memset (set->buckets, 0, n_buckets * sizeof (Bucket));
  for (gsize place = entry_words (0); place < set->entries_used;)
    {
      const Entry *entry = get_entry (set, place);
      link_entry (set, place, hash_key ((CwText){ entry->key, entry->len }));
      place += entry_words (entry->len);
    }
}

static Entry *
append_entry (CwKeySet *set, CwText key)
{
  gsize place = set->entries_used;
  set->entries_used += entry_words (key.len);
  if (set->entries_used > set->entries_room)
    {
      set->entries_room = 2 * set->entries_used;
      set->entries = g_renew (guint32, set->entries, set->entries_room + CW_TEXT_SLACK / 4);
    }

  Entry *entry = get_entry (set, place);
  entry->number = CW_NONE;
  entry->len = key.len;
  memcpy (entry->key, key.data, key.len);
  return entry;
}

CwKeySet *
cw_key_set_new (gsize expected)
{
  CwKeySet *set = g_new0 (CwKeySet, 1);
  append_entry (set, cw_text (NULL))->len = G_MAXUINT32;
  make_buckets (set, expected);
  return set;
}

void
cw_key_set_free (CwKeySet *set)
{
  g_aligned_free (set->buckets);
  g_free (set->entries);
  g_free (set);
}

void
cw_key_set_reset (CwKeySet *set)
{
  set->size = 0;
  set->entries_used = entry_words (0);
  make_buckets (set, 0);
}

gsize
cw_key_set_get_size (const CwKeySet *set)
{
  return set->size;
}

void
cw_key_set_prefetch (const CwKeySet *set, const CwText *keys, guint n)
{
  for (guint i = 0; i < n; i++)
    __builtin_prefetch (first_bucket (set, hash_key (keys[i])), 1);
}

gint32 *
cw_key_set_add (CwKeySet *set, CwText key)
{
  guint64 hash = hash_key (key);
  Entry *entry = find_entry (set, key, hash);
  if (entry != get_entry (set, 0))
    return &entry->number;

  if (++set->size > set->n_buckets * BUCKET_LOAD)
    make_buckets (set, 2 * set->size);
  link_entry (set, set->entries_used, hash);
  return &append_entry (set, key)->number;
}

CwText
cw_key_set_next (const CwKeySet *set, gsize *place)
{
  const Entry *entry = get_entry (set, entry_words (0) + *place);
  *place += entry_words (entry->len);
  return (CwText){ entry->key, entry->len };
}

gint32
cw_key_set_find (const CwKeySet *set, CwText key)
{
  return find_entry (set, key, hash_key (key))->number;
}

/* In passes, so that the cache misses of one lookup overlap with those of the rest, and without
 * a branch on whether a key is there. */
static void
find_group (const CwKeySet *set, const CwText *keys, guint n, gint32 *numbers)
{
  guint64 hashes[GROUP];
  guint32 places[GROUP];
  guint8 hopeful[GROUP], unsettled[GROUP];
  guint n_hopeful = 0, n_unsettled = 0;

  for (guint i = 0; i < n; i++)
    {
      hashes[i] = hash_key (keys[i]);
      __builtin_prefetch (first_bucket (set, hashes[i]));
    }
  for (guint i = 0; i < n; i++)
    {
      const Bucket *bucket = first_bucket (set, hashes[i]);
      guint slots = slots_with_tag (bucket, hashes[i]);

      /* Where no tag matches, take the last slot. That is empty unless the bucket is full, and only
       * then can the key be in the next bucket. */
      places[i] = bucket->places[__builtin_ctz (slots | 1U << (BUCKET_SLOTS - 1))];
      __builtin_prefetch (get_entry (set, places[i]));
      __builtin_prefetch (get_entry (set, places[i])->key + SHORT_KEY - 1);
      numbers[i] = CW_NONE;
      hopeful[n_hopeful] = i;
      n_hopeful += places[i] != 0;
    }
  for (guint k = 0; k < n_hopeful; k++)
    {
      guint i = hopeful[k];
      const Entry *entry = get_entry (set, places[i]);
      numbers[i] = entry->number;
      unsettled[n_unsettled] = i;
      n_unsettled += !entry_has_key (entry, keys[i]);
    }
  for (guint k = 0; k < n_unsettled; k++)
    numbers[unsettled[k]] = find_entry (set, keys[unsettled[k]], hashes[unsettled[k]])->number;
}

void
cw_key_set_find_all (const CwKeySet *set, const CwText *keys, gsize n, gint32 *numbers)
{
  for (gsize first = 0; first < n; first += GROUP)
    find_group (set, keys + first, MIN (n - first, GROUP), numbers + first);
}

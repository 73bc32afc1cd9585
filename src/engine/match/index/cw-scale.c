/* Points are sorted and searched by a digest: 64 bits that order them as the points themselves
 * would. Whole points are compared only where digests are equal. */

#include "match/index/cw-scale.h"

#include "match/index/cw-sort.h"

#define GROUP 64
#define MAX_DIGEST_DEPTH 256
#define FAR_AWAY (100 * CW_VALUE_ONE * CW_VALUE_ONE)

struct _CwScale
{
  guint n_slots;
  guint64 *digests; /* of the point that starts each slot; 0 for the first slot, which has none */

  CwValue *values;
  CwValue lowest, highest;
  guint shift;

  CwColumn *keys;
  guint32 *key_ids; /* for each slot */
  CwText prefix;    /* common to all the keys */
};

static inline guint64
digest_value (const CwScale *scale, CwValue value)
{
  return (CLAMP (value, scale->lowest, scale->highest) - scale->lowest) >> scale->shift;
}

static inline guint64
digest_key (CwText key, gsize depth)
{
  guint64 word;
  gsize start = MIN (depth, key.len), len = MIN (key.len - start, sizeof word);
  memcpy (&word, key.data + start, sizeof word);
  return GUINT64_FROM_BE (word) & ~(G_MAXUINT64 >> 4 * len >> 4 * len);
}

static gsize
count_ties (const CwSortItem *items, gsize n)
{
  gsize ties = 1;
  while (ties < n && items[ties].key == items[0].key)
    ties++;
  return ties;
}

static int
compare_value_items (gconstpointer a, gconstpointer b, gpointer points)
{
  CwValue x = ((const CwValue *) points)[((const CwSortItem *) a)->id];
  CwValue y = ((const CwValue *) points)[((const CwSortItem *) b)->id];
  return (x > y) - (x < y);
}

CwScale *
cw_scale_new_for_values (const CwValue *points, guint n, guint32 *slots)
{
  CwScale *scale = g_new0 (CwScale, 1);
  for (guint i = 0; i < n; i++)
    {
      scale->lowest = i > 0 ? MIN (scale->lowest, points[i]) : points[i];
      scale->highest = i > 0 ? MAX (scale->highest, points[i]) : points[i];
    }
  while ((scale->highest - scale->lowest) >> scale->shift > G_MAXINT64)
    scale->shift++;

  g_autofree CwSortItem *items = g_new (CwSortItem, n);
  for (guint i = 0; i < n; i++)
    items[i] = (CwSortItem){ digest_value (scale, points[i]), i };
  cw_sort_items (items, n);
  for (gsize i = 0, ties; i < n; i += ties)
    if ((ties = count_ties (items + i, n - i)) > 1)
      qsort_r (items + i, ties, sizeof *items, compare_value_items, (gpointer) points);

  guint slot = 0;
  scale->digests = g_new (guint64, n + 1);
  scale->values = g_new (CwValue, n + 2);
  scale->digests[0] = 0;
  scale->values[0] = -FAR_AWAY;
  for (guint i = 0; i < n; i++)
    {
      CwValue value = points[items[i].id];
      slot += value != scale->values[slot];
      scale->values[slot] = value;
      scale->digests[slot] = items[i].key;
      slots[items[i].id] = slot;
    }
  scale->n_slots = slot + 1;
  scale->values[scale->n_slots] = FAR_AWAY;
  return scale;
}

static int
compare_key_items (gconstpointer a, gconstpointer b, gpointer points)
{
  return cw_key_compare (cw_column_get (points, ((const CwSortItem *) a)->id),
                         cw_column_get (points, ((const CwSortItem *) b)->id));
}

/* Sorts keys that agree up to @depth, and leaves their digests at that depth. */
static void
sort_keys (CwColumn *points, CwSortItem *items, gsize n, gsize depth)
{
  for (gsize i = 0; i < n; i++)
    items[i].key = digest_key (cw_column_get (points, items[i].id), depth);
  cw_sort_items (items, n);

  for (gsize i = 0, ties; i < n; i += ties)
    {
      guint64 digest = items[i].key;
      ties = count_ties (items + i, n - i);
      if (ties == 1 || (guint8) digest == 0)
        continue;
      if (depth < MAX_DIGEST_DEPTH)
        sort_keys (points, items + i, ties, depth + sizeof digest);
      else
        qsort_r (items + i, ties, sizeof *items, compare_key_items, points);
      for (gsize k = i; k < i + ties; k++)
        items[k].key = digest;
    }
}

static CwText
find_common_prefix (const CwColumn *points)
{
  CwText prefix = points->n_rows > 0 ? cw_column_get (points, 0) : cw_text (NULL);
  for (guint i = 1; i < points->n_rows && prefix.len > 0; i++)
    {
      CwText key = cw_column_get (points, i);
      gsize len = 0;
      while (len < MIN (prefix.len, key.len) && prefix.data[len] == key.data[len])
        len++;
      prefix.len = len;
    }
  return prefix;
}

CwScale *
cw_scale_new_for_keys (CwColumn *points, guint32 *slots)
{
  CwScale *scale = g_new0 (CwScale, 1);
  guint n = points->n_rows, slot = 0;
  scale->keys = cw_column_ref (points);
  scale->prefix = find_common_prefix (points);

  /* The digests then take the place of the items, which are wider. */
  scale->digests = g_malloc (sizeof (guint64) + n * sizeof (CwSortItem));
  scale->digests[0] = 0;
  scale->key_ids = g_new (guint32, n + 1);
  CwSortItem *items = (CwSortItem *) (scale->digests + 1);
  for (guint i = 0; i < n; i++)
    items[i].id = i;
  sort_keys (points, items, n, scale->prefix.len);

  for (guint i = 0; i < n; i++)
    {
      CwSortItem item;
      memcpy (&item, &items[i], sizeof item);
      slot += i == 0 || item.key != scale->digests[slot] ||
              !cw_text_equal (cw_column_get (points, item.id),
                              cw_column_get (points, scale->key_ids[slot]));
      scale->digests[slot] = item.key;
      scale->key_ids[slot] = item.id;
      slots[item.id] = slot;
    }
  scale->n_slots = slot + 1;
  scale->digests = g_renew (guint64, scale->digests, scale->n_slots);
  return scale;
}

void
cw_scale_free (CwScale *scale)
{
  g_clear_pointer (&scale->keys, cw_column_unref);
  g_free (scale->key_ids);
  g_free (scale->values);
  g_free (scale->digests);
  g_free (scale);
}

guint
cw_scale_get_n_slots (const CwScale *scale)
{
  return scale->n_slots;
}

const CwValue *
cw_scale_get_values (const CwScale *scale)
{
  return scale->values;
}

/* Runs many binary searches side by side, so that their waits for memory overlap. */
static void
search_digests (const CwScale *scale, const guint64 *restrict digests, guint n,
                guint32 *restrict slots)
{
  memset (slots, 0, n * sizeof *slots);
  for (guint width = scale->n_slots; width > 1; width -= width / 2)
    {
      const guint64 *middle = scale->digests + width / 2;
      for (guint i = 0; i < n; i++)
        slots[i] += -(guint32) (middle[slots[i]] <= digests[i]) & (width / 2);
    }
}

typedef gboolean (*StartsAbove) (const CwScale *scale, guint slot, gconstpointer sought);

static gboolean
starts_above_value (const CwScale *scale, guint slot, gconstpointer value)
{
  return scale->values[slot] > *(const CwValue *) value;
}

static gboolean
starts_above_key (const CwScale *scale, guint slot, gconstpointer key)
{
  return slot > 0 &&
         cw_key_compare (cw_column_get (scale->keys, scale->key_ids[slot]), *(CwText *) key) > 0;
}

/* Finds the true slot, at or below @slot and mostly near it. */
static inline guint
break_tie (const CwScale *scale, guint slot, StartsAbove starts_above, gconstpointer sought)
{
  guint above = slot + 1;
  for (guint step = 1; starts_above (scale, slot, sought); step *= 2)
    {
      above = slot;
      slot -= MIN (step, slot);
    }
  while (above - slot > 1)
    {
      guint middle = slot + (above - slot) / 2;
      if (starts_above (scale, middle, sought))
        above = middle;
      else
        slot = middle;
    }
  return slot;
}

void
cw_scale_locate_values (const CwScale *scale, const CwValue *values, guint n, guint32 *slots)
{
  for (guint first = 0; first < n; first += GROUP)
    {
      guint64 digests[GROUP];
      guint end = MIN (n, first + GROUP);
      for (guint i = first; i < end; i++)
        digests[i - first] = digest_value (scale, values[i]);
      search_digests (scale, digests, end - first, slots + first);
      for (guint i = first; i < end; i++)
        if (G_UNLIKELY (scale->values[slots[i]] > values[i]))
          slots[i] = break_tie (scale, slots[i], starts_above_value, &values[i]);
    }
}

static inline guint64
digest_sought_key (const CwScale *scale, CwText key)
{
  CwText prefix = scale->prefix;
  int order =
      prefix.len > 0 ? cw_key_compare ((CwText){ key.data, MIN (key.len, prefix.len) }, prefix) : 0;
  return order == 0 ? digest_key (key, prefix.len) : order < 0 ? 0 : G_MAXUINT64;
}

void
cw_scale_locate_keys (const CwScale *scale, const CwText *keys, guint n, guint32 *slots)
{
  for (guint first = 0; first < n; first += GROUP)
    {
      guint64 digests[GROUP];
      guint end = MIN (n, first + GROUP);
      for (guint i = first; i < end; i++)
        digests[i - first] = digest_sought_key (scale, keys[i]);
      search_digests (scale, digests, end - first, slots + first);
      for (guint i = first; i < end; i++)
        if (scale->digests[slots[i]] == digests[i - first])
          slots[i] = break_tie (scale, slots[i], starts_above_key, &keys[i]);
    }
}

#include "table/cw-value-counts.h"

#include "cw-limits.h"
#include "table/cw-key-set.h"

#define MAX_TEXT_BYTES (32 * CW_MIB)
#define LARGE_VALUES 2000000
#define LARGE_TEXT_BYTES (256 * CW_MIB)
#define BATCH 128

struct _CwValueCounts
{
  CwKeySet *numbers; /* holds the values, each with its place in tallies */
  GArray *tallies;   /* (element-type guint64) */
  GArray *entries;   /* (element-type CwValueCount): empty until the counting ends */
  gsize text_bytes;
  gboolean partial;
  guint most_values;
  gsize most_bytes;
  guint n_keys;
  CwText *keys; /* of all entries, once they are sorted */
};

CwValueCounts *
cw_value_counts_new (guint n_keys, gboolean large)
{
  CwValueCounts *counts = g_new0 (CwValueCounts, 1);
  counts->tallies = g_array_new (FALSE, TRUE, sizeof (guint64));
  counts->entries = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  counts->most_values = large ? LARGE_VALUES : CW_MAX_DISTINCT_VALUES;
  counts->most_bytes = large ? LARGE_TEXT_BYTES : MAX_TEXT_BYTES;
  counts->n_keys = n_keys;
  counts->numbers = cw_key_set_new (0);
  return counts;
}

void
cw_value_counts_free (CwValueCounts *counts)
{
  g_array_unref (counts->entries);
  g_array_unref (counts->tallies);
  cw_key_set_free (counts->numbers);
  g_free (counts->keys);
  g_free (counts);
}

static gboolean
is_full (const CwValueCounts *counts)
{
  return counts->tallies->len == counts->most_values || counts->text_bytes > counts->most_bytes;
}

static gint32
ensure_entry (CwValueCounts *counts, CwText value)
{
  gint32 *number = cw_key_set_add (counts->numbers, value);
  if (*number == CW_NONE)
    {
      *number = counts->tallies->len;
      g_array_set_size (counts->tallies, *number + 1);
      counts->text_bytes += value.len;
    }
  return *number;
}

static void
add_batch (CwValueCounts *counts, const CwText *values, guint n)
{
  gint32 numbers[BATCH];
  gboolean was_full = is_full (counts);
  cw_key_set_find_all (counts->numbers, values, n, numbers);
  for (guint i = 0; i < n; i++)
    {
      /* An earlier value of this batch may have added it. */
      if (numbers[i] == CW_NONE && !was_full)
        numbers[i] = is_full (counts) ? cw_key_set_find (counts->numbers, values[i])
                                      : ensure_entry (counts, values[i]);
      if (numbers[i] == CW_NONE)
        counts->partial = TRUE;
      else
        g_array_index (counts->tallies, guint64, numbers[i])++;
    }
}

void
cw_value_counts_add (CwValueCounts *counts, const CwText *values, guint n)
{
  for (guint first = 0; first < n; first += BATCH)
    add_batch (counts, values + first, MIN (n - first, BATCH));
}

int
cw_most_frequent_first (gconstpointer a, gconstpointer b)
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
  if (counts->entries->len > 0)
    return;
  gsize place = 0;
  g_array_set_size (counts->entries, counts->tallies->len);
  for (guint i = 0; i < counts->tallies->len; i++)
    g_array_index (counts->entries, CwValueCount, i) =
        (CwValueCount){ cw_key_set_next (counts->numbers, &place),
                        g_array_index (counts->tallies, guint64, i) };
  g_array_sort (counts->entries, cw_most_frequent_first);
  if (counts->n_keys > 0)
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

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
  GArray *amounts;   /* (element-type CwAmount): n_measures for each tally */
  guint n_measures;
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
  counts->amounts = g_array_new (FALSE, TRUE, sizeof (CwAmount));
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
  g_array_unref (counts->amounts);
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
add_batch (CwValueCounts *counts, const CwText *values, guint n, gint32 *numbers)
{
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

static CwAmount *
get_amounts (const CwValueCounts *counts, gsize number)
{
  return counts->n_measures > 0
             ? &g_array_index (counts->amounts, CwAmount, number * counts->n_measures)
             : NULL;
}

void
cw_value_counts_add_amounts (CwValueCounts *counts, const CwText *values, guint n,
                             const CwRowAmounts *amounts)
{
  counts->n_measures = amounts->n_measures;
  for (guint first = 0; first < n; first += BATCH)
    {
      gint32 numbers[BATCH];
      guint size = MIN (n - first, BATCH);
      add_batch (counts, values + first, size, numbers);
      g_array_set_size (counts->amounts, counts->tallies->len * counts->n_measures);
      for (guint k = 0; k < counts->n_measures; k++)
        for (guint i = 0; i < size; i++)
          if (numbers[i] != CW_NONE)
            cw_amount_add (get_amounts (counts, numbers[i]) + k,
                           cw_amount_of (amounts->columns[k][amounts->rows[first + i]]));
    }
}

void
cw_value_counts_add (CwValueCounts *counts, const CwText *values, guint n)
{
  cw_value_counts_add_amounts (counts, values, n, &(CwRowAmounts){ 0 });
}

int
cw_most_frequent_first (gconstpointer a, gconstpointer b)
{
  const CwValueCount *left = a, *right = b;
  return (left->count < right->count) - (left->count > right->count);
}

int
cw_largest_first (gconstpointer a, gconstpointer b)
{
  const CwValueCount *left = a, *right = b;
  int order = left->amounts != NULL ? cw_amount_largest_first (left->amounts, right->amounts) : 0;
  return order != 0 ? order : cw_most_frequent_first (a, b);
}

int
cw_largest_place_first (gconstpointer a, gconstpointer b, gpointer values)
{
  return cw_largest_first ((CwValueCount *) values + *(const guint *) a,
                           (CwValueCount *) values + *(const guint *) b);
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
                        g_array_index (counts->tallies, guint64, i), NULL,
                        get_amounts (counts, i) };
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

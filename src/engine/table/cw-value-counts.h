#pragma once

#include "table/cw-amount.h"
#include "table/cw-arena.h"

typedef struct
{
  CwText value;
  guint64 count;
  const CwText *keys;      /* (nullable): the record's, where values are counted with them */
  const CwAmount *amounts; /* (nullable): one for each measure that is summed with the count */
} CwValueCount;

/* No text has this byte. */
#define CW_KEY_MARK '\xff'

/* @value and then the cell in @row of each column of @keys, each after a CW_KEY_MARK. */
static inline CwText
cw_join_with_keys (CwText value, const CwText *const *keys, guint n_keys, guint row, CwArena *arena)
{
  if (n_keys == 0)
    return value;

  gsize len = value.len + n_keys;
  for (guint k = 0; k < n_keys; k++)
    len += keys[k][row].len;
  char *out = mempcpy (cw_arena_reserve (arena, len), value.data, value.len);
  for (guint k = 0; k < n_keys; k++)
    {
      *out++ = CW_KEY_MARK;
      out = mempcpy (out, keys[k][row].data, keys[k][row].len);
    }
  return cw_arena_commit (arena, len);
}

/* Compares two items that start with a CwValueCount. */
int cw_most_frequent_first (gconstpointer a, gconstpointer b);

/* The same by their first amounts where they have any, and then by their counts. */
int cw_largest_first (gconstpointer a, gconstpointer b);

/* And for two places, of the type guint, in an array of CwValueCount. */
int cw_largest_place_first (gconstpointer a, gconstpointer b, gpointer values);

/* How often each value occurs. Counts the first CW_MAX_DISTINCT_VALUES distinct values exactly
 * (fewer if their text passes 32 MiB), and is partial where there were more. */
typedef struct _CwValueCounts CwValueCounts;

/* Each value that it is given is joined with @n_keys keys. A @large one has room for two million
 * values, and 256 MiB. */
CwValueCounts *cw_value_counts_new (guint n_keys, gboolean large);
void cw_value_counts_free (CwValueCounts *counts);

/* Counts @values, which need CW_TEXT_SLACK. */
void cw_value_counts_add (CwValueCounts *counts, const CwText *values, guint n);

/* The numbers to sum with some values. */
typedef struct
{
  guint n_measures;        /* the same in every call; it may be 0 */
  CwValue *const *columns; /* by measure */
  const guint *rows;       /* each value's row in those */
} CwRowAmounts;

void cw_value_counts_add_amounts (CwValueCounts *counts, const CwText *values, guint n,
                                  const CwRowAmounts *amounts);

/* Ends the counting, and orders the values: the most frequent first, then as they first came. */
void cw_value_counts_sort (CwValueCounts *counts);

/* Returns: (transfer none) (array length=n): none before cw_value_counts_sort() */
const CwValueCount *cw_value_counts_get (const CwValueCounts *counts, guint *n);
gboolean cw_value_counts_is_partial (const CwValueCounts *counts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwValueCounts, cw_value_counts_free)

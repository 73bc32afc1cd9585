#pragma once

#include "table/cw-text.h"

G_BEGIN_DECLS

typedef struct
{
  CwText value;
  guint64 count;
  const CwText *keys; /* (nullable): the record's, where values are counted with them */
} CwValueCount;

/* No text has this byte. */
#define CW_KEY_MARK '\xff'

/* How often each value occurs. Counts the first CW_MAX_DISTINCT_VALUES distinct values exactly
 * (fewer if their text passes 32 MiB), and is partial where there were more. */
typedef struct _CwValueCounts CwValueCounts;

CwValueCounts *cw_value_counts_new (void);

/* Each value that it is given is a cell and then its @n_keys keys, each after a CW_KEY_MARK. */
CwValueCounts *cw_value_counts_new_keyed (guint n_keys);

/* With room for two million values, and 256 MiB. */
CwValueCounts *cw_value_counts_new_large (void);
void cw_value_counts_unref (CwValueCounts *counts);

/* Counts @values, which need CW_TEXT_SLACK. */
void cw_value_counts_add (CwValueCounts *counts, const CwText *values, guint n);

/* Ends the counting, and orders the values: the most frequent first, then as they first came. */
void cw_value_counts_sort (CwValueCounts *counts);

/* Returns: (transfer none) (array length=n) */
const CwValueCount *cw_value_counts_get (const CwValueCounts *counts, guint *n);
gboolean cw_value_counts_is_partial (const CwValueCounts *counts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwValueCounts, cw_value_counts_unref)

G_END_DECLS

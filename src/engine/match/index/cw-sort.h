#pragma once

#include <glib.h>

/* Packed, as there may be twenty million. */
typedef struct __attribute__ ((packed, aligned (4)))
{
  guint64 key;
  guint32 id;
} CwSortItem;

/* Sorts by key, in place. Items of equal key come in no particular order. */
void cw_sort_items (CwSortItem *items, gsize n);

/* Compares two guint32, or two structs that start with one. */
int cw_compare_numbers (gconstpointer a, gconstpointer b);

/* A row as a member of some group. */
typedef struct
{
  guint32 group;
  gint32 row;
} CwClaim;

/* Sorts the rows of @claims (element-type CwClaim) by group, and otherwise keeps their order. Those
 * of a group lie from @starts[group] up to @starts[group + 1].
 * Returns: (transfer full): the rows. The caller frees @starts too. */
gint32 *cw_sort_claims (const GArray *claims, guint n_groups, guint32 **starts);

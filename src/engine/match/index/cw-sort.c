#include "match/index/cw-sort.h"

#define FEW 40

static void
sort_few (CwSortItem *items, gsize n)
{
  for (gsize i = 1; i < n; i++)
    {
      CwSortItem item = items[i];
      gsize at = i;
      for (; at > 0 && items[at - 1].key > item.key; at--)
        items[at] = items[at - 1];
      items[at] = item;
    }
}

/* A radix sort on the highest eight bits in which the keys differ, then on each part. */
void
cw_sort_items (CwSortItem *items, gsize n)
{
  if (n <= FEW)
    {
      sort_few (items, n);
      return;
    }

  guint64 differing = 0;
  gboolean sorted = TRUE;
  for (gsize i = 1; i < n; i++)
    {
      differing |= items[i].key ^ items[0].key;
      sorted &= items[i - 1].key <= items[i].key;
    }
  if (sorted)
    return;

  guint shift = MAX (56 - __builtin_clzll (differing), 0);
  guint32 next[256], ends[256] = { 0 };
  for (gsize i = 0; i < n; i++)
    ends[(guint8) (items[i].key >> shift)]++;
  for (guint32 digit = 0, total = 0; digit < 256; digit++)
    {
      next[digit] = total;
      ends[digit] = total += ends[digit];
    }

  /* Each swap puts one item in its part. Going on to the next place, and not to the item that was
   * swapped in, lets the processor overlap the swaps. */
  for (gboolean unsettled = TRUE; unsettled;)
    {
      unsettled = FALSE;
      for (guint digit = 0; digit < 256; digit++)
        {
          for (guint32 i = next[digit]; i < ends[digit]; i++)
            {
              CwSortItem item = items[i];
              guint32 home = next[(guint8) (item.key >> shift)]++;
              items[i] = items[home];
              items[home] = item;
            }
          unsettled |= next[digit] < ends[digit];
        }
    }

  for (guint32 digit = 0, start = 0; digit < 256; start = ends[digit++])
    if (ends[digit] - start > 1)
      cw_sort_items (items + start, ends[digit] - start);
}

int
cw_compare_numbers (gconstpointer a, gconstpointer b)
{
  guint32 x = *(const guint32 *) a, y = *(const guint32 *) b;
  return (x > y) - (x < y);
}

gint32 *
cw_sort_claims (const GArray *claims, guint n_groups, guint32 **starts)
{
  const CwClaim *all = (const CwClaim *) claims->data;
  guint32 *next = *starts = g_new0 (guint32, n_groups + 2);
  gint32 *rows = g_new (gint32, claims->len);
  for (guint i = 0; i < claims->len; i++)
    next[all[i].group + 2]++;
  for (guint group = 0; group < n_groups; group++)
    next[group + 2] += next[group + 1];
  for (guint i = 0; i < claims->len; i++)
    rows[next[all[i].group + 1]++] = all[i].row;
  return rows;
}

/* An interval tree in an array: the middle item of each range of items is that range's root. */

#include "match/range/cw-range-list.h"

struct _CwRangeList
{
  const CwRules *rules;
  gboolean bands;
  GArray *spans;    /* (element-type CwSpan), the latest start first */
  guint32 *reaches; /* the furthest end under each root */
};

typedef struct
{
  guint32 slot, day;
  guint32 least_start;
  GArray *fits;
} Query;

static int
latest_start_first (gconstpointer a, gconstpointer b)
{
  const CwSpan *x = a, *y = b;
  return (x->start < y->start) - (x->start > y->start);
}

static guint32
measure_reach (CwRangeList *list, guint first, guint end)
{
  if (first == end)
    return 0;
  guint root = first + (end - first) / 2;
  guint32 left = measure_reach (list, first, root), right = measure_reach (list, root + 1, end);
  list->reaches[root] = MAX (g_array_index (list->spans, CwSpan, root).end, MAX (left, right));
  return list->reaches[root];
}

CwRangeList *
cw_range_list_new (const CwRules *rules, GArray *spans, gboolean bands)
{
  CwRangeList *list = g_new (CwRangeList, 1);
  *list = (CwRangeList){ rules, bands, g_array_ref (spans), g_new (guint32, spans->len) };
  g_array_sort (list->spans, latest_start_first);
  measure_reach (list, 0, spans->len);
  return list;
}

void
cw_range_list_free (CwRangeList *list)
{
  g_array_unref (list->spans);
  g_free (list->reaches);
  g_free (list);
}

static void
visit (const CwRangeList *list, guint first, guint end, Query *query)
{
  guint root = first + (end - first) / 2;
  if (first == end || list->reaches[root] <= query->slot)
    return;

  const CwSpan *span = &g_array_index (list->spans, CwSpan, root);
  if (span->start <= query->slot)
    visit (list, first, root, query);
  if (span->start < query->least_start)
    return;
  if (span->start <= query->slot && query->slot < span->end &&
      cw_rules_in_force (list->rules, span->row, query->day))
    {
      CwFit fit = { span->row };
      if (list->bands)
        query->least_start = span->start;
      g_array_append_val (query->fits, fit);
    }
  visit (list, root + 1, end, query);
}

void
cw_range_list_find (const CwRangeList *list, guint32 slot, guint32 day, GArray *fits)
{
  visit (list, 0, list->spans->len, &(Query){ slot, day, 0, fits });
}

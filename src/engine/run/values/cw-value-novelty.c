#include "run/values/cw-value-novelty.h"

/* A value of a set is new only where none of its columns had it. */
static gboolean
is_new (const CwBaseline *baseline, const CwFieldCounts *counts, const CwValueCount *value)
{
  guint i = 0;

  while (i < counts->n_pooled &&
         cw_baseline_judge (baseline, counts->node,
                            counts->rows->schema->columns[counts->pooled[i]].name, value,
                            counts->n_keys) == CW_NOVELTY_NEW)
    i++;
  return i == counts->n_pooled;
}

gboolean
cw_value_list_is_new (const CwValueList *list, guint value, const CwBaseline *baseline)
{
  const CwFieldCounts *counts = list->counts;
  if (baseline == NULL || !cw_value_list_awaits_rule (list, value))
    return FALSE;
  if (list->span_rows == NULL)
    return is_new (baseline, counts, &list->values[value]);

  g_autofree CwText *cells = g_new0 (CwText, 1 + counts->n_keys);
  for (guint i = list->span_starts[value]; i < list->span_starts[value + 1]; i++)
    {
      for (guint place = 0; place <= counts->n_keys; place++)
        cells[place] = cw_table_get (counts->rows, list->span_rows[i], counts->columns[place]);
      if (is_new (baseline, counts, &(CwValueCount){ cells[0], .keys = cells + 1 }))
        return TRUE;
    }
  return FALSE;
}

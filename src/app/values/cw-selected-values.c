#include "config.h"

#include "values/cw-selected-values.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "preview/cw-previewer.h"

CwSelectedValues *
cw_selected_values_new (CwValueList *list, guint64 id)
{
  CwSelectedValues *selected = g_new0 (CwSelectedValues, 1);

  selected->id = id;
  selected->list = cw_value_list_ref (list);
  selected->values = g_array_new (FALSE, FALSE, sizeof (guint));
  selected->choices = cw_choices_new ();
  return selected;
}

void
cw_selected_values_free (CwSelectedValues *selected)
{
  g_free (selected->title);
  g_free (selected->subtitle);
  cw_value_list_unref (selected->list);
  g_clear_pointer (&selected->in_use, cw_value_list_unref);
  g_clear_pointer (&selected->suggester, cw_suggester_unref);
  g_array_unref (selected->values);
  g_array_unref (selected->choices);
  g_free (selected);
}

const CwText *
cw_selected_values_get_keys (const CwSelectedValues *selected)
{
  return selected->values->len > 0
             ? selected->list->values[g_array_index (selected->values, guint, 0)].keys
             : NULL;
}

guint64
cw_selected_values_count_rows (const CwSelectedValues *selected)
{
  guint64 sum = 0;

  for (guint i = 0; i < selected->values->len; i++)
    sum += selected->list->values[g_array_index (selected->values, guint, i)].count;
  return sum;
}

char *
cw_selected_values_describe_count (const CwSelectedValues *selected)
{
  guint n = MIN (cw_selected_values_count_rows (selected), G_MAXUINT);

  if (selected->list->counts->n_pooled == 1)
    return cw_preview_describe_rows (n, TRUE);
  return cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u cell", "%'u cells", n), n);
}

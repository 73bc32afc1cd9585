#include "config.h"

#include "preview/cw-record-rule.h"

#include <glib/gi18n-lib.h>

#include "preview/cw-rules-in-force.h"
#include "project/rules/cw-rule-import.h"
#include "project/rules/cw-rule-spread.h"
#include "suggest/cw-test-advice.h"
#include "widgets/cw-alert.h"

gboolean
cw_records_add_rule (GtkWidget *widget, CwField *field, const CwRecoder *recoder,
                     const CwTable *data, const guint *rows, guint n_rows, guint *place)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; recoder != NULL && i < cw_recoder_get_n_keys (recoder); i++)
    {
      int column = cw_schema_find (data->schema, cw_recoder_get_key_name (recoder, i));
      if (column < 0)
        continue;
      g_array_append_val (columns, column);
      g_ptr_array_add (names, cw_field_name_test (field, data->schema->columns[column].name));
    }

  g_autoptr (GError) error = NULL;
  g_autoptr (CwTable) rules = cw_manual_rules_add_for_records (cw_field_get_rules (field), data,
                                                               rows, n_rows, columns, names, place);
  cw_field_put_rules_in_force (field, widget);
  if (!cw_field_store_rules (field, rules, &error))
    {
      cw_alert_error (widget, _ ("Too Many Rules"), error);
      return FALSE;
    }
  return TRUE;
}

#include "config.h"

#include "editors/cw-labels.h"

#include <glib/gi18n-lib.h>

const char *
cw_value_type_label (CwValueType type)
{
  static const char *const labels[] = {
    [CW_VALUE_TEXT] = NC_ ("type", "Text"),       [CW_VALUE_INTEGER] = NC_ ("type", "Integer"),
    [CW_VALUE_REAL] = NC_ ("type", "Number"),     [CW_VALUE_DATE] = NC_ ("type", "Date"),
    [CW_VALUE_BOOLEAN] = NC_ ("type", "Boolean"), [CW_VALUE_TIME] = NC_ ("type", "Time"),
  };
  if (type == CW_VALUE_UNSET)
    return C_ ("type", "Automatic");
  return g_dpgettext2 (GETTEXT_PACKAGE, "type", labels[type]);
}

GListModel *
cw_value_type_labels_new (void)
{
  GtkStringList *labels = gtk_string_list_new (NULL);
  for (CwValueType type = CW_VALUE_TEXT; type <= CW_VALUE_TIME; type++)
    gtk_string_list_append (labels, cw_value_type_label (type));
  return G_LIST_MODEL (labels);
}

#include "config.h"

#include "editors/cw-labels.h"

#include <glib/gi18n-lib.h>

const char *
cw_value_type_label (CwValueType type)
{
  static const char *const labels[] = {
    [CW_VALUE_TEXT] = NC_ ("type", "Text"),       [CW_VALUE_INTEGER] = NC_ ("type", "Integer"),
    [CW_VALUE_REAL] = NC_ ("type", "Real"),       [CW_VALUE_DATE] = NC_ ("type", "Date"),
    [CW_VALUE_BOOLEAN] = NC_ ("type", "Boolean"),
  };
  if (type == CW_VALUE_UNSET)
    return C_ ("type", "Automatic");
  return g_dpgettext2 (GETTEXT_PACKAGE, "type", labels[type]);
}

const char *
cw_usage_label (CwUsage usage)
{
  static const char *const labels[] = {
    [CW_USAGE_NONE] = NC_ ("usage", "Not used"),
    [CW_USAGE_VALUE] = NC_ ("usage", "Value"),
    [CW_USAGE_REGEX] = NC_ ("usage", "Pattern"),
    [CW_USAGE_LOW] = NC_ ("usage", "Low"),
    [CW_USAGE_HIGH] = NC_ ("usage", "High"),
    [CW_USAGE_WILDCARD] = NC_ ("usage", "Wildcard"),
    [CW_USAGE_VALID_FROM] = NC_ ("usage", "Valid from"),
    [CW_USAGE_VALID_UNTIL] = NC_ ("usage", "Valid until"),
    [CW_USAGE_SAME_AS] = NC_ ("usage", "Same as"),
    [CW_USAGE_REPLACE] = NC_ ("usage", "New value"),
    [CW_USAGE_INFO] = NC_ ("usage", "Info"),
  };
  return g_dpgettext2 (GETTEXT_PACKAGE, "usage", labels[usage]);
}

GListModel *
cw_value_type_labels_new (void)
{
  GtkStringList *labels = gtk_string_list_new (NULL);
  for (CwValueType type = CW_VALUE_TEXT; type <= CW_VALUE_BOOLEAN; type++)
    gtk_string_list_append (labels, cw_value_type_label (type));
  return G_LIST_MODEL (labels);
}

GListModel *
cw_usage_labels_new (void)
{
  GtkStringList *labels = gtk_string_list_new (NULL);
  for (CwUsage usage = CW_USAGE_NONE; usage <= CW_USAGE_INFO; usage++)
    gtk_string_list_append (labels, cw_usage_label (usage));
  return G_LIST_MODEL (labels);
}

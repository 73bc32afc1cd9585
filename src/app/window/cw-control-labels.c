#include "config.h"

#include "window/cw-control-labels.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "editors/cw-labels.h"
#include "project/cw-enums.h"

void
cw_control_labels_install (void)
{
  const char *const pairs[][2] = {
    { "path", _ ("File") },
    { "format", _ ("Format") },
    { "encoding", _ ("Encoding") },
    { "delimiter", _ ("Delimiter") },
    { "skip", _ ("Lines to Skip") },
    { "quotes", _ ("Quotes") },
    { "decimal", _ ("Decimal Mark") },
    { "thousands", _ ("Thousands Mark") },
    { "date_order", _ ("Date Order") },
    { "date_order.dmy", _ ("Day, month, year") },
    { "date_order.mdy", _ ("Month, day, year") },
    { "types", _ ("Columns") },
    { "protect_formulas", _ ("Protect Formulas") },
    { "replace_with", _ ("One new value for all terms") },
    { "date_field", _ ("From column") },
    { "as_of", _ ("Fixed date") },
    { "other", _ ("Replace other") },
    { "other_value", _ ("Value for other cells") },
    { "unreadable", _ ("Wrong type") },
    { "unreadable.other", C_ ("unreadable", "Treat as other") },
    { "new_type", _ ("Replacement type") },
    { "output_name", _ ("Column name") },
  };
  GHashTable *labels = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_hash_table_insert (labels, (char *) pairs[i][0], (char *) pairs[i][1]);
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_INFO; usage++)
    g_hash_table_insert (labels, (char *) cw_enum_to_nick (CW_TYPE_USAGE, usage),
                         (char *) cw_usage_label (usage));
  cw_key_labels_set (labels);
}

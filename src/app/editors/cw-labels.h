#pragma once

#include <gtk/gtk.h>

#include "project/cw-enums.h"

/* What the window calls a type, translated. */
const char *cw_value_type_label (CwValueType type);

/* A model for a drop-down, in which an item's position is its value: text to boolean.
 * Returns: (transfer full) */
GListModel *cw_value_type_labels_new (void);

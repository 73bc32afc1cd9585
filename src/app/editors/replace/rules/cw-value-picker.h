#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* "Get values": the distinct values of a column in the whole file, with their counts.
 * Where cells are lists, the values are their items.
 *
 * Signals:
 *  "picked" (const char *value): as the file spells it
 *  "add-all" (CwTable *values): those on show, in one column, as the file spells them
 */
#define CW_TYPE_VALUE_PICKER (cw_value_picker_get_type ())
G_DECLARE_FINAL_TYPE (CwValuePicker, cw_value_picker, CW, VALUE_PICKER, GtkPopover)

GtkWidget *cw_value_picker_new (CwReplaceContext *context);

/* Opens at @anchor, for the input's @column. The file is read unless the values are known, and are
 * not wanted @afresh. */
void cw_value_picker_open (CwValuePicker *self, GtkWidget *anchor, guint column, gboolean afresh);

/* Lists the names of the input's columns instead. */
void cw_value_picker_open_columns (CwValuePicker *self, GtkWidget *anchor);

#pragma once

#include "values/cw-pick-list.h"

/* A long list of CwValueRow for a dialog, each with a tick. Its signal "ticked"
 * says that the user has changed some. Enter activates the dialog's default. */
#define CW_TYPE_TICK_LIST (cw_tick_list_get_type ())
G_DECLARE_FINAL_TYPE (CwTickList, cw_tick_list, CW, TICK_LIST, AdwBin)

/* No row starts ticked, and none is bound before cw_tick_list_rebind(). The list takes its height
 * from @parent, the widget under the dialog. */
CwTickList *cw_tick_list_new (GtkWidget *parent, const char *label, guint n_rows,
                              CwRowBindFunc bind, gpointer user_data);

/* Returns: (transfer none): a byte for each row. Call cw_tick_list_rebind() after changing any. */
guint8 *cw_tick_list_get_ticks (CwTickList *self);
void cw_tick_list_rebind (CwTickList *self);
guint cw_tick_list_count_ticks (CwTickList *self);

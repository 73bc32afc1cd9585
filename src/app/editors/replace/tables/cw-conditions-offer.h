#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

/* The offer to use the table of the port @number as conditions: for the selected field, if that has
 * the table; or, while no field has, for one that is named after the table's new values. */

/* Returns: (transfer full) (nullable): why, if the table calls for it */
char *cw_conditions_offer_describe (CwReplaceContext *context, guint number);

/* @widget is in the editor. */
void cw_conditions_offer_accept (GtkWidget *widget, CwReplaceContext *context, guint number);

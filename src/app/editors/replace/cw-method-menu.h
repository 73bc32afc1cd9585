#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

/* @field is (nullable). */
int cw_method_choice_of (CwField *field);

/* Returns: (transfer full): "Manual input", or the name of what feeds the port */
char *cw_method_choice_label (CwReplaceContext *context, int choice);

/* The methods from @first on that can be chosen now, and the item that adds a table.
 * Returns: (transfer full) */
GMenu *cw_method_menu_new (CwReplaceContext *context, int first);

/* Whether any table port is fed. */
gboolean cw_method_has_tables (CwReplaceContext *context);

#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

/* A method as one number, the target of the action replace.method: a port's number, or these. */
enum
{
  CW_CHOICE_NO_TABLE = -2,
  CW_CHOICE_NONE = -1,
  CW_CHOICE_MANUAL = 0,
};

/* @field is (nullable). */
int cw_method_choice_of (CwField *field);

/* Returns: (transfer full): "Manual input", or the name of what feeds the port */
char *cw_method_choice_label (CwReplaceContext *context, int choice);

/* The methods from @first on that can be chosen now, and the item that adds a table.
 * Returns: (transfer full) */
GMenu *cw_method_menu_new (CwReplaceContext *context, int first);

/* Whether any table port is fed. */
gboolean cw_method_has_tables (CwReplaceContext *context);

/* Gives @editor the actions replace.method, replace.add-table and replace.add-corrections, which
 * act on the selected fields. */
void cw_method_actions_insert (GtkWidget *editor, CwReplaceContext *context);

#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

/* "Replacement methods": every field of the input with its type and method, and after them the
 * fields whose column has gone. In a long list, those in use come first. It makes the context's
 * selection. */
#define CW_TYPE_FIELD_LIST (cw_field_list_get_type ())
G_DECLARE_FINAL_TYPE (CwFieldList, cw_field_list, CW, FIELD_LIST, GtkBox)

void cw_field_list_set_context (CwFieldList *self, CwReplaceContext *context);

/* Selects the field called @name alone, unless it is on show already. */
gboolean cw_field_list_select (CwFieldList *self, const char *name);
void cw_field_list_start_search (CwFieldList *self);

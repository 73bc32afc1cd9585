#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

/* Asks which standard table the selected fields are to use, saves it beside the project, and sets
 * them up. @editor owns @context. */
void cw_standard_dialog_present (GtkWidget *editor, CwReplaceContext *context);

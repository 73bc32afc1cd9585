#pragma once

#include <adwaita.h>

#include "setup/cw-import.h"

/* Asks which of the @sheets of @import's file to add, and as what: @role or, beside a flow, a
 * table. They have been added to @import when a handler sees the response "add". Returns: (transfer
 * none): a dialog to present */
AdwMessageDialog *cw_sheet_dialog_new (GtkWidget *parent, CwImport *import, CwImportRole role,
                                       const char *const *sheets);

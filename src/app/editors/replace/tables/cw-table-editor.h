#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* Editing the connected table on show: a bar that says whose file it is and whether it is saved,
 * and the sheet. While the property "editing" is off there is no sheet, and the bar is there only
 * for unsaved changes. Turning it on offers a copy where the table cannot be edited. */
#define CW_TYPE_TABLE_EDITOR (cw_table_editor_get_type ())
G_DECLARE_FINAL_TYPE (CwTableEditor, cw_table_editor, CW, TABLE_EDITOR, GtkBox)

void cw_table_editor_set_context (CwTableEditor *self, CwReplaceContext *context);

/* Turns editing on, with the cursor in that cell of the table. */
void cw_table_editor_start (CwTableEditor *self, guint row, guint column);

/* Returns FALSE where there is no sheet. */
gboolean cw_table_editor_reveal_row (CwTableEditor *self, guint row);

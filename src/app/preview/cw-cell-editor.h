#pragma once

#include "preview/cw-comparison.h"
#include "preview/cw-previewer.h"

/* A popover that asks what a cell of a preview should become, and makes the manual rule for its
 * value. Where no rule can change the cell, it says why. */
#define CW_TYPE_CELL_EDITOR (cw_cell_editor_get_type ())
G_DECLARE_FINAL_TYPE (CwCellEditor, cw_cell_editor, CW, CELL_EDITOR, GtkPopover)

/* Pops it up. @column is one of those that show the previewer's present preview. */
void cw_cell_editor_open (CwCellEditor *self, CwPreviewer *previewer,
                          const CwComparedColumn *column, guint row);

#pragma once

#include "preview/cw-preview-pane.h"
#include "values/cw-selected-values.h"

/* A preview of the rows that hold the selected values, wherever in the file they are. */
#define CW_TYPE_SELECTED_ROWS (cw_selected_rows_get_type ())
G_DECLARE_FINAL_TYPE (CwSelectedRows, cw_selected_rows, CW, SELECTED_ROWS, AdwBin)

/* Call it once.
 * Returns: (transfer none): its pane */
CwPreviewPane *cw_selected_rows_set_counter (CwSelectedRows *self, CwValueCounter *counter);

/* @selected is (nullable). */
void cw_selected_rows_show (CwSelectedRows *self, const CwSelectedValues *selected);

#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* "Output Columns": each column that the node makes, to leave out or to rename. */
#define CW_TYPE_OUTPUT_COLUMNS (cw_output_columns_get_type ())
G_DECLARE_FINAL_TYPE (CwOutputColumns, cw_output_columns, CW, OUTPUT_COLUMNS, GtkBox)

void cw_output_columns_set_context (CwOutputColumns *self, CwReplaceContext *context);

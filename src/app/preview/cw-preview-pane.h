#pragma once

#include <adwaita.h>

#include "preview/cw-value-counter.h"
#include "preview/cw-why-bar.h"

/* A node's output; for a Replace node also before and after, and why, and a cell can be changed. It
 * stands beneath the canvas and the Replace editor, and on the Values page.
 *
 * Signals:
 *  "rule-activated" (guint input_column, CwRuleHome home, guint row): the user follows a cell to
 *      its rule. The row counts from 0.
 *  "field-selected" (guint input_column): the user selects a cell of that field.
 */
#define CW_TYPE_PREVIEW_PANE (cw_preview_pane_get_type ())
G_DECLARE_FINAL_TYPE (CwPreviewPane, cw_preview_pane, CW, PREVIEW_PANE, AdwBin)

/* NULL shows the empty state. */
void cw_preview_pane_set_previewer (CwPreviewPane *self, CwPreviewer *previewer);

/* Once. Has the bar count the unmatched values, on a button that activates editor.show-values. */
void cw_preview_pane_set_counter (CwPreviewPane *self, CwValueCounter *counter);

/* Other rows are being looked for, so the pane looks busy. */
void cw_preview_pane_set_awaiting (CwPreviewPane *self, gboolean awaiting);

/* The input column that the filters are about; -1 lets the pane choose. */
void cw_preview_pane_set_field (CwPreviewPane *self, int input_column);

/* An error with this (nullable) @message is on show elsewhere, and is not repeated. */
void cw_preview_pane_omit_error (CwPreviewPane *self, const char *message);

/* Selects a row, counted from 0, if the preview reaches it. */
void cw_preview_pane_reveal_row (CwPreviewPane *self, guint64 row);

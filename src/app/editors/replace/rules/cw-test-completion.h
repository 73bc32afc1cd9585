#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

/* Lists a column's values that hold what is being typed into a test. It never takes the focus, and
 * changes the text only when a value is chosen. */
#define CW_TYPE_TEST_COMPLETION (cw_test_completion_get_type ())
G_DECLARE_FINAL_TYPE (CwTestCompletion, cw_test_completion, CW, TEST_COMPLETION, GtkPopover)

/* It holds no reference to either argument, so unparent it before they go. */
CwTestCompletion *cw_test_completion_new (CwReplaceContext *context, GtkEditable *entry);

/* Follows a change of the entry's text. @column is the input's, or -1. */
void cw_test_completion_offer (CwTestCompletion *self, int column);

/* The cell has closed: values that are still being counted must not pop up over another. */
void cw_test_completion_close (CwTestCompletion *self);

/* Returns: whether the key has been used up. Enter and Tab take a value, and go on to the sheet. */
gboolean cw_test_completion_press_key (CwTestCompletion *self, guint keyval);

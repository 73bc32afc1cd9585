#pragma once

#include <gtk/gtk.h>

#include "table/cw-text.h"

/* The start of a cell on one line, with signs for what cannot be seen: line breaks, tabs, unusual,
 * doubled and outer spaces, control and format characters. The (nullable) @attributes get what
 * sets the signs apart from the same characters in the text.
 * Returns: (transfer full) */
char *cw_visible_text (CwText text, PangoAttrList *attributes);

/* Shows @text in that way; an empty cell says that it is empty. */
void cw_label_set_visible_text (GtkLabel *label, CwText text);

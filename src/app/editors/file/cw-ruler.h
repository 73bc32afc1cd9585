#pragma once

#include <gtk/gtk.h>

/* The first lines of a text of fixed width, with a line over them at the end of each column. The
 * user drags, adds and removes those, and "edited" then gives the new widths as text. */
#define CW_TYPE_RULER (cw_ruler_get_type ())
G_DECLARE_FINAL_TYPE (CwRuler, cw_ruler, CW, RULER, GtkWidget)

/* @lines: (element-type utf8) */
void cw_ruler_set_lines (CwRuler *self, GPtrArray *lines);

/* @text is (nullable), and as the key spells them. */
void cw_ruler_set_widths (CwRuler *self, const char *text);

/* These act on the line that last had the focus. The first splits the column that ends there. */
void cw_ruler_add (CwRuler *self);
void cw_ruler_remove (CwRuler *self);
gboolean cw_ruler_can_remove (CwRuler *self);

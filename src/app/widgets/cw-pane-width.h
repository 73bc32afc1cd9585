#pragma once

#include <gtk/gtk.h>

/* Keeps @pane @percent of its window wide, but between @least and @most pixels. For a GtkPaned that
 * is its first child, and a drag of the handle adds to it. */
void cw_pane_follow_window (gpointer pane, int percent, int least, int most);

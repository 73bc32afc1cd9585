#pragma once

#include <gtk/gtk.h>

/* Lays the two children of @widget side by side, so that rows and their header line up. The second
 * gets @end_percent of the width or, with 0, what it asks for. Unless @end_chars is 0, it gets
 * no more than so many characters need. */
void cw_widget_set_split (GtkWidget *widget, int end_percent, int end_chars);

#pragma once

#include <gtk/gtk.h>

/* Sets the keys that work anywhere in a window. */
void cw_shortcuts_install (GtkApplication *application);

/* Opens the window that lists all keys. */
void cw_shortcuts_show (GtkWindow *parent);

#pragma once

#include <adwaita.h>

#include "document/cw-document.h"

/* Empty at first, and then one project's for the rest of its life. */
#define CW_TYPE_WINDOW (cw_window_get_type ())
G_DECLARE_FINAL_TYPE (CwWindow, cw_window, CW, WINDOW, AdwApplicationWindow)

CwWindow *cw_window_new (GtkApplication *application);

/* Returns: (transfer none) (nullable) */
CwDocument *cw_window_get_document (CwWindow *self);

/* Whether it has no document and is not opening one. */
gboolean cw_window_is_vacant (CwWindow *self);

/* Opens a project, or a data file as a new one: here if there is room, or else in a new window. */
void cw_window_open (CwWindow *self, const char *path);

/* The same for a document that is at hand.
 * Returns: (transfer none): the window that has it */
CwWindow *cw_window_host (CwWindow *self, CwDocument *document);

/* Returns: (transfer none) (nullable): the window that has the project at the (nullable) @path */
CwWindow *cw_window_find (GtkApplication *application, const char *path);

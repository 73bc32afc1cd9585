#pragma once

#include <gtk/gtk.h>

/* A text that takes two lines at most until it is opened. The button for that shows only while
 * something is out of sight. */
#define CW_TYPE_MESSAGE (cw_message_get_type ())
G_DECLARE_FINAL_TYPE (CwMessage, cw_message, CW, MESSAGE, GtkWidget)

/* Only the first line of @text shows until it is opened, and the button counts the rest. */
void cw_message_set_lines (CwMessage *self, const char *text, guint n_more);
void cw_message_set_text (CwMessage *self, const char *text);

/* For a page that holds little else. */
void cw_message_center (CwMessage *self);

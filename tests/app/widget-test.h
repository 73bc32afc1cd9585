/* For tests that put widgets of the application in a window of their own. */

#pragma once

#include <adwaita.h>

#include "document/cw-document.h"

void widget_test_init (int *argc, char ***argv);

/* Turns the main loop until @condition holds, and fails the test if that takes very long. */
#define wait_until(condition)                                                                      \
  for (gint64 deadline = get_deadline (); !(condition);)                                           \
  turn_main_loop (deadline, #condition)

gint64 get_deadline (void);
void turn_main_loop (gint64 deadline, const char *awaited);

/* Returns once the window of @widget has drawn a new frame. */
void wait_for_frame (gpointer widget);

/* Returns: a window that shows @widget; destroy it after the test */
GtkWindow *show_widget (GtkWidget *widget);

/* The first widget on screen under @root that is a @type and, unless @property is NULL, whose
 * string @property holds @text.
 * Returns: (nullable) */
gpointer find_widget (gpointer root, GType type, const char *property, const char *text);

static inline gboolean
shows_text (gpointer root, const char *text)
{
  return find_widget (root, GTK_TYPE_LABEL, "label", text) != NULL;
}

/* Waits for the button whose label or else tooltip holds @text, and clicks it. */
void click (gpointer root, const char *text);

/* Writes a file in the test's own folder.
 * Returns: (transfer full): its path */
char *write_test_file (const char *name, const char *contents);

/* Opens a project in that folder. In @nodes, which is JSON, ' stands for ". */
CwDocument *open_nodes (const char *nodes);
gpointer get_node (CwDocument *document, const char *id);

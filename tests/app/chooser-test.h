/* Answers GTK's own file chooser in a widget test. */

#pragma once

#include "widget-test.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#else
#define __lsan_do_leak_check()
#endif

/* Call this before a chooser opens, and put such tests last: the first call looks for leaks, in
 * place of the check at exit. GTK's chooser leaks, also in other threads and after it has closed,
 * in functions whose names are stripped, so that no suppression can name them. */
static inline void
expect_chooser (void)
{
  __lsan_do_leak_check ();
}

static inline GtkFileChooser *
find_chooser (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (GTK_IS_FILE_CHOOSER (link->data) && gtk_widget_get_mapped (link->data))
      return link->data;
  return NULL;
}

/* A chooser that is still loading its folder forgets what it is told. */
static inline gboolean
try_to_choose (GtkFileChooser *chooser, GFile *file)
{
  if (gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name (chooser, g_file_peek_path (file));
  else
    gtk_file_chooser_set_file (chooser, file, NULL);
  for (int i = 0; i < 10; i++)
    wait_for_frame (chooser);

  g_autoptr (GFile) chosen = gtk_file_chooser_get_file (chooser);
  return chosen != NULL && g_file_equal (chosen, file);
}

static inline void
answer_chooser (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GtkFileChooser *chooser;

  wait_until ((chooser = find_chooser ()) != NULL);
  wait_until (try_to_choose (chooser, file));
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
}

/* The whole application in a test's own process, with a home of its own and no session bus. */

#pragma once

#include <ftw.h>

#include "document/cw-write-queue.h"
#include "widget-test.h"
#include "window/cw-application.h"
#include "window/cw-window.h"

static GtkApplication *application;
static char *home;

static inline void
start_application (int *argc, char ***argv)
{
  static const char *const folders[] = { "HOME",           "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                         "XDG_CACHE_HOME", "XDG_STATE_HOME",  "XDG_RUNTIME_DIR" };

  home = g_dir_make_tmp ("crosswalk-XXXXXX", NULL);
  g_assert_nonnull (home);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home, TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  widget_test_init (argc, argv);

  application = GTK_APPLICATION (cw_application_new ());
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
}

static inline int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

static inline int
run_application_tests (void)
{
  int status = g_test_run ();

  cw_write_queue_flush ();
  nftw (home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  return status;
}

/* @path is (nullable). */
static inline CwWindow *
open_window (const char *path)
{
  CwWindow *window = cw_window_new (application);

  gtk_window_set_default_size (GTK_WINDOW (window), 1024, 600);
  gtk_window_present (GTK_WINDOW (window));
  if (path != NULL)
    cw_window_open (window, path);
  wait_until (path == NULL || cw_window_get_document (window) != NULL);
  wait_for_frame (window);
  return window;
}

static inline void
close_window (CwWindow *window)
{
  if (cw_window_get_document (window) != NULL)
    cw_document_close (cw_window_get_document (window));
  gtk_window_destroy (GTK_WINDOW (window));
}

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Superseded by cw-chooser.h. */

typedef enum
{
  CW_FILES_DATA,
  CW_FILES_PROJECT,
  CW_FILES_ANY,
} CwFileKind;

/* Modal choosers for the window of @parent, which is the callback's source object.
 * @near, (nullable), is an absolute path whose folder is shown first. */
void cw_file_dialog_open_async (GtkWidget *parent, const char *title, CwFileKind kind,
                                const char *near, GAsyncReadyCallback callback, gpointer user_data);
void cw_file_dialog_folder_async (GtkWidget *parent, const char *title, const char *near,
                                  GAsyncReadyCallback callback, gpointer user_data);

/* @suggestion is a file's name or its absolute path. */
void cw_file_dialog_save_async (GtkWidget *parent, const char *title, CwFileKind kind,
                                const char *suggestion, GAsyncReadyCallback callback,
                                gpointer user_data);

/* Returns: (transfer full) (nullable): an absolute path; NULL when the user cancels, or the parent
 * has left its window meanwhile */
char *cw_file_dialog_finish (GAsyncResult *result);

G_END_DECLS

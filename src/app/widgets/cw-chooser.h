#pragma once

#include <gtk/gtk.h>

/* What a chooser lists, or offers to write. */
typedef enum
{
  CW_CHOOSE_DATA,
  CW_CHOOSE_PROJECT,
  CW_CHOOSE_PROJECT_OR_DATA,
  CW_CHOOSE_PAGE, /* HTML */
} CwChooserFilter;

/* Choosers that are modal for the window of @parent. Cancelling @cancellable closes them.
 * @near, (nullable), is an absolute path whose folder is shown first. */
void cw_choose_file_async (GtkWidget *parent, const char *title, CwChooserFilter filter,
                           const char *near, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
void cw_choose_folder_async (GtkWidget *parent, const char *title, const char *near,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);

/* @suggestion is a file's name or its absolute path. */
void cw_choose_target_async (GtkWidget *parent, const char *title, CwChooserFilter filter,
                             const char *suggestion, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);

/* @cancelled: (out) (optional): whether the cancellable was, and so the caller may be gone
 * Returns: (transfer full) (nullable): an absolute path; NULL too where the user chose nothing */
char *cw_choose_finish (GAsyncResult *result, gboolean *cancelled);

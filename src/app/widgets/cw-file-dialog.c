#include "config.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-file-dialog.h"

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (suffixes == NULL)
    gtk_file_filter_add_pattern (filter, "*");
  for (; suffixes != NULL && *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes);
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
add_filters (GtkFileChooser *chooser, CwFileKind kind)
{
  static const char *const data[] = { "csv", "tsv", "tab", "txt", "ccr", "gz", NULL };
  static const char *const projects[] = { "crosswalk", NULL };

  if (kind == CW_FILES_ANY)
    return;
  if (kind == CW_FILES_DATA)
    add_filter (chooser, _ ("Data Files"), data);
  else
    add_filter (chooser, _ ("Crosswalk Projects"), projects);
  add_filter (chooser, _ ("All Files"), NULL);
}

static void
response_cb (GtkNativeDialog *dialog, int response, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GFile) file = NULL;

  if (response == GTK_RESPONSE_ACCEPT && gtk_widget_get_root (g_task_get_source_object (task)))
    file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  g_object_unref (dialog);
  g_task_return_pointer (task, file != NULL ? g_file_get_path (file) : NULL, g_free);
}

static void
choose (GtkWidget *parent, const char *title, GtkFileChooserAction action, CwFileKind kind,
        const char *near, GAsyncReadyCallback callback, gpointer user_data)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (parent)), action, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  add_filters (chooser, kind);
  if (near != NULL && g_path_is_absolute (near))
    {
      g_autofree char *path = g_path_get_dirname (near);
      g_autoptr (GFile) folder = g_file_new_for_path (path);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  if (near != NULL && action == GTK_FILE_CHOOSER_ACTION_SAVE)
    {
      g_autofree char *name = g_filename_display_basename (near);

      gtk_file_chooser_set_current_name (chooser, name);
    }
  g_signal_connect (dialog, "response", G_CALLBACK (response_cb),
                    g_task_new (parent, NULL, callback, user_data));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
cw_file_dialog_open_async (GtkWidget *parent, const char *title, CwFileKind kind, const char *near,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  choose (parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, kind, near, callback, user_data);
}

void
cw_file_dialog_folder_async (GtkWidget *parent, const char *title, const char *near,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  choose (parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, CW_FILES_ANY, near, callback,
          user_data);
}

void
cw_file_dialog_save_async (GtkWidget *parent, const char *title, CwFileKind kind,
                           const char *suggestion, GAsyncReadyCallback callback, gpointer user_data)
{
  choose (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, kind, suggestion, callback, user_data);
}

char *
cw_file_dialog_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

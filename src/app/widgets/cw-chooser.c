#include "config.h"

#include <glib/gi18n-lib.h>

#include "io/cw-formats.h"
#include "widgets/cw-chooser.h"

/* @suffixes have their dots. NULL stands for any file. */
static GtkFileFilter *
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (suffixes == NULL)
    gtk_file_filter_add_pattern (filter, "*");
  for (; suffixes != NULL && *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes + 1);
  gtk_file_chooser_add_filter (chooser, filter);
  return filter;
}

static void
add_filters (GtkFileChooser *chooser, CwChooserFilter filter)
{
  g_auto (GStrv) data = cw_formats_list_suffixes (CW_KEYS_FILE | CW_KEYS_DATABASE);

  if (filter == CW_CHOOSE_DATA)
    gtk_file_filter_add_suffix (add_filter (chooser, _ ("Data Files"), (const char **) data), "gz");
  else if (filter == CW_CHOOSE_PROJECT_OR_DATA)
    {
      GtkFileFilter *both =
          add_filter (chooser, _ ("Projects and Data Files"), (const char **) data);

      gtk_file_filter_add_suffix (both, "gz");
      gtk_file_filter_add_suffix (both, "crosswalk");
    }
  else if (filter == CW_CHOOSE_PROJECT)
    add_filter (chooser, _ ("Crosswalk Projects"), (const char *[]){ ".crosswalk", NULL });
  else
    add_filter (chooser, _ ("Web Pages"), (const char *[]){ ".html", ".htm", NULL });
  add_filter (chooser, _ ("All Files"), NULL);
}

static void
response_cb (GtkNativeDialog *dialog, int response, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GFile) file = NULL;

  if (response == GTK_RESPONSE_ACCEPT)
    file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  g_signal_handlers_disconnect_by_data (dialog, task);
  g_object_unref (dialog);
  g_task_return_pointer (task, file != NULL ? g_file_get_path (file) : NULL, g_free);
}

static void
cancelled_cb (GtkNativeDialog *dialog)
{
  gtk_native_dialog_hide (dialog);
  g_signal_emit_by_name (dialog, "response", GTK_RESPONSE_CANCEL);
}

static GtkFileChooser *
new_chooser (GtkWidget *parent, const char *title, GtkFileChooserAction action, const char *near)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (parent)), action, NULL, NULL));

  if (near != NULL && g_path_is_absolute (near))
    {
      g_autofree char *path = g_path_get_dirname (near);
      g_autoptr (GFile) folder = g_file_new_for_path (path);

      /* For a folder that has gone, GTK shows the nearest one above it. */
      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  return chooser;
}

static void
show_chooser (GtkFileChooser *chooser, GCancellable *cancellable, GAsyncReadyCallback callback,
              gpointer user_data)
{
  g_signal_connect (chooser, "response", G_CALLBACK (response_cb),
                    g_task_new (NULL, cancellable, callback, user_data));
  if (cancellable != NULL)
    g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (cancelled_cb), chooser,
                             G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
cw_choose_file_async (GtkWidget *parent, const char *title, CwChooserFilter filter,
                      const char *near, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  GtkFileChooser *chooser = new_chooser (parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, near);

  add_filters (chooser, filter);
  show_chooser (chooser, cancellable, callback, user_data);
}

void
cw_choose_folder_async (GtkWidget *parent, const char *title, const char *near,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  show_chooser (new_chooser (parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, near),
                cancellable, callback, user_data);
}

void
cw_choose_target_async (GtkWidget *parent, const char *title, CwChooserFilter filter,
                        const char *suggestion, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  GtkFileChooser *chooser = new_chooser (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, suggestion);
  g_autofree char *name = g_filename_display_basename (suggestion);

  add_filters (chooser, filter);
  gtk_file_chooser_set_current_name (chooser, name);
  show_chooser (chooser, cancellable, callback, user_data);
}

char *
cw_choose_finish (GAsyncResult *result, gboolean *cancelled)
{
  if (cancelled != NULL)
    *cancelled = g_task_had_error (G_TASK (result));
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

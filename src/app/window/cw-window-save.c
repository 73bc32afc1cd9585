#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "document/cw-recent.h"
#include "document/opening/cw-open.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "window/cw-window-private.h"

#define MOST_CLASHES_SHOWN 50

/* Saving */

static void save_to (CwWindow *self, const char *path, gboolean overwrite);
static void activate_save_as (GSimpleAction *action, GVariant *parameter, gpointer self);

static void
reloaded_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwProject) project = cw_open_project_finish (result, &error);
  g_autoptr (CwDocument) document = NULL;

  if (project == NULL)
    {
      cw_alert_error (self, _ ("Could Not Reload the Project"), error);
      return;
    }
  cw_lay_out_cards (project);
  document = cw_document_new (project);
  cw_window_set_document (self, document);
}

static void
conflict_answered_cb (CwWindow *self, const char *response)
{
  const char *path = cw_project_get_path (cw_window_get_project (self));

  if (g_str_equal (response, "overwrite"))
    save_to (self, path, TRUE);
  else if (g_str_equal (response, "save-as"))
    activate_save_as (NULL, NULL, self);
  else
    self->close_when_saved = FALSE;
  if (g_str_equal (response, "reload"))
    cw_open_project_async (path, self->cancellable, reloaded_cb, self);
}

static void
ask_about_conflict (CwWindow *self)
{
  g_autofree char *name = cw_project_dup_name (cw_window_get_project (self));
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” has been changed elsewhere since it was opened here. Overwriting loses those changes, and reloading loses yours."),
      name);
  AdwMessageDialog *dialog =
      cw_alert_new (self, _ ("Project Changed on Disk"), body, _ ("_Cancel"));

  cw_alert_add (dialog, "reload", _ ("_Reload"), ADW_RESPONSE_DESTRUCTIVE);
  cw_alert_add (dialog, "overwrite", _ ("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE);
  cw_alert_add (dialog, "save-as", _ ("Sa_ve As…"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object (dialog, "response", G_CALLBACK (conflict_answered_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
table_answered_cb (CwWindow *self, const char *response)
{
  const char *const *clashes;
  CwTableEdits *table = cw_document_get_refused_table (self->document, &clashes);

  if (table == NULL || g_str_equal (response, "cancel"))
    {
      self->close_when_saved = FALSE;
      return;
    }
  if (g_str_equal (response, "discard"))
    cw_table_edits_discard (table);
  else
    cw_document_settle_clashes (self->document,
                                g_str_equal (response, "mine") ? CW_KEEP_MINE : CW_KEEP_THEIRS);
  save_to (self, cw_project_get_path (cw_window_get_project (self)), FALSE);
}

static void
ask_about_table (CwWindow *self, const GError *error, const char *const *clashes)
{
  AdwMessageDialog *dialog = cw_alert_new (
      self, clashes != NULL ? _ ("Table Changed on Disk") : _ ("Could Not Save the Table"),
      error->message, _ ("_Cancel"));
  GtkListBox *list = clashes != NULL ? cw_alert_add_list (dialog) : NULL;

  for (guint i = 0; clashes != NULL && clashes[i] != NULL && i < MOST_CLASHES_SHOWN; i++)
    {
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), clashes[i]);
      gtk_list_box_append (list, row);
    }
  if (clashes != NULL)
    {
      cw_alert_add (dialog, "theirs", _ ("Keep _Theirs"), ADW_RESPONSE_DEFAULT);
      cw_alert_add (dialog, "mine", _ ("Keep _Mine"), ADW_RESPONSE_DESTRUCTIVE);
    }
  else
    cw_alert_add (dialog, "discard", _ ("_Discard Its Changes"), ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response", G_CALLBACK (table_answered_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
saved_cb (GObject *document, GAsyncResult *result, gpointer user_data)
{
  CwWindow *self = user_data;
  g_autoptr (GError) error = NULL;
  gboolean saved = cw_document_save_finish (CW_DOCUMENT (document), result, &error);
  const char *const *clashes;
  gboolean close;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    {
      ask_about_conflict (self);
      return;
    }
  if (cw_document_get_refused_table (CW_DOCUMENT (document), &clashes) != NULL)
    {
      ask_about_table (self, error, clashes);
      return;
    }
  close = self->close_when_saved;
  self->close_when_saved = FALSE;
  if (!saved)
    {
      cw_alert_error (self, _ ("Could Not Save the Project"), error);
      return;
    }
  if (cw_project_get_path (cw_window_get_project (self)) != NULL)
    cw_recent_add (self->settings, cw_project_get_path (cw_window_get_project (self)));
  if (close)
    gtk_window_close (GTK_WINDOW (self));
}

static void
save_to (CwWindow *self, const char *path, gboolean overwrite)
{
  cw_document_save_async (self->document, path, overwrite, self->cancellable, saved_cb, self);
}

static void ask_for_path (CwWindow *self, const char *suggestion);

static void
path_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  gboolean cancelled;
  g_autofree char *chosen = cw_choose_finish (result, &cancelled);
  g_autofree char *path = NULL;
  CwWindow *self = user_data;

  if (cancelled)
    return;
  if (chosen == NULL)
    {
      self->close_when_saved = FALSE;
      return;
    }

  /* Without its suffix the file would open as data. The chooser has asked about overwriting, and
   * a portal has granted, only the name as typed. */
  path = g_strconcat (chosen, cw_path_is_project (chosen) ? "" : CW_PROJECT_SUFFIX, NULL);
  if (!g_str_equal (path, chosen) &&
      (cw_path_is_from_portal (path) || g_file_test (path, G_FILE_TEST_EXISTS)))
    ask_for_path (self, path);
  else
    save_to (self, path, FALSE);
}

static void
ask_for_path (CwWindow *self, const char *suggestion)
{
  cw_choose_target_async (GTK_WIDGET (self), _ ("Save Project"), CW_CHOOSE_PROJECT, suggestion,
                          self->cancellable, path_chosen_cb, self);
}

static void
activate_save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = cw_project_dup_nearest_file (cw_window_get_project (self));
  g_autofree char *folder = near != NULL ? g_path_get_dirname (near) : g_strdup ("");
  g_autofree char *name = cw_project_dup_name (cw_window_get_project (self));
  g_autofree char *file = g_strconcat (name, CW_PROJECT_SUFFIX, NULL);
  g_autofree char *suggestion = g_build_filename (folder, file, NULL);

  ask_for_path (self, suggestion);
}

static void
activate_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *path = cw_project_get_path (cw_window_get_project (self));

  if (path != NULL)
    save_to (self, path, FALSE);
  else
    activate_save_as (NULL, NULL, self);
}

/* Mending a table does not oblige anyone to keep the project. */
static void
activate_save_tables (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  save_to (self, cw_project_get_path (cw_window_get_project (self)), FALSE);
}

/* Closing */

static void
close_now (CwWindow *self)
{
  int width;
  int height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set_int (self->settings, "window-width", width);
  g_settings_set_int (self->settings, "window-height", height);
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  g_cancellable_cancel (self->cancellable);
  if (self->document != NULL)
    cw_document_close (self->document);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
save_answered_cb (CwWindow *self, const char *response)
{
  if (g_str_equal (response, "discard"))
    close_now (self);
  else if (g_str_equal (response, "save"))
    {
      self->close_when_saved = TRUE;
      activate_save (NULL, NULL, self);
    }
}

static AdwMessageDialog *
ask_about_changes (CwWindow *self)
{
  g_autofree char *name = cw_project_dup_name (cw_window_get_project (self));
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” has unsaved changes. Changes that are not saved will be lost for good."), name);
  g_autoptr (GString) text = g_string_new (body);
  g_autoptr (GPtrArray) tables =
      cw_project_list_unsaved_tables (cw_window_get_project (self), NULL);
  AdwMessageDialog *dialog;

  for (guint i = 0; i < tables->len; i++)
    {
      g_autofree char *file =
          g_filename_display_basename (cw_table_edits_get_options (tables->pdata[i])->path);

      g_string_append_printf (g_string_append_c (text, ' '),
                              _ ("Saving also changes the table %s."), file);
    }
  dialog = cw_alert_new (self, _ ("Save Changes?"), text->str, _ ("_Cancel"));
  cw_alert_add (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  cw_alert_add (dialog, "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object (dialog, "response", G_CALLBACK (save_answered_cb), self,
                           G_CONNECT_SWAPPED);
  return dialog;
}

static void
run_stopped_cb (CwWindow *self)
{
  g_signal_handlers_disconnect_by_func (self->controller, run_stopped_cb, self);
  gtk_window_close (GTK_WINDOW (self));
}

/* The run must have cleared its temporary files away before the program can end. */
static void
stop_agreed_cb (CwWindow *self)
{
  if (!cw_run_controller_is_busy (self->controller))
    {
      gtk_window_close (GTK_WINDOW (self));
      return;
    }
  g_signal_connect_object (self->controller, "changed", G_CALLBACK (run_stopped_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  cw_run_controller_cancel (self->controller);
}

static void
run_changed_cb (GtkWindow *dialog, CwRunController *controller)
{
  if (!cw_run_controller_is_busy (controller))
    gtk_window_close (dialog);
}

static AdwMessageDialog *
ask_about_run (CwWindow *self)
{
  AdwMessageDialog *dialog =
      cw_alert_new (self, _ ("Stop the Run?"),
                    _ ("The project is still running. If it is stopped, no file is changed."),
                    _ ("_Keep Running"));

  cw_alert_add (dialog, "stop", _ ("_Stop"), ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::stop", G_CALLBACK (stop_agreed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->controller, "changed", G_CALLBACK (run_changed_cb), dialog,
                           G_CONNECT_SWAPPED);
  return dialog;
}

static gboolean
close_request_cb (CwWindow *self)
{
  if (self->document != NULL && cw_run_controller_is_busy (self->controller))
    gtk_window_present (GTK_WINDOW (ask_about_run (self)));
  else if (self->document != NULL &&
           cw_history_is_modified (cw_document_get_history (self->document)))
    gtk_window_present (GTK_WINDOW (ask_about_changes (self)));
  else
    close_now (self);
  return TRUE;
}

void
cw_window_init_saving (CwWindow *self)
{
  static const GActionEntry entries[] = {
    { "save", activate_save },
    { "save-as", activate_save_as },
    { "save-tables", activate_save_tables },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect (self, "close-request", G_CALLBACK (close_request_cb), NULL);
  gtk_window_set_default_size (GTK_WINDOW (self),
                               g_settings_get_int (self->settings, "window-width"),
                               g_settings_get_int (self->settings, "window-height"));
  if (g_settings_get_boolean (self->settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "document/cw-recent.h"
#include "document/opening/cw-locate.h"
#include "document/opening/cw-open.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-menu.h"
#include "widgets/cw-task.h"
#include "window/cw-examples.h"
#include "window/cw-window-private.h"

gboolean
cw_window_is_vacant (CwWindow *self)
{
  return self->document == NULL && self->n_opening == 0;
}

CwWindow *
cw_window_find (GtkApplication *application, const char *path)
{
  for (GList *link = gtk_application_get_windows (application); link != NULL && path != NULL;
       link = link->next)
    if (CW_IS_WINDOW (link->data) && cw_window_get_document (link->data) != NULL &&
        g_strcmp0 (cw_project_get_path (cw_window_get_project (link->data)), path) == 0)
      return link->data;
  return NULL;
}

CwWindow *
cw_window_host (CwWindow *self, CwDocument *document)
{
  CwWindow *host = self->document == NULL
                       ? self
                       : cw_window_new (gtk_window_get_application (GTK_WINDOW (self)));

  cw_window_set_document (host, document);
  gtk_window_present (GTK_WINDOW (host));
  return host;
}

CwWindow *
cw_window_host_project (CwWindow *self, CwProject *project)
{
  g_autoptr (CwDocument) document = NULL;

  cw_lay_out_cards (project);
  document = cw_document_new (project);
  return cw_window_host (self, document);
}

/* Opening projects */

void
cw_window_count_opening (CwWindow *self, int change)
{
  self->n_opening += change;
  if (self->document == NULL)
    cw_window_set_visible_page (self, self->n_opening > 0 ? self->opening_page : self->welcome);
}

void
cw_window_report_not_opened (CwWindow *self, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), name);

  if (g_error_matches (error, CW_ERROR, CW_ERROR_MISSING_FILE))
    cw_recent_remove (self->settings, path);
  cw_alert_error (self, heading, error);
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  CwWindow *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwProject) project = cw_open_project_finish (result, &error);
  CwWindow *host;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (project != NULL)
    {
      host = cw_window_find (gtk_window_get_application (GTK_WINDOW (self)),
                             cw_project_get_path (project));
      if (host != NULL)
        gtk_window_present (GTK_WINDOW (host));
      else
        cw_window_host_project (self, project);
      cw_recent_add (self->settings, cw_project_get_path (project));
    }
  cw_window_count_opening (self, -1);
  if (project == NULL)
    cw_window_report_not_opened (self, cw_open_project_get_path (result), error);
}

void
cw_window_open (CwWindow *self, const char *path)
{
  if (!cw_path_is_project (path))
    {
      cw_window_import (self, path, CW_IMPORT_FLOW, NULL);
      return;
    }
  cw_window_count_opening (self, 1);
  cw_open_project_async (path, self->cancellable, opened_cb, self);
}

static void
file_chosen_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autofree char *path = cw_choose_finish (result, NULL);

  if (path != NULL)
    cw_window_open (self, path);
}

static char *
dup_near (CwWindow *self, char *(*dup_file) (CwProject *) )
{
  return self->document != NULL ? dup_file (cw_window_get_project (self)) : NULL;
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_near (self, cw_project_dup_nearest_file);

  cw_choose_file_async (self, _ ("Open Project or Data"), CW_CHOOSE_PROJECT_OR_DATA, near,
                        CW_WINDOW (self)->cancellable, file_chosen_cb, self);
}

static void
activate_open_data (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_near (self, cw_project_dup_data_file);

  cw_choose_file_async (self, _ ("Open Data"), CW_CHOOSE_DATA, near, CW_WINDOW (self)->cancellable,
                        file_chosen_cb, self);
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_near (self, cw_project_dup_data_file);

  cw_choose_folder_async (self, _ ("Open Folder"), near, CW_WINDOW (self)->cancellable,
                          file_chosen_cb, self);
}

static void
activate_open_project (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_near (self, cw_project_dup_nearest_file);

  cw_choose_file_async (self, _ ("Open Project"), CW_CHOOSE_PROJECT, near,
                        CW_WINDOW (self)->cancellable, file_chosen_cb, self);
}

static void
activate_open_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  cw_window_open (self, g_variant_get_bytestring (path));
}

static void
copy_example (CwTask *task)
{
  task->result = cw_example_copy (task->data, task->monitor.cancellable, &task->error);
}

static void
example_copied_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = cw_task_steal_result (result, &error);

  if (path != NULL)
    cw_window_open (self, path);
  else
    cw_alert_error (self, _ ("Could Not Open the Example"), error);
}

static void
activate_open_example (GSimpleAction *action, GVariant *id, gpointer self)
{
  static const CwTaskType type = { copy_example, .clear_data = g_free, .free_result = g_free };

  cw_task_run_async (&type, NULL, NULL, g_variant_dup_string (id, NULL),
                     CW_WINDOW (self)->cancellable, example_copied_cb, self);
}

static void
activate_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (CwProject) project = cw_project_new ();

  cw_window_host_project (self, project);
}

/* Locating files */

static void
located_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  CwWindow *self = user_data;
  CwProject *project = CW_PROJECT (source);
  g_autofree char *before = g_strdup (cw_project_get_path (project));
  g_autoptr (GError) error = NULL;

  if (!cw_locate_finish (project, result, &error))
    cw_alert_error (self, _ ("No Files Found"), error);
  else if (before != NULL)
    {
      cw_recent_remove (self->settings, before);
      cw_recent_add (self->settings, cw_project_get_path (project));
    }
  if (error == NULL && self->run_when_located)
    cw_window_run (self);
}

static void
folder_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *folder = cw_choose_finish (result, NULL);
  CwWindow *self = user_data;

  if (folder != NULL)
    cw_locate_async (cw_window_get_project (self), folder, self->cancellable, located_cb, self);
}

void
cw_window_locate (CwWindow *self, gboolean then_run)
{
  g_autofree char *near =
      dup_near (self, then_run ? cw_project_dup_data_file : cw_project_dup_nearest_file);

  self->run_when_located = then_run;
  cw_choose_folder_async (GTK_WIDGET (self),
                          then_run ? _ ("Choose a Folder") : _ ("Locate the Project’s Folder"),
                          near, self->cancellable, folder_chosen_cb, self);
}

static void
activate_locate_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_window_locate (self, FALSE);
}

static void
fill_recent_menu_cb (CwWindow *self)
{
  cw_recent_fill_menu (self->settings, self->recent_menu);
}

void
cw_window_init_opening (CwWindow *self)
{
  static const GActionEntry entries[] = {
    { "new", activate_new },
    { "open", activate_open },
    { "open-data", activate_open_data },
    { "open-folder", activate_open_folder },
    { "open-project", activate_open_project },
    { "open-file", activate_open_file, "ay" },
    { "open-example", activate_open_example, "s" },
    { "locate-folder", activate_locate_folder },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < CW_N_EXAMPLES; i++)
    cw_menu_add (self->example_menu, _ (cw_examples[i].title), "win.open-example",
                 g_variant_new_string (cw_examples[i].id));
  g_signal_connect_object (self->settings, "changed::" CW_RECENT_KEY,
                           G_CALLBACK (fill_recent_menu_cb), self, G_CONNECT_SWAPPED);
  fill_recent_menu_cb (self);
}

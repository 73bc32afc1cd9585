#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-locate.h"
#include "document/cw-open.h"
#include "document/cw-project-files.h"
#include "document/cw-recent.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-file-dialog.h"
#include "widgets/cw-menu.h"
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

static CwWindow *
host_project (CwWindow *self, CwProject *project)
{
  g_autoptr (CwDocument) document = NULL;

  cw_lay_out_cards (project);
  document = cw_document_new (project);
  return cw_window_host (self, document);
}

/* Opening projects */

typedef struct
{
  CwWindow *window;
  char *path; /* NULL for an example */
} Request;

static void
count_opening (CwWindow *self, int change)
{
  self->n_opening += change;
  if (self->document == NULL)
    cw_window_turn_to (self, self->n_opening > 0 ? self->opening_page : self->welcome);
}

static void
report_not_opened (CwWindow *self, const char *path, const GError *error)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autofree char *heading = path != NULL ? g_strdup_printf (_ ("Could Not Open “%s”"), name)
                                          : g_strdup (_ ("Could Not Open the Example"));

  if (path != NULL && g_error_matches (error, CW_ERROR, CW_ERROR_MISSING_FILE))
    cw_recent_remove (self->settings, path);
  cw_alert_error (self, heading, error);
}

static void
show_opened (CwWindow *self, CwProject *project, CwNode *start)
{
  const char *path = cw_project_get_path (project);
  CwWindow *host = cw_window_find (gtk_window_get_application (GTK_WINDOW (self)), path);

  if (host != NULL)
    gtk_window_present (GTK_WINDOW (host));
  else
    host = host_project (self, project);
  if (start != NULL)
    cw_window_edit (host, start, NULL);
  if (path != NULL)
    cw_recent_add (self->settings, path);
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Request *request = user_data;
  g_autofree char *path = request->path;
  g_autoptr (GError) error = NULL;
  CwNode *start;
  g_autoptr (CwProject) project = cw_open_finish (result, &start, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (project != NULL)
    show_opened (request->window, project, start);
  count_opening (request->window, -1);
  if (project == NULL)
    report_not_opened (request->window, path, error);
}

static Request *
request_new (CwWindow *self, const char *path)
{
  Request request = { self, g_strdup (path) };

  count_opening (self, 1);
  return g_memdup2 (&request, sizeof request);
}

static void
flow_added_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  CwNode *start = cw_add_flow_finish (result, &error);

  if (start == NULL)
    {
      cw_alert_error (self, _ ("Could Not Add the File"), error);
      return;
    }
  cw_lay_out_cards (cw_window_get_project (self));
  cw_window_edit (self, start, NULL);
}

static gboolean
is_blank (CwWindow *self)
{
  return self->document != NULL && cw_project_get_n_nodes (cw_window_get_project (self)) == 0;
}

void
cw_window_open (CwWindow *self, const char *path)
{
  if (is_blank (self) && !cw_path_is_project (path))
    cw_add_data_async (self->document, path, self->cancellable, flow_added_cb, self);
  else
    cw_open_file_async (path, self->cancellable, opened_cb, request_new (self, path));
}

static void
file_chosen_cb (GObject *self, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *path = cw_file_dialog_finish (result);

  if (path != NULL)
    cw_window_open (CW_WINDOW (self), path);
}

static char *
dup_nearest_file (CwWindow *self)
{
  return self->document != NULL ? cw_project_dup_nearest_file (cw_window_get_project (self)) : NULL;
}

static void
activate_open_data (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_nearest_file (self);

  cw_file_dialog_open_async (self, _ ("Open Data"), CW_FILES_DATA, near, file_chosen_cb, NULL);
}

static void
activate_open_project (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_nearest_file (self);

  cw_file_dialog_open_async (self, _ ("Open Project"), CW_FILES_PROJECT, near, file_chosen_cb,
                             NULL);
}

static void
activate_open_file (GSimpleAction *action, GVariant *path, gpointer self)
{
  cw_window_open (self, g_variant_get_bytestring (path));
}

static void
activate_open_example (GSimpleAction *action, GVariant *id, gpointer self)
{
  cw_open_example_async (g_variant_get_string (id, NULL), CW_WINDOW (self)->cancellable, opened_cb,
                         request_new (self, NULL));
}

static void
activate_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (CwProject) project = cw_project_new ();

  host_project (self, project);
}

/* Adding tables */

static void
offer_accepted_cb (AdwToast *toast, const CwTableOffer *offer)
{
  cw_table_offer_accept (offer);
}

static void
free_offer (gpointer offer, GClosure *closure)
{
  cw_table_offer_free (offer);
}

static void
table_added_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  CwTableOffer *offer = cw_add_table_finish (result, &error);
  g_autofree char *text = NULL;
  CwWindow *self = user_data;
  AdwToast *toast;

  if (offer == NULL)
    {
      cw_alert_error (self, _ ("Could Not Add the Table"), error);
      return;
    }
  cw_lay_out_cards (cw_window_get_project (self));
  text = g_strdup_printf (_ ("Added as replacement table %u"), cw_table_offer_get_number (offer));
  toast = cw_window_toast (self, text);
  g_signal_connect_data (toast, "button-clicked", G_CALLBACK (offer_accepted_cb), offer, free_offer,
                         0);
  if (cw_table_offer_get_field (offer) != NULL)
    {
      g_autofree char *field = cw_menu_label_for_name (cw_table_offer_get_field (offer));
      /* Translators: %s is the field that a replacement table seems to be for */
      g_autofree char *label = g_strdup_printf (_ ("_Use for “%s”"), field);

      g_object_set (toast, "button-label", label, "timeout", 12, NULL);
    }
}

static void
add_table (CwWindow *self, CwNode *node, const char *path)
{
  cw_add_table_async (self->document, CW_REPLACE_NODE (node), path, self->cancellable,
                      table_added_cb, self);
}

static void
table_chosen_cb (GObject *self, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *path = cw_file_dialog_finish (result);
  g_autoptr (CwNode) node = user_data;

  if (path != NULL && cw_part_get_owner (CW_PART (node)) != NULL)
    add_table (CW_WINDOW (self), node, path);
}

static void
activate_add_table (GSimpleAction *action, GVariant *id, gpointer self)
{
  CwNode *node =
      cw_project_find_node (cw_window_get_project (self), g_variant_get_string (id, NULL));
  g_autofree char *near = dup_nearest_file (self);

  if (CW_IS_REPLACE_NODE (node))
    cw_file_dialog_open_async (self, _ ("Add Replacement Table"), CW_FILES_DATA, near,
                               table_chosen_cb, g_object_ref (node));
}

/* Locating files */

static void
located_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CwWindow) self = user_data;
  CwProject *project = cw_window_get_project (self);
  g_autofree char *before = g_strdup (cw_project_get_path (project));
  g_autoptr (GError) error = NULL;

  if (!cw_locate_finish (project, result, &error))
    cw_alert_error (self, _ ("No Files Found"), error);
  else if (before != NULL)
    {
      cw_recent_remove (self->settings, before);
      cw_recent_add (self->settings, cw_project_get_path (project));
    }
}

static void
folder_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *folder = cw_file_dialog_finish (result);
  CwWindow *self = CW_WINDOW (source);

  if (folder != NULL)
    cw_locate_async (cw_window_get_project (self), folder, self->cancellable, located_cb,
                     g_object_ref (self));
}

static void
activate_locate_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *near = dup_nearest_file (self);

  cw_file_dialog_folder_async (self, _ ("Locate the Project’s Folder"), near, folder_chosen_cb,
                               NULL);
}

/* Dropping files */

static void
drop_file (CwWindow *self, const char *path, graphene_point_t point)
{
  CwCanvas *canvas;
  CwNode *node;

  if (self->document == NULL || cw_path_is_project (path) || is_blank (self))
    {
      cw_window_open (self, path);
      return;
    }
  canvas = cw_canvas_page_get_canvas (self->canvas_page);
  if (self->edited != NULL)
    node = self->edited;
  else if (gtk_widget_compute_point (GTK_WIDGET (self->pages), GTK_WIDGET (canvas), &point, &point))
    node = cw_canvas_get_node_at (canvas, point.x, point.y);
  else
    return;
  if (CW_IS_REPLACE_NODE (node))
    add_table (self, node, path);
  else if (CW_IS_READ_NODE (node))
    {
      g_autofree char *relative = cw_project_relative_path (cw_window_get_project (self), path);

      g_object_set (node, "path", relative, NULL);
    }

  else
    cw_canvas_add_data (canvas, path,
                        node == NULL && gtk_widget_contains (GTK_WIDGET (canvas), point.x, point.y)
                            ? &point
                            : NULL);
}

static gboolean
drop_cb (CwWindow *self, const GValue *value, double x, double y)
{
  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    {
      const char *path = g_file_peek_path (link->data);

      if (path != NULL)
        drop_file (self, path, GRAPHENE_POINT_INIT (x, y));
      else
        cw_window_toast (self, _ ("Only files on this computer can be opened"));
    }
  return TRUE;
}

static void
fill_recent_menu (CwWindow *self)
{
  cw_recent_fill_menu (self->settings, self->recent_menu);
}

void
cw_window_init_opening (CwWindow *self)
{
  static const GActionEntry entries[] = {
    { "new", activate_new },
    { "open-data", activate_open_data },
    { "open-project", activate_open_project },
    { "open-file", activate_open_file, "ay" },
    { "open-example", activate_open_example, "s" },
    { "add-table", activate_add_table, "s" },
    { "locate-folder", activate_locate_folder },
  };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self->pages), GTK_EVENT_CONTROLLER (target));
  for (guint i = 0; i < CW_N_EXAMPLES; i++)
    cw_menu_add (self->example_menu, _ (cw_examples[i].title), "win.open-example",
                 g_variant_new_string (cw_examples[i].id));
  g_signal_connect_object (self->settings, "changed::" CW_RECENT_KEY, G_CALLBACK (fill_recent_menu),
                           self, G_CONNECT_SWAPPED);
  fill_recent_menu (self);
}

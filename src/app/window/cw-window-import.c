#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "editors/cw-editor.h"
#include "setup/cw-labels.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-task.h"
#include "window/cw-sheet-dialog.h"
#include "window/cw-window-private.h"

/* Data files and folders, chosen or dropped: first their sheets are listed, then the user picks
 * among several, and then they are set up and become nodes. */

typedef struct
{
  CwWindow *window;
  CwImport *import;
  CwImportRole role;
  gboolean is_new_project;
  gboolean has_point;
  graphene_point_t point; /* on the canvas */
  guint ask;              /* of the Replace editor, that this answers; or 0 */
} Request;

static void
request_free (Request *request)
{
  g_object_unref (request->import);
  g_free (request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, request_free)

static void
ask_about_records (CwTask *task)
{
  cw_ask_about_records (cw_project_find_node (task->project, task->data),
                        task->result = cw_problems_new (), task->monitor.cancellable);
}

static void
asked_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GPtrArray *notes = cw_task_steal_result (result, NULL);
  CwWindow *self = user_data;

  if (notes != NULL)
    cw_note_bar_add (self->note_bar, notes);
}

static guint
get_ask (CwWindow *self)
{
  return CW_IS_REPLACE_NODE (self->edited) ? cw_replace_editor_get_ask (self->editor) : 0;
}

static void
show_imported (const Request *request)
{
  static const CwTaskType type = { ask_about_records, .clear_data = g_free,
                                   .free_result = (GDestroyNotify) g_ptr_array_unref };
  CwProject *project = request->import->project;
  CwNode *start = request->import->start;
  GPtrArray *slow = request->import->slow;
  CwWindow *self =
      request->is_new_project ? cw_window_host_project (request->window, project) : request->window;

  if (request->role == CW_IMPORT_NODE)
    cw_canvas_place (cw_canvas_page_get_canvas (self->canvas_page), start,
                     request->has_point ? &request->point : NULL);
  else
    cw_lay_out_cards (project);
  if (request->role == CW_IMPORT_FLOW)
    cw_window_edit (self, start, NULL);
  if (request->ask > 0 && request->ask == get_ask (self))
    {
      const char *field = cw_replace_editor_get_field_name (self->editor);

      cw_replace_editor_use_table (self->editor, cw_import_choose_table (request->import, field));
      cw_import_choose_offer (request->import);
    }
  if (cw_port_get_number (request->import->port) > 0)
    cw_window_offer_table (self, request->import);
  cw_note_bar_add (self->note_bar, g_steal_pointer (&request->import->notes));
  for (guint i = 0; i < slow->len; i++)
    cw_task_run_async (&type, NULL, project, g_strdup (cw_node_get_id (slow->pdata[i])),
                       self->cancellable, asked_cb, self);
}

static void
imported_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Request) request = user_data;
  g_autoptr (GError) error = NULL;

  if (cw_task_finish (result, &error) != NULL && cw_import_apply (request->import, &error))
    show_imported (request);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  cw_window_count_opening (request->window, -1);
  if (error != NULL)
    cw_window_report_not_opened (request->window, request->import->path, error);
}

static void
try_import (CwTask *task)
{
  cw_import_try (task->data, task->project, task->monitor.cancellable, &task->error);
}

static void
run_import (Request *request)
{
  static const CwTaskType type = { try_import };

  cw_task_run_async (&type, request->import, request->import->project, request->import,
                     request->window->cancellable, imported_cb, request);
}

static void
sheets_chosen_cb (CwWindow *self, const char *response, GObject *dialog)
{
  if (g_str_equal (response, "add"))
    run_import (g_object_steal_data (dialog, "request"));
  else
    cw_window_count_opening (self, -1);
}

static void
list_sheets (CwTask *task)
{
  task->result = cw_list_sheets (task->data, task->monitor.cancellable);
}

static void
sheets_listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Request) request = user_data;
  g_auto (GStrv) sheets = cw_task_steal_result (result, NULL);
  AdwMessageDialog *dialog;

  if (sheets == NULL)
    return;
  /* The labels of data are offered once it is open. */
  gboolean is_data =
      request->role == CW_IMPORT_FLOW && cw_path_may_have_labels (request->import->path);
  if (is_data || g_strv_length (sheets) < 2)
    {
      cw_import_add (request->import, is_data ? NULL : sheets[0], request->role);
      run_import (g_steal_pointer (&request));
      return;
    }
  dialog = cw_sheet_dialog_new (GTK_WIDGET (request->window), request->import, request->role,
                                (const char *const *) sheets);
  g_signal_connect_object (dialog, "response", G_CALLBACK (sheets_chosen_cb), request->window,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_object_set_data_full (G_OBJECT (dialog), "request", g_steal_pointer (&request),
                          (GDestroyNotify) request_free);
  cw_alert_present (dialog);
}

static gboolean
has_nodes (CwWindow *self)
{
  return self->document != NULL && cw_project_get_n_nodes (cw_window_get_project (self)) > 0;
}

/* Returns: (transfer none): the request, which lasts until the main loop runs again */
static Request *
start_import (CwWindow *self, const char *path, CwImportRole role, CwNode *target)
{
  static const CwTaskType type = { list_sheets, .clear_data = g_free,
                                   .free_result = (GDestroyNotify) g_strfreev };
  Request *request = g_new0 (Request, 1);
  gboolean is_new = self->document == NULL || (role == CW_IMPORT_FLOW && has_nodes (self));
  g_autoptr (CwProject) project =
      is_new ? cw_project_new () : g_object_ref (cw_window_get_project (self));

  *request = (Request){ self, cw_import_new (project, path, target), role, is_new };
  cw_window_count_opening (self, 1);
  cw_task_run_async (&type, NULL, NULL, g_strdup (path), self->cancellable, sheets_listed_cb,
                     request);
  return request;
}

void
cw_window_import (CwWindow *self, const char *path, CwImportRole role, CwNode *target)
{
  start_import (self, path, role, target);
}

/* Choosing */

static void
table_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *path = cw_choose_finish (result, NULL);
  CwWindow *self = user_data;

  if (path != NULL)
    start_import (self, path, CW_IMPORT_TABLE, self->choosing_for)->ask = get_ask (self);
}

static void
activate_add_table (GSimpleAction *action, GVariant *id, gpointer user_data)
{
  CwWindow *self = user_data;
  CwNode *node =
      cw_project_find_node (cw_window_get_project (self), g_variant_get_string (id, NULL));
  g_autofree char *near = cw_project_dup_data_file (cw_window_get_project (self));

  if (node == NULL || !cw_node_takes_tables (node))
    return;
  g_set_object (&self->choosing_for, node);
  cw_choose_file_async (GTK_WIDGET (self), _ ("Add Replacement Table"), CW_CHOOSE_DATA, near,
                        self->cancellable, table_chosen_cb, self);
}

void
cw_window_add_data (CwWindow *self, const char *path, const graphene_point_t *point)
{
  Request *request = start_import (self, path, CW_IMPORT_NODE, NULL);

  request->has_point = point != NULL;
  if (point != NULL)
    request->point = *point;
}

/* Dropping */

static void
drop_file (CwWindow *self, const char *path, graphene_point_t point)
{
  CwCanvas *canvas;
  CwNode *node;

  if (!has_nodes (self) || cw_path_is_project (path))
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
  if (node != NULL && cw_node_takes_tables (node))
    cw_window_import (self, path, CW_IMPORT_TABLE, node);
  else if (node != NULL && !cw_node_has_input (node))
    cw_window_use_file (self, node, path);
  else
    cw_window_add_data (self, path,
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

void
cw_window_init_importing (CwWindow *self)
{
  static const GActionEntry entries[] = { { "add-table", activate_add_table, "s" } };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self->pages), GTK_EVENT_CONTROLLER (target));
}

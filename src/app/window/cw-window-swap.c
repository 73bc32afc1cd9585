#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "setup/cw-file-swap.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-task.h"
#include "window/cw-window-private.h"

/* Use Another File. */

/* Past this many it is another kind of file, and the editors list what is missing. */
#define MAX_ASKED 50

static void
apply (CwWindow *self, CwFileSwap *swap)
{
  CwNode *node = swap->node;
  GArray *lost = swap->lost;
  g_autofree char *name = g_filename_display_basename (swap->path);
  g_autofree char *text = g_strdup_printf (_ ("Now reading “%s”"), name);

  if (cw_part_get_owner (CW_PART (node)) == NULL)
    return;

  /* A sandbox may not write beside a file that it was given alone. */
  cw_file_swap_apply (swap, !cw_path_is_from_portal (swap->path));
  for (guint i = 0; i < lost->len; i++)
    {
      const CwLostColumn *column = &g_array_index (lost, CwLostColumn, i);

      if (column->choice >= 0)
        cw_run_memory_rename (cw_document_get_run_memory (self->document), column->name,
                              (const char *) swap->new_columns->pdata[column->choice]);
    }
  if (!swap->readable)
    cw_window_edit (self, node, NULL);
  else if (self->edited != node)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast-undo", "s", text);
}

static void
accepted_cb (CwWindow *self, const char *response, GObject *dialog)
{
  apply (self, g_object_get_data (dialog, "swap"));
}

/* No two columns can have become one. */
static void
chosen_cb (AdwComboRow *row, GParamSpec *pspec, AdwMessageDialog *dialog)
{
  GArray *lost = CW_FILE_SWAP (g_object_get_data (G_OBJECT (dialog), "swap"))->lost;
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  gboolean distinct = TRUE;

  g_array_index (lost, CwLostColumn, gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row))).choice =
      (int) adw_combo_row_get_selected (row) - 1;
  for (guint i = 0; i < lost->len; i++)
    {
      int choice = g_array_index (lost, CwLostColumn, i).choice;

      distinct &= choice < 0 || g_hash_table_add (taken, GINT_TO_POINTER (choice));
    }
  adw_message_dialog_set_response_enabled (dialog, "use", distinct);
}

static void
ask_about_columns (CwWindow *self, CwFileSwap *swap)
{
  GArray *lost = swap->lost;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) choices = NULL;
  g_autofree char *name = g_filename_display_basename (swap->path);
  g_autofree char *body = g_strdup_printf (
      _ ("The project uses columns that “%s” does not have. Check what each is called now. The result keeps the old names."),
      name);
  AdwMessageDialog *dialog = cw_alert_new (self, _ ("Renamed Columns"), body, _ ("_Cancel"));
  GtkListBox *list = cw_alert_add_list (dialog);

  g_strv_builder_add (builder, _ ("Not in this file"));
  g_strv_builder_addv (builder, (const char **) swap->new_columns->pdata);
  choices = g_strv_builder_end (builder);
  g_array_set_size (lost, MIN (lost->len, MAX_ASKED));
  for (guint i = 0; i < lost->len; i++)
    {
      const CwLostColumn *column = &g_array_index (lost, CwLostColumn, i);

      g_signal_connect_object (cw_alert_add_choice (list, column->name,
                                                    (const char *const *) choices,
                                                    column->choice + 1),
                               "notify::selected", G_CALLBACK (chosen_cb), dialog, 0);
    }
  cw_alert_add (dialog, "use", _ ("_Use File"), ADW_RESPONSE_SUGGESTED);
  g_object_set_data_full (G_OBJECT (dialog), "swap", g_object_ref (swap), g_object_unref);
  g_signal_connect_object (dialog, "response::use", G_CALLBACK (accepted_cb), self,
                           G_CONNECT_SWAPPED);
  cw_alert_present (dialog);
}

static void
compare_files (CwTask *task)
{
  cw_file_swap_compare (task->data, task->project, task->monitor.cancellable, &task->error);
}

static void
compared_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  CwFileSwap *swap = CW_FILE_SWAP (source);

  if (cw_task_finish (result, &error) == NULL)
    cw_alert_error (self, _ ("Could Not Use the File"), error);
  else if (swap->lost->len > 0)
    ask_about_columns (self, swap);
  else
    apply (self, swap);
}

void
cw_window_use_file (CwWindow *self, CwNode *node, const char *path)
{
  static const CwTaskType type = { compare_files };
  CwPart *project = node != NULL ? cw_part_get_owner (CW_PART (node)) : NULL;
  g_autoptr (CwFileSwap) swap = NULL;

  if (project == NULL || cw_node_has_input (node))
    return;
  swap = cw_file_swap_new (node, path);
  cw_task_run_async (&type, swap, CW_PROJECT (project), swap, self->cancellable, compared_cb, self);
}

static void
file_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *path = cw_choose_finish (result, NULL);
  CwWindow *self = user_data;

  if (path != NULL)
    cw_window_use_file (self, self->choosing_for, path);
}

/* An empty id stands for the project's data. */
static void
activate_use_another_file (GSimpleAction *action, GVariant *id, gpointer user_data)
{
  CwWindow *self = user_data;
  CwProject *project = cw_window_get_project (self);
  g_autoptr (GPtrArray) data = cw_project_list_data (project);
  CwNode *node = cw_project_find_node (project, g_variant_get_string (id, NULL));
  CwNode *selected = cw_canvas_get_selected (cw_canvas_page_get_canvas (self->canvas_page));
  CwNode *origin = selected != NULL ? cw_node_find_origin (selected) : NULL;
  g_autofree char *near = NULL;

  if (node == NULL && data->len > 0)
    node = g_ptr_array_find (data, origin, NULL) ? origin : data->pdata[0];
  if (node == NULL)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.open-data", NULL);
      return;
    }
  g_set_object (&self->choosing_for, node);
  near = cw_node_dup_file (node);
  if (near == NULL)
    near = cw_project_dup_data_file (project);
  if (cw_file_watch_reads_folder (cw_document_get_file_watch (self->document), node))
    cw_choose_folder_async (GTK_WIDGET (self), _ ("Choose a Folder"), near, self->cancellable,
                            file_chosen_cb, self);
  else
    cw_choose_file_async (GTK_WIDGET (self), _ ("Choose the File to Read"), CW_CHOOSE_DATA, near,
                          self->cancellable, file_chosen_cb, self);
}

static void
activate_use_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *id;
  const char *path;

  g_variant_get (parameter, "(&s^&ay)", &id, &path);
  cw_window_use_file (self, cw_project_find_node (cw_window_get_project (self), id), path);
}

void
cw_window_init_swapping (CwWindow *self)
{
  static const GActionEntry entries[] = {
    { "use-another-file", activate_use_another_file, "s" },
    { "use-file", activate_use_file, "(say)" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

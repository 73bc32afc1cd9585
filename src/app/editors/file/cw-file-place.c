#include "config.h"

#include "editors/file/cw-file-place.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "editors/file/cw-server-dialog.h"
#include "io/cw-servers.h"
#include "project/cw-node-format.h"
#include "project/cw-paths.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-widget-util.h"

typedef struct
{
  char *path;
  gboolean writing;
  CwKeyGroups groups;
} Chosen;

static void
chosen_clear (gpointer data)
{
  g_free (((Chosen *) data)->path);
}

static void
examine_chosen (CwTask *task)
{
  Chosen *chosen = task->data;
  chosen->groups = cw_path_find_key_groups (chosen->path, chosen->writing);
}

static void
examined_cb (gpointer owner, CwTask *task)
{
  CwFileEditor *editor = owner;
  const Chosen *chosen = task->data;

  /* The window follows columns that the new file has renamed. */
  CwNode *node = editor->node;
  gboolean swaps_file = cw_path_is_local (cw_node_get_read_path (node)) &&
                        !((chosen->groups | editor->groups) & CW_KEYS_DATABASE);
  if (!swaps_file || !gtk_widget_activate_action (owner, "win.use-file", "(s^ay)",
                                                  cw_node_get_id (node), chosen->path))
    cw_node_point_at (editor->project, node, chosen->path, chosen->groups);
}

static void
chosen_cb (GObject *source, GAsyncResult *result, gpointer editor)
{
  static const CwTaskType type = { examine_chosen, examined_cb, chosen_clear, sizeof (Chosen) };
  char *path = cw_choose_finish (result, NULL);

  if (path != NULL)
    cw_task_start (NULL, &type, editor, NULL,
                   &(Chosen){ path, !cw_node_has_output (CW_FILE_EDITOR (editor)->node) });
}

static char *
dup_suggested_target (CwFileEditor *editor)
{
  g_autofree char *path = cw_node_dup_file (editor->node);
  /* Translators: the name suggested for an output file */
  const char *name = _ ("result.csv");

  if (path == NULL)
    return cw_project_dup_path_beside_data (editor->project, name);
  return g_build_filename (path, editor->groups & CW_KEYS_FOLDER ? name : NULL, NULL);
}

static void
choose_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwFileEditor *editor = CW_FILE_EDITOR (widget);
  GCancellable *cancellable = editor->cancellable;
  gboolean reads = cw_node_has_output (editor->node);
  g_autofree char *own = cw_node_dup_file (editor->node);
  g_autofree char *data = cw_project_dup_data_file (editor->project);
  const char *near = own != NULL ? own : data;
  g_autofree char *target = dup_suggested_target (editor);

  if (g_str_equal (name, "file.choose-folder"))
    cw_choose_folder_async (widget, _ ("Choose a Folder"), near, cancellable, chosen_cb, editor);
  /* A chooser for saving would ask whether to replace the database. */
  else if (reads || g_str_equal (name, "file.choose-database"))
    cw_choose_file_async (widget, reads ? _ ("Choose the File to Read") : _ ("Choose a Database"),
                          CW_CHOOSE_DATA, near, cancellable, chosen_cb, editor);
  else
    cw_choose_target_async (widget, _ ("Choose the File to Write"), CW_CHOOSE_DATA, target,
                            cancellable, chosen_cb, editor);
}

static void
edit_server_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwFileEditor *editor = CW_FILE_EDITOR (widget);
  cw_server_dialog_present (widget, editor->document, editor->node);
}

static void
change_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwKeyGroups groups = CW_FILE_EDITOR (widget)->groups;

  if (groups & CW_KEYS_SERVER)
    edit_server_action (widget, name, NULL);
  else
    choose_action (widget,
                   groups & CW_KEYS_FOLDER     ? "file.choose-folder"
                   : groups & CW_KEYS_DATABASE ? "file.choose-database"
                                               : "file.choose",
                   NULL);
}

void
cw_file_place_install_actions (GtkWidgetClass *editor_class)
{
  gtk_widget_class_install_action (editor_class, "file.choose", NULL, choose_action);
  gtk_widget_class_install_action (editor_class, "file.choose-folder", NULL, choose_action);
  gtk_widget_class_install_action (editor_class, "file.choose-database", NULL, choose_action);
  gtk_widget_class_install_action (editor_class, "file.edit-server", NULL, edit_server_action);
  gtk_widget_class_install_action (editor_class, "file.change", NULL, change_action);
}

/* GTK 4.8 warns of a label that may be cut short and is narrower than its “…”. */
static int
limit_lines (const char *text)
{
  return text != NULL && g_utf8_strlen (text, -1) > 4 ? 2 : 0;
}

static void
show_button (AdwActionRow *row, CwKeyGroups groups)
{
  GtkWidget *button = adw_action_row_get_activatable_widget (row);
  const char *label = groups & CW_KEYS_SERVER   ? _ ("Change Server")
                      : groups & CW_KEYS_FOLDER ? _ ("Choose Folder")
                                                : _ ("Choose File");

  gtk_button_set_icon_name (GTK_BUTTON (button), groups & CW_KEYS_SERVER ? "network-server-symbolic"
                                                 : groups & CW_KEYS_FOLDER
                                                     ? "folder-symbolic"
                                                     : "document-open-symbolic");
  gtk_widget_set_tooltip_text (button, label);
  cw_widget_name_buttons (button);
}

void
cw_file_place_show (AdwActionRow *row, const char *path, CwKeyGroups groups)
{
  g_autofree char *safe = cw_path_without_password (path);
  g_autofree char *tooltip = safe != NULL ? g_filename_display_name (safe) : NULL;
  g_autofree char *title = NULL;
  g_autofree char *subtitle = NULL;

  if (groups & CW_KEYS_SERVER)
    {
      title = cw_address_dup_part (path, "dbname");
      subtitle = cw_address_dup_part (path, "host");
    }
  else if (path != NULL)
    {
      title = g_filename_display_basename (path);
      subtitle = cw_path_dup_folder (path);
    }
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title != NULL  ? title
                                                            : path != NULL ? "PostgreSQL"
                                                                           : _ ("No File"));
  adw_action_row_set_subtitle (row, subtitle != NULL ? subtitle : "");
  adw_action_row_set_title_lines (row, limit_lines (title));
  adw_action_row_set_subtitle_lines (row, limit_lines (subtitle));
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), tooltip);
  show_button (row, groups);
}

void
cw_file_place_check_server (CwNode *node, GPtrArray *problems)
{
  const char *path = cw_node_get_path (node);
  if (!cw_path_is_address (path) || cw_server_get_state (path) == CW_SERVER_ALLOWED)
    return;

  g_autofree char *name = cw_server_describe (path);
  GError *problem = NULL;
  if (!cw_path_names_server (path))
    cw_fail (&problem, CW_ERROR_UNFINISHED, "path", _ ("No server is chosen."));
  else if (cw_server_get_state (path) == CW_SERVER_UNASKED)
    cw_fail (&problem, CW_ERROR_UNFINISHED, "path",
             _ ("Crosswalk contacts %s only once you agree."), name);
  else
    cw_fail (&problem, CW_ERROR_UNFINISHED, "path", _ ("The password for %s is missing or wrong."),
             name);
  cw_error_locate (problem, cw_node_get_id (node), NULL);

  /* The engine's own problem with the path would say the same. */
  for (guint i = problems->len; i-- > 0;)
    {
      const CwPlace *place = cw_error_get_place (problems->pdata[i]);
      if (place != NULL && g_strcmp0 (place->setting, "path") == 0 &&
          g_strcmp0 (place->node, cw_node_get_id (node)) == 0)
        g_ptr_array_remove_index (problems, i);
    }
  g_ptr_array_insert (problems, 0, problem);
}

const char *
cw_file_place_get_remedy (CwNode *node)
{
  const char *path = cw_node_get_path (node);
  if (!cw_path_is_address (path))
    return _ ("Choose File…");
  if (!cw_path_names_server (path))
    return _ ("Choose a Server…");

  const char *labels[] = {
    [CW_SERVER_UNASKED] = _ ("Connect"),
    [CW_SERVER_ALLOWED] = _ ("Check the Server…"),
    [CW_SERVER_NEEDS_PASSWORD] = _ ("Enter Password…"),
  };
  return labels[cw_server_get_state (path)];
}

void
cw_file_place_mend (CwFileEditor *editor)
{
  const char *path = cw_node_get_path (editor->node);

  if (cw_path_names_server (path) && cw_server_get_state (path) == CW_SERVER_UNASKED)
    cw_agree_to_server (editor->document, path);
  else
    change_action (GTK_WIDGET (editor), "file.change", NULL);
}

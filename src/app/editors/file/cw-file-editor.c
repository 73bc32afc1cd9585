#include "config.h"

#include "editors/file/cw-file-editor.h"

#include "editors/file/cw-file-choices.h"
#include "preview/cw-previewer.h"
#include "widgets/cw-file-dialog.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  CwPreviewer *previewer;
  CwSettings *settings;
  GError *error;      /* the one on show */
  guint64 wanted_row; /* from 1: to select once there are rows */

  GtkWidget *form;
  AdwActionRow *path_row;
  AdwComboRow *encoding_row;
  AdwComboRow *delimiter_row;
  CwFileView *view;
} CwFileEditorPrivate;

static void editor_init (CwEditorInterface *iface);

G_DEFINE_TYPE_WITH_CODE (CwFileEditor, cw_file_editor, ADW_TYPE_BIN,
                         G_ADD_PRIVATE (CwFileEditor)
                             G_IMPLEMENT_INTERFACE (CW_TYPE_EDITOR, editor_init))

static CwFileEditorPrivate *
get_private (gpointer self)
{
  return cw_file_editor_get_instance_private (self);
}

static CwNode *
get_node (gpointer self)
{
  return cw_previewer_get_node (get_private (self)->previewer);
}

static CwProject *
get_project (gpointer self)
{
  return cw_document_get_project (cw_previewer_get_document (get_private (self)->previewer));
}

/* Returns: (nullable): the node's file, made absolute */
static char *
dup_path (gpointer self)
{
  g_autofree char *path = NULL;

  g_object_get (get_node (self), "path", &path, NULL);
  return path != NULL ? cw_project_resolve_path (get_project (self), path) : NULL;
}

static gboolean
is_own (CwFileEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  return place != NULL && g_strcmp0 (place->node, cw_node_get_id (get_node (self))) == 0;
}

static void
show_path (CwFileEditor *self)
{
  AdwActionRow *row = get_private (self)->path_row;
  g_autofree char *path = dup_path (self);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : g_strdup ("");
  g_autofree char *home = g_strconcat (g_get_home_dir (), "/", NULL);
  g_autofree char *short_folder = g_str_has_prefix (folder, home)
                                      ? g_strconcat ("~/", folder + strlen (home), NULL)
                                      : g_strdup (folder);
  g_autofree char *shown_folder = g_filename_display_name (short_folder);
  g_autofree char *tooltip = path != NULL ? g_filename_display_name (path) : NULL;

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), name != NULL ? name : _ ("No File"));
  adw_action_row_set_subtitle (row, shown_folder);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), tooltip);
}

static void
select_wanted_row (CwFileEditor *self)
{
  CwFileEditorPrivate *priv = get_private (self);

  if (priv->wanted_row == 0 || cw_previewer_get_busy (priv->previewer))
    return;
  cw_grid_set_cursor (cw_file_editor_get_grid (self), MIN (priv->wanted_row - 1, G_MAXUINT), 0);
  priv->wanted_row = 0;
}

static gboolean
is_about (const GError *error, const char *setting)
{
  return g_strcmp0 (cw_error_get_place (error)->setting, setting) == 0;
}

/* Problems go beside their settings where they can. A setting may be scrolled out of sight, so all
 * but notes are said by the rows too. */
static void
place_problems (CwFileEditor *self, GPtrArray *problems, CwFileState *state, GString *remarks)
{
  CwSettings *settings = get_private (self)->settings;

  cw_settings_clear_problems (settings);
  for (guint i = 0; i < problems->len; i++)
    {
      const GError *problem = problems->pdata[i];
      gboolean own = is_own (self, problem);
      gboolean placed = own && cw_settings_show_problem (settings, problem);

      if (cw_error_stops_run (problem) && state->error == NULL)
        {
          state->error = problem;
          if (own && is_about (problem, "path"))
            state->mend_label = _ ("Choose File…");
          else if (placed)
            state->mend_label = _ ("Go to Setting");
          else if (own && is_about (problem, "types"))
            state->mend_label = _ ("Forget Missing Columns");
          else if (!own && cw_error_get_place (problem) != NULL &&
                   cw_error_get_place (problem)->node != NULL)
            state->mend_label = _ ("Go to Node");
        }
      else if (own && (!placed || problem->code == CW_ERROR_WARNING))
        g_string_append_printf (remarks, "%s%s", remarks->len > 0 ? "\n" : "", problem->message);
    }
  state->remarks = remarks->str;
}

static void
preview_changed_cb (CwFileEditor *self)
{
  CwFileEditorPrivate *priv = get_private (self);
  CwPreview *preview = cw_previewer_get_preview (priv->previewer);
  CwFileState state = { .table = preview->output != NULL ? preview->output : preview->input,
                        .complete = preview->complete };
  g_autoptr (GString) remarks = g_string_new (NULL);
  g_autofree char *path = dup_path (self);
  g_autoptr (GPtrArray) problems =
      g_ptr_array_copy (preview->problems, (GCopyFunc) (GCallback) g_error_copy, NULL);
  gboolean reads = CW_IS_READ_NODE (get_node (self));

  if (CW_FILE_EDITOR_GET_CLASS (self)->show_preview != NULL)
    CW_FILE_EDITOR_GET_CLASS (self)->show_preview (self, preview, problems);
  show_path (self);
  place_problems (self, problems, &state, remarks);
  g_clear_error (&priv->error);
  priv->error = state.error != NULL ? g_error_copy (state.error) : NULL;

  if (reads && (path == NULL || g_error_matches (state.error, CW_ERROR, CW_ERROR_MISSING_FILE)))
    {
      cw_settings_clear_problems (priv->settings);
      if (path == NULL)
        cw_file_view_show_no_file (priv->view);
      else
        cw_file_view_show_missing (priv->view, path);
    }
  else
    cw_file_view_show (priv->view, &state);
  select_wanted_row (self);
}

static void
chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *path = cw_file_dialog_finish (result);

  if (path == NULL)
    return;
  g_autofree char *stored = cw_project_relative_path (get_project (source), path);
  g_object_set (get_node (source), "path", stored, NULL);
}

static void
choose_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autofree char *path = dup_path (widget);
  const char *project_path = cw_project_get_path (get_project (widget));

  if (CW_IS_READ_NODE (get_node (widget)))
    cw_file_dialog_open_async (widget, _ ("Choose the File to Read"), CW_FILES_DATA,
                               path != NULL ? path : project_path, chosen_cb, NULL);
  else
    cw_file_dialog_save_async (widget, _ ("Choose the File to Write"), CW_FILES_DATA,
                               /* Translators: the name suggested for an output file */
                               path != NULL ? path : _ ("result.csv"), chosen_cb, NULL);
}

/* Without a header to go by, every column is missing. */
static void
forget_missing_columns (CwFileEditor *self)
{
  CwReadNode *node = CW_READ_NODE (get_node (self));
  const CwTable *table = cw_previewer_get_preview (get_private (self)->previewer)->output;
  CwValueType type;

  for (guint i = cw_read_node_get_n_types (node); i-- > 0;)
    if (table == NULL ||
        cw_schema_find (table->schema, cw_read_node_get_type_at (node, i, &type)) < 0)
      cw_read_node_remove_type_at (node, i);
}

static void
mend_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwFileEditor *self = CW_FILE_EDITOR (widget);
  const GError *error = get_private (self)->error;

  if (error == NULL)
    return;
  if (!is_own (self, error))
    gtk_widget_activate_action (widget, "win.edit-node", "s", cw_error_get_place (error)->node);
  else if (is_about (error, "path"))
    gtk_widget_activate_action (widget, "file.choose", NULL);
  else if (is_about (error, "types"))
    forget_missing_columns (self);
  else
    cw_settings_reveal (get_private (self)->settings, cw_error_get_place (error)->setting);
}

static void
cw_file_editor_reveal (CwEditor *editor, const CwPlace *place)
{
  CwFileEditor *self = CW_FILE_EDITOR (editor);
  CwFileEditorClass *klass = CW_FILE_EDITOR_GET_CLASS (self);

  if (klass->reveal == NULL || !klass->reveal (self, place))
    cw_settings_reveal (get_private (self)->settings, place->setting);
  get_private (self)->wanted_row = place->row;
  select_wanted_row (self);
}

static const char *
cw_file_editor_get_help_page (CwEditor *editor)
{
  return "files";
}

static void
editor_init (CwEditorInterface *iface)
{
  iface->reveal = cw_file_editor_reveal;
  iface->get_help_page = cw_file_editor_get_help_page;
}

static void
cw_file_editor_dispose (GObject *object)
{
  CwFileEditorPrivate *priv = get_private (object);

  g_clear_object (&priv->previewer);
  g_clear_object (&priv->settings);
  g_clear_error (&priv->error);
  G_OBJECT_CLASS (cw_file_editor_parent_class)->dispose (object);
}

static void
cw_file_editor_class_init (CwFileEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_file_editor_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "file.choose", NULL, choose_action);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "file.mend", NULL, mend_action);
  g_type_ensure (CW_TYPE_FILE_VIEW);
}

static void
cw_file_editor_init (CwFileEditor *self)
{
}

void
cw_file_editor_class_bind_children (CwFileEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, form);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, path_row);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, encoding_row);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, delimiter_row);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, view);
}

void
cw_file_editor_start (CwFileEditor *self, CwDocument *document, CwNode *node)
{
  CwFileEditorPrivate *priv = get_private (self);

  priv->previewer = cw_previewer_new (document, node);
  priv->settings = cw_settings_new (priv->form, G_OBJECT_TYPE (node));
  cw_offer_file_choices (priv->settings, CW_IS_WRITE_NODE (node));
  cw_offer_other_choice (priv->encoding_row, node, _ ("Other Encoding"));
  cw_offer_other_choice (priv->delimiter_row, node, _ ("Other Delimiter"));
  cw_settings_set_target (priv->settings, node);

  g_signal_connect_object (priv->previewer, "notify::preview", G_CALLBACK (preview_changed_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (node, "notify::path", G_CALLBACK (show_path), self, G_CONNECT_SWAPPED);
  show_path (self);
}

CwGrid *
cw_file_editor_get_grid (CwFileEditor *self)
{
  return cw_file_view_get_grid (get_private (self)->view);
}

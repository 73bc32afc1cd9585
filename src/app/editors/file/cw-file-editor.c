#include "config.h"

#include "editors/file/cw-file-editor.h"

#include "document/cw-wording.h"
#include "editors/file/cw-file-choices.h"
#include "editors/file/cw-file-place.h"
#include "io/bytes/cw-encoding-samples.h"
#include "preview/cw-previewer.h"
#include "project/cw-node-format.h"
#include "project/cw-part-private.h"
#include "project/cw-paths.h"
#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  CwPreviewer *previewer;
  CwSettings *settings;
  GError *error;      /* the one on show */
  guint64 wanted_row; /* from 1: to select once there are rows */
  CwKeyGroups groups;
  char *listed; /* the path and schema whose tables were last listed */
  GCancellable *cancellable;
  CwTask *listing, *sampling;

  GtkWidget *form;
  AdwPreferencesGroup *file_group;
  AdwActionRow *path_row;
  GtkWidget *places_button;
  GtkWidget *panes;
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
  return cw_project_resolve_path (get_project (self), cw_node_get_path (get_node (self)));
}

static gboolean
is_own (CwFileEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  return place != NULL && g_strcmp0 (place->node, cw_node_get_id (get_node (self))) == 0;
}

/* Shows the rows in @widget whose keys are in @groups. One whose key is set stays, to be cleared,
 * and has its expander opened if @unfold. Returns whether any row is visible. */
static gboolean
show_rows (GtkWidget *widget, CwPart *node, CwKeyGroups groups, gboolean unfold)
{
  const CwKey *key = cw_part_find_key (node, gtk_widget_get_name (widget));
  if (GTK_IS_LIST_BOX_ROW (widget) && key != NULL)
    {
      gboolean is_set = !cw_part_key_is_default (node, key);
      GtkWidget *expander = gtk_widget_get_ancestor (widget, ADW_TYPE_EXPANDER_ROW);
      if (unfold && expander != NULL && is_set)
        adw_expander_row_set_expanded (ADW_EXPANDER_ROW (expander), TRUE);
      gtk_widget_set_visible (widget, key->groups == 0 || key->groups & groups || is_set);
      return gtk_widget_get_visible (widget);
    }

  gboolean any = FALSE;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    any |= show_rows (child, node, groups, unfold);
  if (ADW_IS_EXPANDER_ROW (widget) || ADW_IS_PREFERENCES_GROUP (widget))
    gtk_widget_set_visible (widget, any);
  return any;
}

static void
show_form (CwFileEditor *self, CwKeyGroups groups)
{
  CwFileEditorPrivate *priv = get_private (self);
  g_autofree char *path = dup_path (self);

  show_rows (priv->form, CW_PART (get_node (self)), groups, priv->groups == 0);
  priv->groups = groups;
  cw_file_place_show (priv->path_row, path, groups);
  adw_preferences_group_set_title (priv->file_group, groups & CW_KEYS_DATABASE ? _ ("Database")
                                                     : groups & CW_KEYS_FOLDER ? _ ("Folder")
                                                                               : _ ("File"));
}

/* The guess stands until the next preview, which has looked at the file. */
static void
path_changed_cb (CwFileEditor *self)
{
  if (get_private (self)->previewer != NULL)
    show_form (self, cw_node_guess_key_groups (get_project (self), get_node (self)));
}

static void
listed_cb (gpointer self, CwTask *task)
{
  const CwContents *contents = task->data;

  if (contents->tables == NULL)
    g_clear_pointer (&get_private (self)->listed, g_free);
  CW_FILE_EDITOR_GET_CLASS (self)->show_contents (self, contents);
}

/* Once for each place, since a new list would close a drop-down that is open. */
static void
list_contents (CwFileEditor *self, const char *path)
{
  static const CwTaskType type = { cw_contents_list, listed_cb, cw_contents_clear,
                                   sizeof (CwContents) };
  CwFileEditorPrivate *priv = get_private (self);
  g_autofree char *schema = NULL;

  g_object_get (get_node (self), "schema", &schema, NULL);
  g_autofree char *place = g_strjoin ("\n", path, schema, NULL);
  if (path == NULL || !(priv->groups & (CW_KEYS_SHEETS | CW_KEYS_DATABASE)) ||
      g_strcmp0 (place, priv->listed) == 0)
    return;
  g_free (priv->listed);
  priv->listed = g_steal_pointer (&place);
  cw_task_start (&priv->listing, &type, self, NULL,
                 &(CwContents){ g_strdup (path), g_steal_pointer (&schema) });
}

static void
sample_encodings (CwTask *task)
{
  task->result = cw_list_encoding_samples (task->data, task->monitor.cancellable);
}

static void
sampled_cb (gpointer self, CwTask *task)
{
  GArray *samples = task->result;

  if (samples != NULL && samples->len > 0)
    cw_file_view_show_encodings (get_private (self)->view, get_private (self)->error->message,
                                 samples);
}

static const CwTaskType sampling_type = { sample_encodings, sampled_cb, g_free,
                                          .free_result = (GDestroyNotify) g_array_unref };

static void
select_wanted_row (CwFileEditor *self)
{
  CwFileEditorPrivate *priv = get_private (self);

  if (priv->wanted_row == 0 || cw_previewer_get_busy (priv->previewer))
    return;

  const CwPreview *preview = cw_previewer_get_preview (priv->previewer);
  if (preview != NULL && preview->output != NULL)
    cw_grid_set_cursor (
        cw_file_editor_get_grid (self),
        cw_row_map_find (cw_table_get_row_map (preview->output), priv->wanted_row - 1), 0);
  priv->wanted_row = 0;
}

static gboolean
is_about (const GError *error, const char *setting)
{
  const CwPlace *place = cw_error_get_place (error);
  return place != NULL && g_strcmp0 (place->setting, setting) == 0;
}

/* Problems go beside their settings where they can. A setting may be scrolled out of sight, so
 * errors and warnings are shown with the rows too. An error that has a fix is shown only there. */
static void
place_problems (CwFileEditor *self, GPtrArray *problems, CwFileState *state, GString *remarks)
{
  CwSettings *settings = get_private (self)->settings;

  cw_settings_clear_problems (settings);
  for (guint i = 0; i < problems->len; i++)
    {
      const GError *problem = problems->pdata[i];
      gboolean own = is_own (self, problem);
      gboolean fixable =
          cw_error_stops_run (problem) && state->error == NULL && cw_problem_has_fixes (problem);
      gboolean placed = own && !fixable && cw_settings_show_problem (settings, problem);

      if (fixable)
        state->error = problem;
      else if (cw_error_stops_run (problem) && state->error == NULL)
        {
          state->error = problem;
          if (own && is_about (problem, "path"))
            state->mend_label = cw_file_place_get_remedy (get_node (self));
          else if (placed)
            state->mend_label = _ ("Go to Setting");
          else if (own && is_about (problem, "types") && CW_IS_READ_NODE (get_node (self)))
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
  CwFileState state = { .project = get_project (self),
                        .table = preview->output != NULL ? preview->output : preview->input,
                        .complete = preview->complete };
  g_autoptr (GString) remarks = g_string_new (NULL);
  g_autofree char *path = dup_path (self);
  g_autoptr (GPtrArray) problems =
      g_ptr_array_copy (preview->problems, (GCopyFunc) (GCallback) g_error_copy, NULL);
  gboolean reads = cw_node_has_output (get_node (self));

  show_form (self, preview->key_groups);
  cw_file_place_check_server (get_node (self), problems);
  if (CW_FILE_EDITOR_GET_CLASS (self)->show_preview != NULL)
    CW_FILE_EDITOR_GET_CLASS (self)->show_preview (self, preview, problems);
  place_problems (self, problems, &state, remarks);
  g_clear_error (&priv->error);
  priv->error = state.error != NULL ? g_error_copy (state.error) : NULL;

  /* The run bar can lead to a setting too, but has none of the notice's other buttons. */
  state.in_run_bar =
      (state.mend_label == NULL || g_str_equal (state.mend_label, _ ("Go to Setting"))) &&
      cw_document_is_failure (cw_file_editor_get_document (self), state.error);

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

  cw_task_cancel (&priv->sampling);
  if (reads && cw_path_is_local (path) && state.error != NULL && is_about (state.error, "encoding"))
    cw_task_start (&priv->sampling, &sampling_type, self, NULL, g_strdup (path));
  list_contents (self, path);
}

static void
failure_changed_cb (CwFileEditor *self)
{
  if (cw_previewer_get_preview (get_private (self)->previewer) != NULL)
    preview_changed_cb (self);
}

/* The action file.KEY sets that key. */
static void
set_action (GtkWidget *widget, const char *name, GVariant *text)
{
  g_object_set (get_node (widget), strchr (name, '.') + 1, g_variant_get_string (text, NULL), NULL);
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
    cw_file_place_mend (self);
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
  CwKeyGroups groups = get_private (editor)->groups;

  if (groups & CW_KEYS_DATABASE)
    return "databases";
  return groups & CW_KEYS_SHEETS ? "workbooks" : "files";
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

  g_cancellable_cancel (priv->cancellable);
  g_clear_object (&priv->cancellable);
  g_clear_pointer (&priv->listed, g_free);
  g_clear_object (&priv->previewer);
  g_clear_object (&priv->settings);
  g_clear_error (&priv->error);
  G_OBJECT_CLASS (cw_file_editor_parent_class)->dispose (object);
}

static void
cw_file_editor_class_init (CwFileEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_file_editor_dispose;
  cw_file_place_install_actions (widget_class);
  gtk_widget_class_install_action (widget_class, "file.encoding", "s", set_action);
  gtk_widget_class_install_action (widget_class, "file.table", "s", set_action);
  gtk_widget_class_install_action (widget_class, "file.mend", NULL, mend_action);
  g_type_ensure (CW_TYPE_FILE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/editors/file/cw-file-editor.ui");
  gtk_widget_class_bind_template_child_internal_private (widget_class, CwFileEditor, form);
  gtk_widget_class_bind_template_child_internal_private (widget_class, CwFileEditor, file_group);
  gtk_widget_class_bind_template_child_internal_private (widget_class, CwFileEditor, places_button);
  gtk_widget_class_bind_template_child_internal_private (widget_class, CwFileEditor, panes);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, path_row);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, view);
}

static void
cw_file_editor_init (CwFileEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (get_private (self)->places_button);
  get_private (self)->cancellable = g_cancellable_new ();
}

void
cw_file_editor_class_bind_children (CwFileEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, encoding_row);
  gtk_widget_class_bind_template_child_private (widget_class, CwFileEditor, delimiter_row);
}

void
cw_file_editor_start (CwFileEditor *self, CwDocument *document, CwNode *node)
{
  CwFileEditorPrivate *priv = get_private (self);

  priv->previewer = cw_previewer_new (document, node);
  priv->settings = cw_settings_new (priv->form, G_OBJECT_TYPE (node));
  cw_offer_file_choices (priv->settings, !cw_node_has_output (node));
  CW_FILE_EDITOR_GET_CLASS (self)->show_contents (self, &(CwContents){ NULL });
  cw_offer_other_choice (priv->encoding_row, node, _ ("Other Encoding"));
  cw_offer_other_choice (priv->delimiter_row, node, _ ("Other Delimiter"));
  cw_settings_set_target (priv->settings, node);

  g_signal_connect_object (priv->previewer, "notify::preview", G_CALLBACK (preview_changed_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "failure-changed", G_CALLBACK (failure_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (node, "notify::path", G_CALLBACK (path_changed_cb), self,
                           G_CONNECT_SWAPPED);
  path_changed_cb (self);
}

void
cw_file_editor_show_again (CwFileEditor *self)
{
  preview_changed_cb (self);
}

CwGrid *
cw_file_editor_get_grid (CwFileEditor *self)
{
  return cw_file_view_get_grid (get_private (self)->view);
}

CwDocument *
cw_file_editor_get_document (CwFileEditor *self)
{
  return cw_previewer_get_document (get_private (self)->previewer);
}

CwNode *
cw_file_editor_get_node (CwFileEditor *self)
{
  return get_node (self);
}

CwSettings *
cw_file_editor_get_settings (CwFileEditor *self)
{
  return get_private (self)->settings;
}

CwKeyGroups
cw_file_editor_get_key_groups (CwFileEditor *self)
{
  return get_private (self)->groups;
}

GCancellable *
cw_file_editor_get_cancellable (CwFileEditor *self)
{
  return get_private (self)->cancellable;
}

#include "config.h"

#include "editors/file/cw-file-editor.h"

#include "document/cw-wording.h"
#include "editors/file/cw-file-choices.h"
#include "editors/file/cw-file-place.h"
#include "project/cw-node-format.h"
#include "project/cw-part-private.h"
#include "project/cw-paths.h"
#include "widgets/cw-pane-width.h"
#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

static void editor_init (CwEditorInterface *iface);

G_DEFINE_TYPE_WITH_CODE (CwFileEditor, cw_file_editor, ADW_TYPE_BIN,
                         G_IMPLEMENT_INTERFACE (CW_TYPE_EDITOR, editor_init))

static CwFileEditorClass *
get_class (CwFileEditor *self)
{
  return (CwFileEditorClass *) G_OBJECT_GET_CLASS (self);
}

/* Returns: (nullable): the node's file, made absolute */
static char *
dup_path (CwFileEditor *self)
{
  return cw_project_resolve_path (self->project, cw_node_get_path (self->node));
}

static gboolean
is_own (CwFileEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  return place != NULL && g_strcmp0 (place->node, cw_node_get_id (self->node)) == 0;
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
  g_autofree char *path = dup_path (self);

  show_rows (self->form, CW_PART (self->node), groups, self->groups == 0);
  self->groups = groups;
  cw_file_place_show (self->path, path, groups);
  adw_preferences_group_set_title (self->file_group, groups & CW_KEYS_DATABASE ? _ ("Database")
                                                     : groups & CW_KEYS_FOLDER ? _ ("Folder")
                                                                               : _ ("File"));
}

/* The guess stands until the next preview, which has looked at the file. */
static void
path_changed_cb (CwFileEditor *self)
{
  show_form (self, cw_node_guess_key_groups (self->project, self->node));
}

static void
listed_cb (gpointer owner, CwTask *task)
{
  CwFileEditor *self = owner;
  const CwContents *contents = task->data;

  if (contents->tables == NULL)
    g_clear_pointer (&self->listed, g_free);
  get_class (self)->show_contents (self, contents);
}

/* Once for each place, since a new list would close a drop-down that is open. */
static void
list_contents (CwFileEditor *self, const char *path)
{
  static const CwTaskType type = { cw_contents_list, listed_cb, cw_contents_clear,
                                   sizeof (CwContents) };
  g_autofree char *schema = NULL;

  g_object_get (self->node, "schema", &schema, NULL);
  g_autofree char *place = g_strjoin ("\n", path, schema, NULL);
  if (path == NULL || !(self->groups & (CW_KEYS_SHEETS | CW_KEYS_DATABASE)) ||
      g_strcmp0 (place, self->listed) == 0)
    return;
  g_free (self->listed);
  self->listed = g_steal_pointer (&place);
  cw_task_start (&self->listing, &type, self, NULL,
                 &(CwContents){ g_strdup (path), g_steal_pointer (&schema) });
}

static void
sampled_cb (gpointer owner, CwTask *task)
{
  CwFileEditor *self = owner;
  GArray *samples = task->result;

  if (samples != NULL && samples->len > 0)
    cw_file_view_show_encodings (self->view, samples);
}

static const CwTaskType sampling_type = { cw_sample_encodings, sampled_cb, g_free,
                                          .free_result = (GDestroyNotify) g_array_unref };

static void
select_wanted_row (CwFileEditor *self)
{
  if (self->wanted_row == 0 || cw_previewer_get_busy (self->previewer))
    return;

  const CwPreview *preview = cw_previewer_get_preview (self->previewer);
  if (preview != NULL && preview->output != NULL)
    cw_grid_set_cursor (
        cw_file_view_get_grid (self->view),
        cw_row_map_find (cw_table_get_row_map (preview->output), self->wanted_row - 1), 0);
  self->wanted_row = 0;
}

static gboolean
is_about (const GError *error, const char *setting)
{
  const CwPlace *place = cw_error_get_place (error);
  return place != NULL && g_strcmp0 (place->setting, setting) == 0;
}

/* Returns: (nullable): the label of the button that leads to where @error is mended by hand */
static const char *
name_link (CwFileEditor *self, const GError *error)
{
  const CwPlace *place = cw_error_get_place (error);

  if (place == NULL || place->node == NULL || cw_problem_has_fixes (error))
    return NULL;
  if (!is_own (self, error))
    return _ ("Go to Node");
  if (is_about (error, "path"))
    return cw_file_place_get_remedy (self->node);
  return cw_settings_shows (self->settings, place->setting) ? _ ("Go to Setting") : NULL;
}

/* The first error is shown with the rows, with its fixes or a link to its setting. It stands beside
 * that setting too only where no link leads there: samples of the encodings replace it, or its
 * button chooses a file. Other problems go beside their settings where they can. Those may be
 * scrolled out of sight, so warnings are listed under the rows too. */
static void
place_problems (CwFileEditor *self, GPtrArray *problems, CwFileState *state, GString *remarks)
{
  gboolean has_rows = state->table != NULL && state->table->n_rows > 0;

  state->error = cw_problems_first_error (problems);
  state->mend_label = name_link (self, state->error);
  cw_settings_clear_problems (self->settings);
  for (guint i = 0; i < problems->len; i++)
    {
      const GError *problem = problems->pdata[i];

      if (!is_own (self, problem))
        continue;
      if (problem == state->error)
        {
          if (!cw_problem_has_fixes (problem) &&
              (is_about (problem, "encoding") || (has_rows && is_about (problem, "path"))))
            cw_settings_show_problem (self->settings, problem);
        }
      else if (!cw_settings_show_problem (self->settings, problem) ||
               problem->code == CW_ERROR_WARNING)
        g_string_append_printf (remarks, "%s%s", remarks->len > 0 ? "\n" : "", problem->message);
    }
  state->remarks = remarks->str;
}

void
cw_file_editor_refresh (CwFileEditor *self)
{
  CwPreview *preview = cw_previewer_get_preview (self->previewer);
  if (preview == NULL)
    return;

  CwFileState state = { .project = self->project,
                        .table = preview->output != NULL ? preview->output : preview->input,
                        .complete = preview->complete };
  g_autoptr (GString) remarks = g_string_new (NULL);
  g_autofree char *path = dup_path (self);
  g_autoptr (GPtrArray) problems =
      g_ptr_array_copy (preview->problems, (GCopyFunc) (GCallback) g_error_copy, NULL);
  gboolean reads = cw_node_has_output (self->node);

  show_form (self, preview->key_groups);
  cw_file_place_check_server (self->node, problems);
  if (get_class (self)->show_preview != NULL)
    get_class (self)->show_preview (self, preview, problems);
  place_problems (self, problems, &state, remarks);
  g_clear_error (&self->error);
  self->error = state.error != NULL ? g_error_copy (state.error) : NULL;

  /* The run bar can lead to a setting too, but has none of the notice's other buttons. */
  state.in_run_bar =
      (state.mend_label == NULL || g_str_equal (state.mend_label, _ ("Go to Setting"))) &&
      cw_document_is_failure (self->document, state.error);

  if (reads && (path == NULL || g_error_matches (state.error, CW_ERROR, CW_ERROR_MISSING_FILE)))
    cw_file_view_show_no_file (self->view, path);
  else
    cw_file_view_show (self->view, &state);
  select_wanted_row (self);

  cw_task_cancel (&self->sampling);
  if (reads && cw_path_is_local (path) && is_about (state.error, "encoding"))
    cw_task_start (&self->sampling, &sampling_type, self, self->project,
                   g_strdup (cw_node_get_id (self->node)));
  list_contents (self, path);
}

/* The action file.KEY sets that key. */
static void
set_action (GtkWidget *widget, const char *name, GVariant *text)
{
  g_object_set (CW_FILE_EDITOR (widget)->node, strchr (name, '.') + 1,
                g_variant_get_string (text, NULL), NULL);
}

static void
mend_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwFileEditor *self = CW_FILE_EDITOR (widget);
  const GError *error = self->error;

  if (error == NULL)
    return;
  if (!is_own (self, error))
    gtk_widget_activate_action (widget, "win.edit-node", "s", cw_error_get_place (error)->node);
  else if (is_about (error, "path"))
    cw_file_place_mend (self);
  else
    cw_settings_reveal (self->settings, cw_error_get_place (error)->setting);
}

static void
cw_file_editor_reveal (CwEditor *editor, const CwPlace *place)
{
  CwFileEditor *self = CW_FILE_EDITOR (editor);
  CwFileEditorClass *klass = get_class (self);

  if (klass->reveal == NULL || !klass->reveal (self, place))
    cw_settings_reveal (self->settings, place->setting);
  self->wanted_row = place->row;
  select_wanted_row (self);
}

static const char *
cw_file_editor_get_help_page (CwEditor *editor)
{
  CwKeyGroups groups = CW_FILE_EDITOR (editor)->groups;

  if (groups & CW_KEYS_DATABASE)
    return "databases";
  if (groups & CW_KEYS_WIDTHS)
    return "fixed-width";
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
  CwFileEditor *self = CW_FILE_EDITOR (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->listed, g_free);
  g_clear_object (&self->settings);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (cw_file_editor_parent_class)->dispose (object);
  g_clear_object (&self->previewer);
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
  gtk_widget_class_bind_template_child_internal (widget_class, CwFileEditor, form);
  gtk_widget_class_bind_template_child_internal (widget_class, CwFileEditor, file_group);
  gtk_widget_class_bind_template_child_internal (widget_class, CwFileEditor, places_button);
  gtk_widget_class_bind_template_child_internal (widget_class, CwFileEditor, panes);
  gtk_widget_class_bind_template_child (widget_class, CwFileEditor, path);
  gtk_widget_class_bind_template_child (widget_class, CwFileEditor, view);
}

static void
cw_file_editor_init (CwFileEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_pane_follow_window (gtk_widget_get_ancestor (self->form, GTK_TYPE_SCROLLED_WINDOW), 24, 340,
                         420);
  cw_widget_name_buttons (self->places_button);
  self->cancellable = g_cancellable_new ();
}

void
cw_file_editor_start (CwFileEditor *self, CwDocument *document, CwNode *node)
{
  self->previewer = cw_previewer_new (document, node);
  self->document = document;
  self->project = cw_document_get_project (document);
  self->node = node;
  self->settings = cw_settings_new (self->form, G_OBJECT_TYPE (node));
  cw_offer_file_choices (self->settings, !cw_node_has_output (node));
  get_class (self)->show_contents (self, &(CwContents){ NULL });
  cw_offer_other_choice (cw_settings_get_control (self->settings, "encoding"), node,
                         _ ("Other Encoding"));
  cw_offer_other_choice (cw_settings_get_control (self->settings, "delimiter"), node,
                         _ ("Other Delimiter"));
  cw_settings_set_target (self->settings, node);

  g_signal_connect_object (self->previewer, "notify::preview", G_CALLBACK (cw_file_editor_refresh),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "failure-changed", G_CALLBACK (cw_file_editor_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (node, "notify::path", G_CALLBACK (path_changed_cb), self,
                           G_CONNECT_SWAPPED);
  path_changed_cb (self);
}

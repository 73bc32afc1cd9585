#include "config.h"

#include "editors/replace/tables/cw-table-editor.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "document/cw-file-names.h"
#include "editors/replace/rules/cw-rule-sheet.h"
#include "editors/replace/tables/cw-table-copying.h"
#include "project/cw-graph.h"
#include "project/edits/cw-edited-file.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

struct _CwTableEditor
{
  GtkBox parent_instance;

  GtkWidget *tools;
  GtkLabel *whose;
  GtkLabel *status;
  GtkWidget *saving;
  AdwBin *holder;
  GMenuModel *context_menu;
  GtkWidget *menu_popover;

  CwReplaceContext *context;
  CwTask *checking;
  CwRuleSheet *sheet; /* (nullable) */
  char *path;         /* of the file that it is for */
};

G_DEFINE_FINAL_TYPE (CwTableEditor, cw_table_editor, GTK_TYPE_BOX)

#define PROP_EDITING 1

static char *
dup_path (CwTableEditor *self)
{
  CwNode *source = cw_replace_context_get_port_source (self->context, self->context->port);
  return CW_IS_READ_NODE (source) ? cw_node_dup_file (source) : NULL;
}

static gboolean
is_file_on_show (CwTableEditor *self, const char *path)
{
  g_autofree char *shown = dup_path (self);
  return g_strcmp0 (shown, path) == 0;
}

static void
show_owner (CwTableEditor *self, const char *owner)
{
  g_autofree char *folder = cw_path_dup_folder (self->path);
  /* Translators: the person who owns a table's file, and its folder */
  g_autofree char *text = owner != NULL ? g_strdup_printf (_ ("File of %s, in %s"), owner, folder)
                                        : g_strdup_printf (_ ("Your file, in %s"), folder);
  gtk_label_set_text (self->whose, text);
}

static void
update_actions_cb (CwTableEditor *self)
{
  const CwTable *table = self->context->table;
  if (self->sheet == NULL || table == NULL)
    return;
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self->sheet);
  guint row = (guint) self->context->rule;
  gboolean movable = rows->len == 1 && row < table->n_rows &&
                     cw_row_filter_get_rows (self->context->filter) == NULL;
  gtk_widget_action_set_enabled (widget, "manual.delete", rows->len > 0);
  gtk_widget_action_set_enabled (widget, "manual.copy", rows->len > 0);
  gtk_widget_action_set_enabled (widget, "manual.cut", rows->len > 0);
  gtk_widget_action_set_enabled (widget, "manual.move-up", movable && row > 0);
  gtk_widget_action_set_enabled (widget, "manual.move-down", movable && row + 1 < table->n_rows);
}

static void
show_bar (CwTableEditor *self)
{
  CwTableEdits *edits = cw_replace_context_get_edits (self->context);
  gboolean unsaved = edits != NULL && cw_table_edits_are_unsaved (edits),
           editing = self->sheet != NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), editing || unsaved);
  gtk_widget_set_vexpand (GTK_WIDGET (self), editing);
  gtk_widget_set_visible (self->tools, editing);
  gtk_widget_set_sensitive (self->saving, unsaved);
  gtk_widget_set_visible (GTK_WIDGET (self->whose), editing);
  gtk_label_set_text (self->status, unsaved ? _ ("Not saved yet. Other projects may use it.")
                                            : _ ("It changes only when you save."));
  update_actions_cb (self);
}

static void
stop (CwTableEditor *self)
{
  cw_task_cancel (&self->checking);
  if (self->sheet != NULL)
    {
      self->sheet = NULL;
      adw_bin_set_child (self->holder, NULL);
      cw_replace_context_set_rule (self->context, -1);
      show_bar (self);
    }
  g_object_notify (G_OBJECT (self), "editing");
}

static void
context_changed_cb (CwTableEditor *self)
{
  if (self->sheet != NULL && !is_file_on_show (self, self->path))
    stop (self);
  show_bar (self);
}

typedef struct
{
  char *node, *path;
  char *owner; /* (nullable): of the file, unless that is the user */
  guint row, column;
} Check;

static void
check_clear (gpointer data)
{
  Check *check = data;
  g_free (check->node);
  g_free (check->path);
  g_free (check->owner);
}

static void
check_file (CwTask *task)
{
  Check *check = task->data;
  if (!cw_node_check_editable (cw_project_find_node (task->project, check->node), &task->error))
    return;
  g_autoptr (GFile) file = g_file_new_for_path (check->path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "owner::*,unix::uid", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const char *user =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_OWNER_USER) : NULL;
  if (user == NULL ||
      g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_UNIX_UID) == getuid ())
    return;
  const char *real = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_OWNER_USER_REAL);
  check->owner = g_strdup (real != NULL && *real != '\0' ? real : user);
}

/* GTK cannot scroll to the cursor until the sheet has a size. */
static gboolean
show_cursor_cb (GtkWidget *sheet, GdkFrameClock *clock, gpointer unused)
{
  if (gtk_widget_get_height (sheet) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_grab_focus (sheet);
  return G_SOURCE_REMOVE;
}

static void
open_sheet (CwTableEditor *self, Check *check)
{
  g_free (self->path);
  self->path = g_steal_pointer (&check->path);
  show_owner (self, check->owner);
  self->sheet = cw_rule_sheet_new_for_table (self->context, check->column);
  g_signal_connect_object (self->sheet, "selection-changed", G_CALLBACK (update_actions_cb), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (self->holder, GTK_WIDGET (self->sheet));
  show_bar (self);

  CwRowFilter *filter = self->context->filter;
  guint position = 0;
  while (position + 1 < cw_row_filter_get_n_shown (filter) &&
         cw_row_filter_get_row (filter, position) < check->row)
    position++;
  cw_rule_sheet_select (self->sheet, &position, 1,
                        cw_rule_sheet_find_table_column (self->sheet, check->column));
  gtk_widget_grab_focus (GTK_WIDGET (self->sheet));
  gtk_widget_add_tick_callback (GTK_WIDGET (self->sheet), show_cursor_cb, NULL, NULL);
}

static void
checked_cb (gpointer owner, CwTask *task)
{
  CwTableEditor *self = owner;
  Check *check = task->data;
  gboolean still_wanted = self->context->table != NULL && is_file_on_show (self, check->path);
  if (still_wanted && task->error == NULL)
    open_sheet (self, check);
  else if (still_wanted)
    {
      g_autoptr (CwRuleJob) job = cw_rule_job_new (GTK_WIDGET (self), self->context);
      job->error = g_steal_pointer (&task->error);
      cw_table_copying_offer (job);
    }
  g_object_notify (G_OBJECT (self), "editing");
}

void
cw_table_editor_start (CwTableEditor *self, guint row, guint column)
{
  static const CwTaskType type = { check_file, checked_cb, check_clear, sizeof (Check) };
  CwNode *source = cw_replace_context_get_port_source (self->context, self->context->port);
  if (self->sheet == NULL && source != NULL)
    cw_task_start (
        &self->checking, &type, self, self->context->project,
        &(Check){ g_strdup (cw_node_get_id (source)), dup_path (self), NULL, row, column });
}

gboolean
cw_table_editor_reveal_row (CwTableEditor *self, guint row)
{
  if (self->sheet == NULL || self->context->table == NULL)
    return FALSE;
  row = MIN (row, self->context->table->n_rows);
  cw_rule_sheet_select (self->sheet, &row, 1, CW_USAGE_NONE);
  gtk_widget_grab_focus (GTK_WIDGET (self->sheet));
  return TRUE;
}

static void
discard_clicked_cb (CwTableEditor *self)
{
  CwHistory *history = cw_document_get_history (self->context->document);
  cw_history_end_step (history);
  cw_table_edits_discard (cw_replace_context_get_edits (self->context));
  cw_history_end_step (history);
}

/* The sheet's keys call these by the names that they have among manual rules. */
static void
sheet_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwTableEditor *self = CW_TABLE_EDITOR (widget);
  const char *verb = action + strlen ("manual.");
  if (self->sheet == NULL || self->context->table == NULL)
    return;
  if (g_str_equal (verb, "add"))
    {
      gtk_widget_activate_action (widget, "table.show-all", NULL);
      cw_rule_sheet_select (self->sheet, &self->context->table->n_rows, 1, CW_USAGE_WHEN);
      cw_rule_sheet_edit (self->sheet);
    }
  else if (g_str_equal (verb, "delete"))
    cw_rule_sheet_delete_selected (self->sheet);
  else if (g_str_has_prefix (verb, "move"))
    cw_rule_sheet_move_table_row (self->sheet, g_str_equal (verb, "move-up") ? -1 : 1);
  else if (g_str_equal (verb, "paste"))
    cw_rule_sheet_paste (self->sheet);
  else if (g_str_equal (verb, "fill-down"))
    cw_rule_sheet_fill (self->sheet, TRUE);
  else if (!g_str_equal (verb, "menu"))
    cw_rule_sheet_copy (self->sheet, g_str_equal (verb, "cut"));
  else if (cw_rule_sheet_get_cursor_cell (self->sheet) != NULL)
    cw_popover_open_at (GTK_POPOVER (self->menu_popover),
                        cw_rule_sheet_get_cursor_cell (self->sheet));
}

static void
cw_table_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, CW_TABLE_EDITOR (object)->sheet != NULL);
}

static void
cw_table_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CwTableEditor *self = CW_TABLE_EDITOR (object);
  if (g_value_get_boolean (value))
    cw_table_editor_start (self, MAX (self->context->rule, 0), G_MAXUINT);
  else
    stop (self);
}

static void
cw_table_editor_finalize (GObject *object)
{
  g_free (CW_TABLE_EDITOR (object)->path);
  G_OBJECT_CLASS (cw_table_editor_parent_class)->finalize (object);
}

static void
cw_table_editor_class_init (CwTableEditorClass *klass)
{
  static const char *const actions[] = { "manual.add",       "manual.delete",    "manual.move-up",
                                         "manual.move-down", "manual.copy",      "manual.cut",
                                         "manual.paste",     "manual.fill-down", "manual.menu" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  object_class->get_property = cw_table_editor_get_property;
  object_class->set_property = cw_table_editor_set_property;
  object_class->finalize = cw_table_editor_finalize;
  g_object_class_install_property (
      object_class, PROP_EDITING,
      g_param_spec_boolean ("editing", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-table-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, CwTableEditor, whose);
  gtk_widget_class_bind_template_child (widget_class, CwTableEditor, tools);
  gtk_widget_class_bind_template_child (widget_class, CwTableEditor, status);
  gtk_widget_class_bind_template_child (widget_class, CwTableEditor, saving);
  gtk_widget_class_bind_template_child (widget_class, CwTableEditor, holder);
  gtk_widget_class_bind_template_child (widget_class, CwTableEditor, context_menu);
  gtk_widget_class_bind_template_callback (widget_class, discard_clicked_cb);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, sheet_action);
}

static void
cw_table_editor_init (CwTableEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->tools);
  self->menu_popover = gtk_popover_menu_new_from_model (self->context_menu);
  gtk_widget_set_parent (self->menu_popover, GTK_WIDGET (self));
}

void
cw_table_editor_set_context (CwTableEditor *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
  g_signal_connect_object (context, "switched", G_CALLBACK (stop), self, G_CONNECT_SWAPPED);
}

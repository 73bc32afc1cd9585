#include "config.h"

#include "preview/cw-preview-pane.h"

#include "cw-error.h"
#include "document/cw-fix-buttons.h"
#include "document/cw-wording.h"
#include "preview/cw-cell-editor.h"
#include "preview/cw-preview-bar.h"
#include "widgets/cw-message.h"
#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

#define NO_ROW G_MAXUINT64

struct _CwPreviewPane
{
  AdwBin parent_instance;

  CwPreviewer *previewer;
  GSignalGroup *previewer_signals;
  GSignalGroup *document_signals;
  CwComparison *comparison;
  const CwFieldPreview *field; /* that the filters are about */
  int wanted_field;
  guint64 wanted_row;
  gboolean moving_cursor;
  gboolean awaiting;
  CwFixButtons *status_fixes;
  char *omitted_error;

  GtkStack *stack;
  GtkWidget *status_page, *loading_page, *rows_page;
  GtkLabel *status_title;
  CwMessage *status_text;
  GtkActionable *status_button;
  CwPreviewBar *bar;
  CwGrid *grid;
  GtkLabel *no_rows;
  CwWhyBar *why_bar;
  GtkWidget *cell_editor; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (CwPreviewPane, cw_preview_pane, ADW_TYPE_BIN)

static guint rule_activated_signal, field_selected_signal;

static CwPreview *
get_preview (CwPreviewPane *self)
{
  return self->previewer != NULL ? cw_previewer_get_preview (self->previewer) : NULL;
}

static const CwComparedColumn *
get_cursor (CwPreviewPane *self, guint *row)
{
  guint column;

  if (!cw_grid_get_cursor (self->grid, row, &column))
    return NULL;
  return cw_comparison_get_column (self->comparison, column);
}

/* Whether the column is to be replaced, and an error keeps it as it is. */
static gboolean
is_at_fault (CwPreviewPane *self, int input_column)
{
  const CwPreview *preview = self->comparison->preview;
  CwNode *node = cw_previewer_get_node (self->previewer);

  if (!cw_node_takes_tables (node) || preview->input == NULL ||
      (guint) input_column >= preview->input->schema->n_columns ||
      cw_preview_find_field (preview, input_column) != NULL)
    return FALSE;

  CwField *field =
      cw_replace_node_find_field (CW_REPLACE_NODE (node), preview->input->schema, input_column);
  return field != NULL && cw_field_get_options (field)->method != CW_METHOD_NONE;
}

static void
update_why (CwPreviewPane *self)
{
  guint row;
  const CwComparedColumn *column = get_cursor (self, &row);
  const CwPreview *preview = get_preview (self);
  const GError *error = cw_problems_first_error (preview->problems);
  CwDocument *document = cw_previewer_get_document (self->previewer);

  if (column != NULL && column->field != NULL)
    cw_why_bar_explain (self->why_bar, self->previewer, column->field, row);
  else if (error != NULL && g_strcmp0 (error->message, self->omitted_error) != 0 &&
           !cw_document_is_failure (document, error))
    cw_why_bar_report (self->why_bar, error, cw_document_get_project (document));
  else if (column != NULL && column->input_column >= 0 &&
           cw_node_takes_tables (cw_previewer_get_node (self->previewer)) &&
           !is_at_fault (self, column->input_column))
    {
      g_autofree char *sentence = g_strdup_printf (
          _ ("“%s” is not replaced."), preview->input->schema->columns[column->input_column].name);
      cw_why_bar_say (self->why_bar, sentence);
    }
  else
    cw_why_bar_say (self->why_bar, NULL);
}

/* For when the error comes or goes elsewhere in the window. */
static void
error_moved_cb (CwPreviewPane *self)
{
  if (self->comparison != NULL && self->comparison->preview == get_preview (self))
    update_why (self);
}

static void
update_rows (CwPreviewPane *self)
{
  const char *if_none;

  if (self->comparison == NULL)
    return;

  g_autoptr (GArray) rows = cw_preview_bar_dup_rows (self->bar, &if_none);

  /* These two go together: a change of any widget's tooltip may make the grid ask for a cell. */
  cw_grid_set_cell_func (self->grid, cw_comparison_style_cell, self->comparison);
  cw_grid_set_table (self->grid, self->comparison->table, rows);
  cw_comparison_style_headers (self->comparison, self->grid);
  gtk_widget_set_visible (GTK_WIDGET (self->no_rows),
                          (rows != NULL ? rows->len : self->comparison->table->n_rows) == 0);
  gtk_label_set_text (self->no_rows, if_none);
  update_why (self);
}

/* The wanted field, or else the current one, or the first. None if the wanted one has an error. */
static void
choose_field (CwPreviewPane *self, int so_far)
{
  const CwPreview *preview = self->comparison != NULL ? self->comparison->preview : NULL;

  self->field = NULL;
  if (preview != NULL && preview->fields->len > 0 && !is_at_fault (self, self->wanted_field))
    {
      self->field = cw_preview_find_field (preview, self->wanted_field);
      if (self->field == NULL)
        self->field = cw_preview_find_field (preview, so_far);
      if (self->field == NULL)
        self->field = preview->fields->pdata[0];
    }
  cw_preview_bar_show (self->bar, self->comparison, self->field,
                       preview != NULL && cw_previewer_is_for_rows (self->previewer));
  update_rows (self);
}

static int
get_field_column (CwPreviewPane *self)
{
  return self->field != NULL ? (int) self->field->input_column : -1;
}

static void
scroll_to_field (CwPreviewPane *self, int input_column)
{
  int column = input_column >= 0 ? cw_comparison_find_column (self->comparison, input_column) : -1;

  if (column >= 0)
    cw_grid_scroll_to_columns (self->grid, column,
                               cw_comparison_get_column (self->comparison, column)->field ? 2 : 1);
}

static void
select_wanted_row (CwPreviewPane *self)
{
  if (self->comparison == NULL)
    return;

  guint row = cw_row_map_find (self->comparison->rows, self->wanted_row);
  if (row >= self->comparison->table->n_rows && cw_previewer_get_busy (self->previewer))
    return;
  self->wanted_row = NO_ROW;
  if (row >= self->comparison->table->n_rows)
    return;

  int input_column = self->wanted_field >= 0 ? self->wanted_field : get_field_column (self);
  cw_preview_bar_show_all (self->bar);
  self->moving_cursor = TRUE;
  cw_grid_set_cursor (self->grid, row,
                      MAX (0, cw_comparison_find_column (self->comparison, input_column)));
  self->moving_cursor = FALSE;
}

/* When no rows show, a file is at fault, so offer to open its editor. */
static void
offer_fixes (CwPreviewPane *self, const GError *error)
{
  CwProject *project =
      error != NULL ? cw_document_get_project (cw_previewer_get_document (self->previewer)) : NULL;
  CwNode *node = cw_problem_find_node (error, project);
  gboolean mendable = node != NULL && !cw_node_has_input (node);

  cw_fix_buttons_show (self->status_fixes, error, project);
  gtk_widget_set_visible (GTK_WIDGET (self->status_button), mendable);
  if (!mendable)
    return;
  gtk_actionable_set_action_target (self->status_button, "s", cw_node_get_id (node));
  gtk_actionable_set_action_name (self->status_button, "win.edit-node");
}

static gboolean
is_busy (CwPreviewPane *self)
{
  return self->awaiting || (self->previewer != NULL && cw_previewer_get_busy (self->previewer));
}

static void
show_status (CwPreviewPane *self, const CwPreview *preview)
{
  const GError *error = preview != NULL ? cw_problems_first_error (preview->problems) : NULL;

  gtk_label_set_text (self->status_title,
                      self->previewer == NULL ? _ ("No Node Selected") : _ ("Nothing to Show"));
  cw_message_set_text (self->status_text,
                       self->previewer == NULL ? _ ("Select a node to see its rows here.")
                       : error != NULL && g_strcmp0 (error->message, self->omitted_error) != 0
                           ? error->message
                           : "");
  offer_fixes (self, error);
  cw_why_bar_say (self->why_bar, NULL);
  gtk_stack_set_visible_child (self->stack, preview == NULL && is_busy (self) ? self->loading_page
                                                                              : self->status_page);
}

static void
preview_changed_cb (CwPreviewPane *self)
{
  CwPreview *preview = get_preview (self);
  g_autoptr (CwComparison) old = self->comparison;
  int so_far = get_field_column (self);

  self->comparison = preview != NULL ? cw_comparison_new (preview) : NULL;
  if (self->comparison == NULL)
    cw_grid_set_table (self->grid, NULL, NULL);
  choose_field (self, so_far);
  if (self->comparison == NULL)
    {
      show_status (self, preview);
      return;
    }

  gtk_stack_set_visible_child (self->stack, self->rows_page);
  if (old == NULL || get_field_column (self) != so_far ||
      cw_previewer_is_for_rows (self->previewer))
    scroll_to_field (self, self->wanted_field >= 0 ? self->wanted_field : get_field_column (self));
  select_wanted_row (self);
}

static void
busy_changed_cb (CwPreviewPane *self)
{
  cw_preview_bar_set_busy (self->bar, is_busy (self));
  if (get_preview (self) == NULL)
    show_status (self, NULL);
}

static void
cursor_moved_cb (CwPreviewPane *self)
{
  const CwComparedColumn *column = get_cursor (self, NULL);
  int input_column = column->input_column;

  if (column->field != NULL && column->field != self->field)
    {
      self->wanted_field = input_column;
      choose_field (self, -1);
    }
  else
    update_why (self);
  if (input_column >= 0 && !self->moving_cursor)
    g_signal_emit (self, field_selected_signal, 0, input_column);
}

static void
cell_activated_cb (CwPreviewPane *self)
{
  guint row;
  const CwComparedColumn *column = get_cursor (self, &row);

  if (column == NULL)
    return;
  if (self->cell_editor == NULL)
    {
      self->cell_editor = g_object_new (CW_TYPE_CELL_EDITOR, NULL);
      gtk_widget_set_parent (self->cell_editor, GTK_WIDGET (self));
      /* The cell's tooltip would cover the editor. */
      g_object_bind_property (self->cell_editor, "visible", self->grid, "has-tooltip",
                              G_BINDING_INVERT_BOOLEAN);
      g_signal_connect_object (self->cell_editor, "closed", G_CALLBACK (gtk_widget_grab_focus),
                               self->grid, G_CONNECT_SWAPPED);
    }
  cw_grid_point_at_cursor (self->grid, GTK_POPOVER (self->cell_editor));
  cw_cell_editor_open (CW_CELL_EDITOR (self->cell_editor), self->previewer, column, row);
}

static void
change_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  cell_activated_cb (CW_PREVIEW_PANE (widget));
}

static gboolean
start_search_cb (GtkWidget *widget, GVariant *unused, gpointer data)
{
  cw_preview_bar_start_search (CW_PREVIEW_PANE (widget)->bar);
  return TRUE;
}

static void
show_rule_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  guint input_column, home, row;

  g_variant_get (parameter, "(uuu)", &input_column, &home, &row);
  g_signal_emit (widget, rule_activated_signal, 0, input_column, home, row);
}

static void
cw_preview_pane_dispose (GObject *object)
{
  CwPreviewPane *self = CW_PREVIEW_PANE (object);

  g_clear_object (&self->previewer_signals);
  g_clear_object (&self->document_signals);
  g_clear_pointer (&self->cell_editor, gtk_widget_unparent);
  G_OBJECT_CLASS (cw_preview_pane_parent_class)->dispose (object);
  g_clear_object (&self->previewer);
  g_clear_pointer (&self->comparison, cw_comparison_free);
  g_clear_pointer (&self->omitted_error, g_free);
}

static void
cw_preview_pane_class_init (CwPreviewPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_preview_pane_dispose;

  rule_activated_signal =
      g_signal_new ("rule-activated", CW_TYPE_PREVIEW_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_UINT);
  field_selected_signal = g_signal_new ("field-selected", CW_TYPE_PREVIEW_PANE, G_SIGNAL_RUN_LAST,
                                        0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  g_type_ensure (CW_TYPE_GRID);
  g_type_ensure (CW_TYPE_MESSAGE);
  g_type_ensure (CW_TYPE_PREVIEW_BAR);
  g_type_ensure (CW_TYPE_WHY_BAR);
  g_type_ensure (CW_TYPE_FIX_BUTTONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-preview-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, stack);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_page);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, loading_page);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, rows_page);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_title);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_text);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_button);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_fixes);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, bar);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, grid);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, no_rows);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, why_bar);
  gtk_widget_class_bind_template_callback (widget_class, cursor_moved_cb);
  gtk_widget_class_bind_template_callback (widget_class, cell_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, update_rows);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, start_search_cb, NULL);
  gtk_widget_class_install_action (widget_class, "preview.show-rule", "(uuu)", show_rule_action);
  gtk_widget_class_install_action (widget_class, "preview.change", NULL, change_action);
  cw_widget_class_add_keys (widget_class, "F2", "preview.change");
  gtk_widget_class_set_css_name (widget_class, "previewpane");
}

static void
cw_preview_pane_init (CwPreviewPane *self)
{
  self->wanted_field = -1;
  self->wanted_row = NO_ROW;
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_message_center (self->status_text);
  cw_grid_set_activate_label (self->grid, _ ("C_hange This Value…"));

  self->previewer_signals = g_signal_group_new (CW_TYPE_PREVIEWER);
  g_signal_group_connect_swapped (self->previewer_signals, "notify::preview",
                                  G_CALLBACK (preview_changed_cb), self);
  g_signal_group_connect_swapped (self->previewer_signals, "notify::busy",
                                  G_CALLBACK (busy_changed_cb), self);
  self->document_signals = g_signal_group_new (CW_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "failure-changed",
                                  G_CALLBACK (error_moved_cb), self);
  show_status (self, NULL);
}

void
cw_preview_pane_set_previewer (CwPreviewPane *self, CwPreviewer *previewer)
{
  if (!g_set_object (&self->previewer, previewer))
    return;
  g_signal_group_set_target (self->previewer_signals, previewer);
  g_signal_group_set_target (self->document_signals,
                             previewer != NULL ? cw_previewer_get_document (previewer) : NULL);
  self->wanted_field = -1;
  self->wanted_row = NO_ROW;
  self->field = NULL;
  cw_grid_set_table (self->grid, NULL, NULL);
  preview_changed_cb (self);
  busy_changed_cb (self);
}

void
cw_preview_pane_set_counter (CwPreviewPane *self, CwValueCounter *counter)
{
  cw_preview_bar_set_counter (self->bar, counter);
}

void
cw_preview_pane_set_awaiting (CwPreviewPane *self, gboolean awaiting)
{
  self->awaiting = awaiting;
  cw_widget_set_class (self->grid, "outdated", awaiting);
  busy_changed_cb (self);
}

void
cw_preview_pane_set_field (CwPreviewPane *self, int input_column)
{
  if (self->wanted_field == input_column)
    return;
  self->wanted_field = input_column;
  if (self->comparison == NULL)
    return;

  const CwComparedColumn *at_cursor = get_cursor (self, NULL);
  if (at_cursor == NULL || at_cursor->input_column != input_column)
    scroll_to_field (self, input_column);
  choose_field (self, get_field_column (self));
}

void
cw_preview_pane_omit_error (CwPreviewPane *self, const char *message)
{
  if (g_strcmp0 (message, self->omitted_error) == 0)
    return;
  g_free (self->omitted_error);
  self->omitted_error = g_strdup (message);
  if (self->comparison == NULL)
    show_status (self, get_preview (self));
  error_moved_cb (self);
}

void
cw_preview_pane_reveal_row (CwPreviewPane *self, guint64 row)
{
  self->wanted_row = row;
  select_wanted_row (self);
}

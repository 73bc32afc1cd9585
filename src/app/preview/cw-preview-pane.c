#include "config.h"

#include "preview/cw-preview-pane.h"

#include "cw-error.h"
#include "preview/cw-comparison.h"
#include "preview/cw-unmatched-panel.h"
#include "preview/cw-why-bar.h"
#include "widgets/cw-style.h"

#include <glib/gi18n-lib.h>

/* A preview that comes sooner than this needs no spinner. */
#define SPINNER_DELAY_MS 300
#define NO_ROW G_MAXUINT64

struct _CwPreviewPane
{
  AdwBin parent_instance;

  CwPreviewer *previewer;
  GSignalGroup *previewer_signals;
  CwComparison *comparison;
  const CwFieldPreview *field; /* that the filters and the unmatched list are about */
  int wanted_field;
  guint64 wanted_row;
  gboolean moving_cursor;
  guint spinner_timeout;
  char *omitted_error;

  GtkStack *stack;
  GtkLabel *status_title;
  GtkLabel *status_text;
  GtkActionable *status_button;
  GtkLabel *summary;
  GtkSpinner *spinner;
  GtkWidget *field_controls;
  GtkToggleButton *only_changed;
  GtkToggleButton *only_unmatched;
  GtkToggleButton *panel_toggle;
  CwGrid *grid;
  GtkLabel *no_rows;
  CwWhyBar *why_bar;
  CwUnmatchedPanel *panel;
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

static void
update_why (CwPreviewPane *self)
{
  guint row;
  const CwComparedColumn *column = get_cursor (self, &row);
  const CwPreview *preview = get_preview (self);
  const GError *error = cw_problems_first_error (preview->problems);

  if (column != NULL && column->field != NULL)
    cw_why_bar_explain (self->why_bar, self->previewer, column->field, row);
  else if (error != NULL && g_strcmp0 (error->message, self->omitted_error) != 0)
    cw_why_bar_say (self->why_bar, error->message, TRUE);
  else if (column != NULL && column->input_column >= 0 &&
           CW_IS_REPLACE_NODE (cw_previewer_get_node (self->previewer)))
    {
      g_autofree char *sentence = g_strdup_printf (
          _ ("“%s” is not replaced."), preview->input->schema->columns[column->input_column].name);
      cw_why_bar_say (self->why_bar, sentence, FALSE);
    }
  else
    cw_why_bar_say (self->why_bar, NULL, FALSE);
}

static void
update_summary (CwPreviewPane *self)
{
  g_autofree char *rows = cw_preview_describe_rows (self->comparison->table->n_rows,
                                                    self->comparison->preview->complete);
  g_autoptr (GString) text = g_string_new (rows);

  if (self->field != NULL)
    {
      gulong changed = self->field->stats->changed;

      g_string_append (text, " · ");
      g_string_append_printf (
          text,
          g_dngettext (GETTEXT_PACKAGE, "%'lu change in “%s”", "%'lu changes in “%s”", changed),
          changed, self->field->stats->field);
    }
  gtk_label_set_text (self->summary, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), text->str);
}

static void
update_rows (CwPreviewPane *self)
{
  gboolean changed = self->field != NULL && gtk_toggle_button_get_active (self->only_changed);
  gboolean unmatched = self->field != NULL && gtk_toggle_button_get_active (self->only_unmatched);
  g_autoptr (GArray) rows = NULL;

  if (self->comparison == NULL)
    return;
  if (changed || unmatched)
    rows = cw_comparison_filter (self->comparison, self->field, changed, unmatched);
  cw_grid_set_table (self->grid, self->comparison->table, rows);

  gtk_widget_set_visible (GTK_WIDGET (self->no_rows),
                          (rows != NULL ? rows->len : self->comparison->table->n_rows) == 0);
  gtk_label_set_text (self->no_rows, changed     ? _ ("No Changed Rows")
                                     : unmatched ? _ ("No Unmatched Rows")
                                                 : _ ("No Rows"));
  update_why (self);
}

static void
update_panel (CwPreviewPane *self)
{
  gboolean shown = self->field != NULL && gtk_toggle_button_get_active (self->panel_toggle);

  cw_unmatched_panel_set_field (self->panel, self->previewer, shown ? self->field : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->panel), shown);
}

/* The wanted field if it is replaced, or else the one so far, or else the first. */
static void
choose_field (CwPreviewPane *self, int so_far)
{
  const CwPreview *preview = self->comparison != NULL ? self->comparison->preview : NULL;

  self->field = NULL;
  if (preview != NULL && preview->fields->len > 0)
    {
      self->field = cw_preview_find_field (preview, self->wanted_field);
      if (self->field == NULL)
        self->field = cw_preview_find_field (preview, so_far);
      if (self->field == NULL)
        self->field = preview->fields->pdata[0];
    }
  gtk_widget_set_visible (self->field_controls, self->field != NULL);
  update_panel (self);
  update_rows (self);
  if (preview != NULL)
    update_summary (self);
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
  guint64 row = self->wanted_row;

  if (self->comparison == NULL ||
      (row >= self->comparison->table->n_rows && cw_previewer_get_busy (self->previewer)))
    return;
  self->wanted_row = NO_ROW;
  if (row >= self->comparison->table->n_rows)
    return;

  int input_column = self->wanted_field >= 0 ? self->wanted_field : get_field_column (self);
  gtk_toggle_button_set_active (self->only_changed, FALSE);
  gtk_toggle_button_set_active (self->only_unmatched, FALSE);
  self->moving_cursor = TRUE;
  cw_grid_set_cursor (self->grid, row,
                      MAX (0, cw_comparison_find_column (self->comparison, input_column)));
  self->moving_cursor = FALSE;
}

/* Files are what keep rows from showing, and their editors mend them. */
static void
offer_way_out (CwPreviewPane *self, const GError *error)
{
  const CwPlace *place = error != NULL ? cw_error_get_place (error) : NULL;
  gboolean mendable =
      place != NULL && place->node != NULL &&
      CW_IS_READ_NODE (cw_project_find_node (
          cw_document_get_project (cw_previewer_get_document (self->previewer)), place->node));

  gtk_widget_set_visible (GTK_WIDGET (self->status_button), mendable);
  if (!mendable)
    return;
  gtk_actionable_set_action_target (self->status_button, "s", place->node);
  gtk_actionable_set_action_name (self->status_button, "win.edit-node");
}

static void
show_status (CwPreviewPane *self, const CwPreview *preview)
{
  const GError *error = preview != NULL ? cw_problems_first_error (preview->problems) : NULL;

  gtk_label_set_text (self->status_title,
                      self->previewer == NULL ? _ ("No Node Selected") : _ ("Nothing to Show"));
  gtk_label_set_text (self->status_text, self->previewer == NULL
                                             ? _ ("Select a node to see its rows here.")
                                         : error != NULL ? error->message
                                                         : "");
  offer_way_out (self, error);
  cw_why_bar_say (self->why_bar, NULL, FALSE);
  gtk_stack_set_visible_child_name (
      self->stack, self->previewer != NULL && preview == NULL ? "loading" : "status");
}

static void
preview_changed_cb (CwPreviewPane *self)
{
  CwPreview *preview = get_preview (self);
  g_autoptr (CwComparison) old = self->comparison;
  int so_far = get_field_column (self);

  self->comparison = preview != NULL ? cw_comparison_new (preview) : NULL;
  cw_grid_set_cell_func (self->grid, cw_comparison_dress_cell, self->comparison);
  if (self->comparison == NULL)
    cw_grid_set_table (self->grid, NULL, NULL);
  choose_field (self, so_far);
  if (self->comparison == NULL)
    {
      show_status (self, preview);
      return;
    }

  gtk_stack_set_visible_child_name (self->stack, "rows");
  if (old == NULL || get_field_column (self) != so_far)
    scroll_to_field (self, self->wanted_field >= 0 ? self->wanted_field : get_field_column (self));
  select_wanted_row (self);
}

static void
show_spinner (gpointer data)
{
  CwPreviewPane *self = data;

  self->spinner_timeout = 0;
  gtk_spinner_start (self->spinner);
}

static void
busy_changed_cb (CwPreviewPane *self)
{
  g_clear_handle_id (&self->spinner_timeout, g_source_remove);
  gtk_spinner_stop (self->spinner);
  if (self->previewer != NULL && cw_previewer_get_busy (self->previewer))
    self->spinner_timeout = g_timeout_add_once (SPINNER_DELAY_MS, show_spinner, self);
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
  cw_why_bar_follow (self->why_bar);
}

/* The two filters exclude each other, and both may be off. */
static void
filter_toggled_cb (CwPreviewPane *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    gtk_toggle_button_set_active (
        button == self->only_changed ? self->only_unmatched : self->only_changed, FALSE);
  update_rows (self);
}

static void
show_rule_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  guint input_column, row;
  gboolean manual;

  g_variant_get (parameter, "(ubu)", &input_column, &manual, &row);
  g_signal_emit (widget, rule_activated_signal, 0, input_column, manual, row);
}

static void
cw_preview_pane_dispose (GObject *object)
{
  CwPreviewPane *self = CW_PREVIEW_PANE (object);

  g_clear_handle_id (&self->spinner_timeout, g_source_remove);
  g_clear_object (&self->previewer_signals);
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
                    G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_BOOLEAN, G_TYPE_UINT);
  field_selected_signal = g_signal_new ("field-selected", CW_TYPE_PREVIEW_PANE, G_SIGNAL_RUN_LAST,
                                        0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  g_type_ensure (CW_TYPE_GRID);
  g_type_ensure (CW_TYPE_UNMATCHED_PANEL);
  g_type_ensure (CW_TYPE_WHY_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-preview-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, stack);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_title);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_text);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, status_button);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, summary);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, spinner);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, field_controls);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, only_changed);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, only_unmatched);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, panel_toggle);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, grid);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, no_rows);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, why_bar);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewPane, panel);
  gtk_widget_class_bind_template_callback (widget_class, cursor_moved_cb);
  gtk_widget_class_bind_template_callback (widget_class, cell_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, filter_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, update_panel);
  gtk_widget_class_install_action (widget_class, "preview.show-rule", "(ubu)", show_rule_action);
  gtk_widget_class_set_css_name (widget_class, "previewpane");
}

static void
cw_preview_pane_init (CwPreviewPane *self)
{
  self->wanted_field = -1;
  self->wanted_row = NO_ROW;
  gtk_widget_init_template (GTK_WIDGET (self));

  self->previewer_signals = g_signal_group_new (CW_TYPE_PREVIEWER);
  g_signal_group_connect_swapped (self->previewer_signals, "notify::preview",
                                  G_CALLBACK (preview_changed_cb), self);
  g_signal_group_connect_swapped (self->previewer_signals, "notify::busy",
                                  G_CALLBACK (busy_changed_cb), self);
  show_status (self, NULL);
}

void
cw_preview_pane_set_previewer (CwPreviewPane *self, CwPreviewer *previewer)
{
  g_return_if_fail (CW_IS_PREVIEW_PANE (self));

  if (!g_set_object (&self->previewer, previewer))
    return;
  g_signal_group_set_target (self->previewer_signals, previewer);
  self->wanted_field = -1;
  self->wanted_row = NO_ROW;
  self->field = NULL;
  cw_grid_set_table (self->grid, NULL, NULL);
  preview_changed_cb (self);
  busy_changed_cb (self);
}

void
cw_preview_pane_set_field (CwPreviewPane *self, int input_column)
{
  g_return_if_fail (CW_IS_PREVIEW_PANE (self));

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
  g_return_if_fail (CW_IS_PREVIEW_PANE (self));

  if (g_strcmp0 (message, self->omitted_error) == 0)
    return;
  g_free (self->omitted_error);
  self->omitted_error = g_strdup (message);
  if (self->comparison != NULL && self->comparison->preview == get_preview (self))
    update_why (self);
}

void
cw_preview_pane_reveal_row (CwPreviewPane *self, guint64 row)
{
  g_return_if_fail (CW_IS_PREVIEW_PANE (self));

  self->wanted_row = row;
  select_wanted_row (self);
}

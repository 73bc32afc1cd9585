#include "config.h"

#include "editors/replace/rules/cw-rule-sheet.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "editors/replace/rules/cw-rule-cell.h"
#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "project/rules/cw-rule-import.h"
#include "widgets/cw-widget-util.h"

G_DEFINE_FINAL_TYPE (CwRuleSheet, cw_rule_sheet, ADW_TYPE_BIN)

static guint selection_changed_signal;

CwTable *
cw_rule_sheet_get_rules (CwRuleSheet *self)
{
  return self->context->shows_manual == (self->table_columns == NULL) ? self->context->table : NULL;
}

/* The last position is the rule yet to be added. */
guint
cw_rule_sheet_get_row (CwRuleSheet *self, guint position)
{
  CwRowFilter *filter = self->context->filter;
  return position < cw_row_filter_get_n_shown (filter) ? cw_row_filter_get_row (filter, position)
                                                       : cw_rule_sheet_get_rules (self)->n_rows;
}

static gboolean
has_cursor (CwRuleSheet *self)
{
  return self->position < cw_position_list_get_length (self->rows);
}

static gboolean
has_focus (CwRuleSheet *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self));
}

/* The view scrolls to a row by itself, but not to a column. */
static void
scroll_across_to (CwRuleSheet *self, GtkWidget *cell)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));
  GtkWidget *row = gtk_widget_get_parent (gtk_widget_get_parent (cell));
  graphene_rect_t bounds;
  if (gtk_widget_compute_bounds (cell, row, &bounds) && bounds.size.width > 0)
    gtk_adjustment_clamp_page (
        adjustment, cw_rule_sheet_find_column (self, self->usage) == 0 ? 0 : bounds.origin.x,
        bounds.origin.x + bounds.size.width);
}

static gboolean
focus_cursor (CwRuleSheet *self)
{
  cw_position_list_scroll_to (self->rows, self->view, self->position);
  GtkWidget *cell = cw_rule_sheet_get_cursor_cell (self);
  if (cell == NULL)
    return FALSE;
  scroll_across_to (self, cell);
  if (gtk_widget_is_ancestor (self->entry, cell))
    return gtk_text_grab_focus_without_selecting (GTK_TEXT (self->entry));
  return gtk_widget_grab_focus (cell);
}

static void
tell_rule (CwRuleSheet *self)
{
  cw_replace_context_set_rule (
      self->context, has_cursor (self) ? (int) cw_rule_sheet_get_row (self, self->position) : -1);
}

/* An undo, say, has changed the open cell, or put another rule there. */
static gboolean
entry_is_stale (CwRuleSheet *self)
{
  CwText cell = cw_manual_rules_get_cell (self->cells, cw_rule_sheet_get_row (self, self->position),
                                          self->usage);
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  return !cw_text_equal (cell, cw_text (text)) && !cw_rule_sheet_withholds (self, text);
}

/* Keeps the cursor on its rule when the filter drops rows above it, or lets more through. */
static void
follow_rule (CwRuleSheet *self)
{
  guint rule = self->context->rule, n = cw_row_filter_get_n_shown (self->context->filter);
  if (self->context->rule < 0 || cw_rule_sheet_get_row (self, self->position) == rule)
    return;
  for (guint position = 0; position < n; position++)
    if (cw_rule_sheet_get_row (self, position) == rule)
      {
        cw_rule_sheet_stop_editing (self);
        self->position = self->anchor = position;
        gtk_selection_model_unselect_all (GTK_SELECTION_MODEL (self->rows));
      }
}

static void
context_changed_cb (CwRuleSheet *self)
{
  const CwTable *rules = cw_rule_sheet_get_rules (self);
  if (rules == NULL)
    return;
  if (self->table_columns != NULL)
    cw_rule_sheet_follow_row (self);

  CwRowFilter *filter = self->context->filter;
  gboolean can_add = cw_row_filter_get_rows (filter) == NULL &&
                     (self->table_columns != NULL || rules->n_rows < CW_MAX_MANUAL_RULES);
  guint length = cw_row_filter_get_n_shown (filter) + can_add;
  gboolean had_focus = has_focus (self);

  cw_rule_sheet_show_columns (self, had_focus);
  follow_rule (self);
  if (self->position >= length || (self->before_edit != NULL && entry_is_stale (self)))
    cw_rule_sheet_stop_editing (self);
  self->position = MIN (self->position, MAX (length, 1) - 1);
  self->anchor = MIN (self->anchor, MAX (length, 1) - 1);
  cw_position_list_set_length (self->rows, length);
  if (length > 0 && gtk_bitset_is_empty (cw_position_list_get_selected (self->rows)))
    gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->rows), self->position, TRUE);
  GtkWidget *cell = cw_rule_sheet_get_cursor_cell (self);
  if (had_focus &&
      (cell == NULL || gtk_widget_get_focus_child (gtk_widget_get_parent (cell)) != cell))
    focus_cursor (self);
  tell_rule (self);
}

static void
switched_cb (CwRuleSheet *self)
{
  cw_rule_sheet_stop_editing (self);
  self->position = self->anchor = 0;
  self->usage = self->entry_usage = CW_USAGE_VALUE;
  self->show_dates = FALSE;
  g_clear_pointer (&self->cells, cw_table_unref);
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->rows), 0, TRUE);
  cw_position_list_scroll_to (self->rows, self->view, 0);
}

gboolean
cw_rule_sheet_store (CwRuleSheet *self, CwTable *cells, GError **error)
{
  if (self->table_columns != NULL)
    {
      cw_rule_sheet_store_table (self, cells);
      return TRUE;
    }
  return self->columns & CW_COLUMN_BIT (CW_USAGE_WHEN)
             ? cw_spread_store (cells, self->context->field, error)
             : cw_field_store_rules (self->context->field, cells, error);
}

static void
store_text (CwRuleSheet *self, const char *text)
{
  const CwTable *rules = self->cells;
  guint row = cw_rule_sheet_get_row (self, self->position);
  if (cw_text_equal (cw_manual_rules_get_cell (rules, row, self->usage), cw_text (text)) ||
      cw_rule_sheet_withholds (self, text))
    return;
  g_autoptr (CwTable) edited = cw_manual_rules_with_cell (rules, row, self->usage, text);
  cw_rule_sheet_store (self, edited, NULL);
}

static void
entry_changed_cb (CwRuleSheet *self)
{
  if (self->before_edit == NULL)
    return;
  store_text (self, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  if (self->before_edit != NULL && self->usage >= CW_FIRST_TEST && self->table_columns == NULL)
    cw_test_completion_offer (self->completion, cw_rule_sheet_get_data_column (self, self->usage));
}

/* Rows on the clipboard become rules even while a cell is open. */
static void
entry_paste_cb (CwRuleSheet *self)
{
  g_signal_stop_emission_by_name (self->entry, "paste-clipboard");
  gtk_widget_activate_action (GTK_WIDGET (self), "manual.paste", NULL);
}

static void
selection_changed_cb (CwRuleSheet *self)
{
  g_signal_emit (self, selection_changed_signal, 0);
}

static gboolean
cw_rule_sheet_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                             GtkTooltip *tooltip)
{
  CwRuleSheet *self = CW_RULE_SHEET (widget);
  guint position;
  int column;
  if (keyboard ||
      !cw_position_list_locate (self->rows, gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT),
                                &position, &column))
    return FALSE;
  guint row = cw_rule_sheet_get_row (self, position);
  g_autofree char *reason = cw_rule_sheet_describe_row (self, row);
  if (reason == NULL)
    reason = cw_rule_sheet_describe_test (self, row, column);
  gtk_tooltip_set_text (tooltip, reason);
  return reason != NULL;
}

static gboolean
cw_rule_sheet_grab_focus (GtkWidget *widget)
{
  return focus_cursor (CW_RULE_SHEET (widget));
}

/* Moving the focus through the window stops at the sheet only once. */
static gboolean
cw_rule_sheet_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !has_focus (CW_RULE_SHEET (widget)) && cw_rule_sheet_grab_focus (widget);
}

void
cw_rule_sheet_show_dates (CwRuleSheet *self, gboolean show)
{
  self->show_dates = show;
  context_changed_cb (self);
}

static void
cw_rule_sheet_dispose (GObject *object)
{
  CwRuleSheet *self = CW_RULE_SHEET (object);
  g_clear_pointer (&self->before_edit, cw_table_unref);
  if (self->completion != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->completion)));
  if (self->rows != NULL)
    g_object_run_dispose (G_OBJECT (self->rows));
  G_OBJECT_CLASS (cw_rule_sheet_parent_class)->dispose (object);
  g_clear_object (&self->rows);
  g_clear_object (&self->entry);
  g_clear_object (&self->drop_down);
  g_clear_object (&self->pattern_button);
  g_clear_pointer (&self->cells, cw_table_unref);
  g_clear_pointer (&self->cells_source, cw_table_unref);
  g_clear_pointer (&self->tested, g_variant_unref);
  g_clear_handle_id (&self->fitting, g_source_remove);
  g_clear_pointer (&self->table_columns, g_array_unref);
  g_clear_pointer (&self->order, g_array_unref);
  g_clear_pointer (&self->view_columns, g_ptr_array_unref);
}

static void
cw_rule_sheet_class_init (CwRuleSheetClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_rule_sheet_dispose;
  widget_class->query_tooltip = cw_rule_sheet_query_tooltip;
  widget_class->grab_focus = cw_rule_sheet_grab_focus;
  widget_class->focus = cw_rule_sheet_focus;

  selection_changed_signal = g_signal_new ("selection-changed", CW_TYPE_RULE_SHEET,
                                           G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (widget_class, "rulesheet");

  cw_widget_class_add_keys (widget_class, "<Control>c", "manual.copy");
  cw_widget_class_add_keys (widget_class, "<Control>x", "manual.cut");
  cw_widget_class_add_keys (widget_class, "<Control>v", "manual.paste");
  cw_widget_class_add_keys (widget_class, "<Control>plus|Insert", "manual.add");
  cw_widget_class_add_keys (widget_class, "<Control>minus|<Control>Delete", "manual.delete");
  cw_widget_class_add_keys (widget_class, "<Alt><Shift>Up", "manual.move-up");
  cw_widget_class_add_keys (widget_class, "<Alt><Shift>Down", "manual.move-down");
  cw_widget_class_add_keys (widget_class, "<Alt>Return", "editor.rule-panel");
}

static void
cw_rule_sheet_init (CwRuleSheet *self)
{
  gtk_widget_set_name (GTK_WIDGET (self), "rules");
  self->usage = self->entry_usage = CW_USAGE_VALUE;
  self->rows = cw_position_list_new (cw_rule_sheet_create_cell, cw_rule_sheet_fill_cell, self);
  g_signal_connect_object (self->rows, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);

  self->entry = g_object_ref_sink (
      g_object_new (GTK_TYPE_TEXT, "hexpand", TRUE, "enable-undo", FALSE, "width-chars", 1, NULL));
  cw_editable_lift_limit (self->entry);
  g_signal_connect_object (self->entry, "changed", G_CALLBACK (entry_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->entry, "paste-clipboard", G_CALLBACK (entry_paste_cb), self,
                           G_CONNECT_SWAPPED);
  cw_rule_sheet_add_buttons (self);

  self->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "model", self->rows, "reorderable", FALSE,
                             "show-column-separators", TRUE, "show-row-separators", TRUE, NULL);
  cw_widget_set_label (self->view, "%s", _ ("Manual rules"));
  cw_rule_sheet_add_columns (self);

  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append (
      box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL));
  gtk_box_append (box, cw_rule_sheet_create_tests_bar (self));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  cw_rule_sheet_add_controllers (self);
}

void
cw_rule_sheet_set_context (CwRuleSheet *self, CwReplaceContext *context)
{
  self->completion = cw_test_completion_new (context, GTK_EDITABLE (self->entry));
  gtk_widget_set_parent (GTK_WIDGET (self->completion), GTK_WIDGET (self));
  g_signal_connect_object (context, "switched", G_CALLBACK (switched_cb), self, G_CONNECT_SWAPPED);
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
}

CwColumnSet
cw_rule_sheet_get_columns (CwRuleSheet *self)
{
  return self->columns;
}

CwUsage
cw_rule_sheet_get_cursor_column (CwRuleSheet *self)
{
  return self->usage;
}

GtkWidget *
cw_rule_sheet_get_cursor_cell (CwRuleSheet *self)
{
  return cw_position_list_get_widget (self->rows, self->position, self->usage);
}

GArray *
cw_rule_sheet_list_selected (CwRuleSheet *self)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));
  const CwTable *rules = cw_rule_sheet_get_rules (self);
  GtkBitsetIter iter;
  guint position;
  gboolean more =
      rules != NULL &&
      gtk_bitset_iter_init_first (&iter, cw_position_list_get_selected (self->rows), &position);
  for (; more; more = gtk_bitset_iter_next (&iter, &position))
    {
      guint row = cw_rule_sheet_get_row (self, position);
      if (row < rules->n_rows)
        g_array_append_val (rows, row);
    }
  return rows;
}

void
cw_rule_sheet_stop_editing (CwRuleSheet *self)
{
  GtkWidget *cell = gtk_widget_get_ancestor (self->entry, CW_TYPE_RULE_CELL);
  g_clear_pointer (&self->before_edit, cw_table_unref);
  if (self->completion != NULL)
    cw_test_completion_close (self->completion);
  if (cell != NULL)
    cw_rule_cell_host (CW_RULE_CELL (cell), self->entry, FALSE);
}

void
cw_rule_sheet_move_cursor (CwRuleSheet *self, guint position, CwUsage usage, CwSelectMode mode)
{
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (self->rows);
  guint length = cw_position_list_get_length (self->rows);
  if (length == 0)
    return;

  cw_rule_sheet_stop_editing (self);
  self->position = position = MIN (position, length - 1);
  if (usage == CW_USAGE_WHEN)
    usage = CW_FIRST_TEST;
  if (cw_rule_sheet_find_column (self, usage) >= 0)
    self->usage = usage;
  self->entry_usage = self->usage;
  gboolean had_focus = has_focus (self);
  cw_rule_sheet_reveal_cursor_column (self);
  if (mode != CW_SELECT_EXTEND)
    self->anchor = position;

  guint first = MIN (position, self->anchor), last = MAX (position, self->anchor);
  if (mode == CW_SELECT_TOGGLE && gtk_selection_model_is_selected (selection, position))
    gtk_selection_model_unselect_item (selection, position);
  else if (mode != CW_SELECT_KEEP)
    gtk_selection_model_select_range (selection, first, last - first + 1, mode != CW_SELECT_TOGGLE);

  cw_position_list_scroll_to (self->rows, self->view, position);
  cw_position_list_refill (self->rows);
  if (had_focus)
    focus_cursor (self);
  tell_rule (self);
  selection_changed_cb (self);
}

void
cw_rule_sheet_test_column (CwRuleSheet *self, const char *column, gboolean instead)
{
  CwUsage test = instead ? self->usage : cw_spread_get_end (self->cells);
  g_autofree char *name = column != NULL ? cw_field_name_test (self->context->field, column) : NULL;
  g_autoptr (CwTable) cells = cw_spread_with_tested (self->cells, test, name);
  cw_rule_sheet_stop_editing (self);
  cw_rule_sheet_store (self, cells, NULL);
  context_changed_cb (self);
  cw_rule_sheet_move_cursor (self, self->position, test, CW_SELECT_KEEP);
  focus_cursor (self);
}

void
cw_rule_sheet_select (CwRuleSheet *self, const guint *rows, guint n, CwUsage usage)
{
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, cw_position_list_get_length (self->rows));
  for (guint i = 0; i < n; i++)
    gtk_bitset_add (selected, rows[i]);
  cw_rule_sheet_move_cursor (self, rows[0], usage, CW_SELECT_ONLY);
  if (n > 1)
    gtk_selection_model_set_selection (GTK_SELECTION_MODEL (self->rows), selected, all);
}

void
cw_rule_sheet_edit (CwRuleSheet *self)
{
  if (!has_cursor (self))
    return;
  if (self->before_edit == NULL)
    {
      CwTable *rules = cw_rule_sheet_get_rules (self);
      g_autofree char *text = cw_text_dup (cw_manual_rules_get_cell (
          self->cells, cw_rule_sheet_get_row (self, self->position), self->usage));
      gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
      gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
      self->before_edit = cw_table_ref (rules);
      self->step_before_edit = self->context->edit_step;
      if (self->table_columns != NULL)
        cw_history_end_step (cw_document_get_history (self->context->document));
      cw_widget_set_label (self->entry, "%s", cw_rule_sheet_get_title (self, self->usage));
      cw_position_list_refill (self->rows);
    }
  focus_cursor (self);
}

void
cw_rule_sheet_set_text (CwRuleSheet *self, const char *text)
{
  cw_rule_sheet_stop_editing (self);
  if (has_cursor (self))
    store_text (self, text);
}

void
cw_rule_sheet_set_pattern (CwRuleSheet *self, gboolean pattern)
{
  g_autoptr (CwTable) rules = cw_manual_rules_with_kind (
      cw_rule_sheet_get_rules (self), cw_rule_sheet_get_row (self, self->position), pattern);
  cw_rule_sheet_stop_editing (self);
  /* The cursor keeps the column on show until it has text. */
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->usage = self->entry_usage = pattern ? CW_USAGE_REGEX : CW_USAGE_VALUE;
  cw_field_set_rules (self->context->field, rules);
  context_changed_cb (self);
}

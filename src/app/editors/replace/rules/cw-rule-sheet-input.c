/* What keys, clicks and pasted text do in the sheet. */

#include "config.h"

#include "editors/replace/rules/cw-rule-sheet-private.h"

static gboolean
is_editing (CwRuleSheet *self)
{
  return self->before_edit != NULL;
}

static gboolean
activate (CwRuleSheet *self, const char *action)
{
  gtk_widget_activate_action (GTK_WIDGET (self), action, NULL);
  return TRUE;
}

/* The next column on show in that direction, or none. */
static CwUsage
neighbour (CwRuleSheet *self, int step)
{
  return cw_rule_sheet_get_column_at (self, cw_rule_sheet_find_column (self, self->usage) + step);
}

static CwUsage
end_column (CwRuleSheet *self, int step)
{
  return cw_rule_sheet_get_column_at (self, step > 0 ? (int) self->order->len - 1 : 0);
}

static gboolean
move_by (CwRuleSheet *self, gint64 rows, CwUsage column, gboolean extend)
{
  cw_rule_sheet_move_cursor (self, CLAMP (self->position + rows, 0, G_MAXINT), column,
                             extend ? CW_SELECT_EXTEND : CW_SELECT_ONLY);
  return TRUE;
}

/* Past either end of the table, Tab leaves it. */
static gboolean
tab (CwRuleSheet *self, int step)
{
  CwUsage entry_usage = self->entry_usage;
  CwUsage column = neighbour (self, step);
  if (column != CW_USAGE_NONE)
    {
      move_by (self, 0, column, FALSE);
      self->entry_usage = entry_usage;
      return TRUE;
    }
  if (self->position + step >= cw_position_list_get_length (self->rows))
    {
      cw_rule_sheet_stop_editing (self);
      return FALSE;
    }
  return move_by (self, step, end_column (self, -step), FALSE);
}

void
cw_rule_sheet_delete_selected (CwRuleSheet *self)
{
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self);
  if (rows->len == 0)
    return;
  g_autoptr (CwTable) rules = cw_manual_rules_without (self->cells, rows);
  cw_rule_sheet_move_cursor (self,
                             gtk_bitset_get_minimum (cw_position_list_get_selected (self->rows)),
                             self->usage, CW_SELECT_ONLY);
  cw_rule_sheet_store (self, rules, NULL);
}

static void
fill_selected (CwRuleSheet *self, CwText text)
{
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self);
  cw_rule_sheet_stop_editing (self);
  if (rows->len < 2)
    {
      g_autofree char *copy = cw_text_dup (text);
      cw_rule_sheet_set_text (self, copy);
      return;
    }
  g_autoptr (CwTable) rules = cw_manual_rules_fill (self->cells, rows, self->usage, text);
  cw_rule_sheet_store (self, rules, NULL);
}

void
cw_rule_sheet_fill (CwRuleSheet *self, gboolean from_top)
{
  GtkBitset *selected = cw_position_list_get_selected (self->rows);
  guint source = self->position;
  if (from_top)
    source = gtk_bitset_get_size (selected) > 1 ? gtk_bitset_get_minimum (selected) : source - 1;
  if (source < cw_position_list_get_length (self->rows))
    fill_selected (self, cw_manual_rules_get_cell (
                             self->cells, cw_rule_sheet_get_row (self, source), self->usage));
}

void
cw_rule_sheet_insert_text (CwRuleSheet *self, const char *text)
{
  if (self->before_edit == NULL)
    {
      fill_selected (self, cw_text (text));
      return;
    }
  gtk_editable_delete_selection (GTK_EDITABLE (self->entry));
  g_signal_emit_by_name (self->entry, "insert-at-cursor", text);
}

static gboolean
cancel_edit (CwRuleSheet *self)
{
  if (!is_editing (self))
    return FALSE;
  g_autoptr (CwTable) before = cw_table_ref (self->before_edit);
  cw_rule_sheet_stop_editing (self);
  if (self->table_columns == NULL)
    cw_field_set_rules (self->context->field, before);
  else if (self->context->edit_step != self->step_before_edit)
    g_object_set (cw_replace_context_get_edits (self->context), "step", self->step_before_edit,
                  NULL);
  cw_replace_context_update (self->context);
  return TRUE;
}

static int
rows_in_view (CwRuleSheet *self)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double share =
      gtk_adjustment_get_page_size (adjustment) / MAX (gtk_adjustment_get_upper (adjustment), 1);
  return MAX (share * cw_position_list_get_length (self->rows) - 1, 1);
}

static gboolean
press_with_control (CwRuleSheet *self, guint keyval, gboolean shift)
{
  switch (gdk_keyval_to_lower (keyval))
    {
    case GDK_KEY_a:
      return gtk_selection_model_select_range (GTK_SELECTION_MODEL (self->rows), 0,
                                               cw_position_list_get_length (self->rows), TRUE);
    case GDK_KEY_Home:
    case GDK_KEY_Up:
      return move_by (self, -G_MAXINT, CW_USAGE_NONE, shift);
    case GDK_KEY_End:
    case GDK_KEY_Down:
      return move_by (self, G_MAXINT, CW_USAGE_NONE, shift);
    default:
      return FALSE;
    }
}

/* Keys that an open cell keeps for itself. */
static gboolean
press_in_closed_cell (CwRuleSheet *self, guint keyval, gboolean shift)
{
  int right = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL ? -1 : 1;
  switch (keyval)
    {
    case GDK_KEY_Left:
      return move_by (self, 0, neighbour (self, -right), shift);
    case GDK_KEY_Right:
      return move_by (self, 0, neighbour (self, right), shift);
    case GDK_KEY_Home:
      return move_by (self, 0, end_column (self, -1), shift);
    case GDK_KEY_End:
      return move_by (self, 0, end_column (self, 1), shift);
    case GDK_KEY_F2:
      cw_rule_sheet_edit (self);
      gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
      return TRUE;
    case GDK_KEY_Menu:
      return activate (self, "manual.menu");
    case GDK_KEY_F10:
      return shift && activate (self, "manual.menu");
    case GDK_KEY_Delete:
    case GDK_KEY_KP_Delete:
    case GDK_KEY_BackSpace:
      if (gtk_bitset_get_size (cw_position_list_get_selected (self->rows)) > 1)
        return activate (self, "manual.delete");
      cw_rule_sheet_set_text (self, "");
      return TRUE;
    default:
      return FALSE;
    }
}

gboolean
cw_rule_sheet_press_key (CwRuleSheet *self, guint keyval, GdkModifierType state)
{
  gboolean shift = (state & GDK_SHIFT_MASK) != 0;
  if (state & GDK_ALT_MASK)
    return keyval == GDK_KEY_Down && !shift && self->table_columns == NULL &&
           (self->usage == CW_USAGE_VALUE || self->usage >= CW_FIRST_TEST) &&
           activate (self, "manual.pick-value");
  if (cw_test_completion_press_key (self->completion, keyval))
    return TRUE;
  gboolean fills_down = gdk_keyval_to_lower (keyval) == GDK_KEY_d;
  if (state & GDK_CONTROL_MASK && !shift &&
      (fills_down || keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter))
    {
      cw_rule_sheet_fill (self, fills_down);
      return TRUE;
    }
  if (state & GDK_CONTROL_MASK)
    return !is_editing (self) && press_with_control (self, keyval, shift);

  switch (keyval)
    {
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      return move_by (self, shift ? -1 : 1, self->entry_usage, FALSE);
    case GDK_KEY_Tab:
    case GDK_KEY_ISO_Left_Tab:
      return tab (self, shift ? -1 : 1);
    case GDK_KEY_Escape:
      return cancel_edit (self);
    case GDK_KEY_Up:
      return move_by (self, -1, CW_USAGE_NONE, shift);
    case GDK_KEY_Down:
      return move_by (self, 1, CW_USAGE_NONE, shift);
    case GDK_KEY_Page_Up:
      return move_by (self, -rows_in_view (self), CW_USAGE_NONE, shift);
    case GDK_KEY_Page_Down:
      return move_by (self, rows_in_view (self), CW_USAGE_NONE, shift);
    default:
      return !is_editing (self) && press_in_closed_cell (self, keyval, shift);
    }
}

static gboolean
starts_text (guint keyval, GdkModifierType state)
{
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
    return FALSE;
  gunichar character = gdk_keyval_to_unicode (keyval);
  return (character != 0 && !g_unichar_iscntrl (character)) || keyval == GDK_KEY_Multi_key ||
         (keyval >= GDK_KEY_dead_grave && keyval <= GDK_KEY_dead_greek);
}

static gboolean
key_pressed_cb (GtkEventControllerKey *controller, guint keyval, guint keycode,
                GdkModifierType state, CwRuleSheet *self)
{
  /* Enter and the arrows belong to an input method while it composes, and to the entry's menu. */
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  if (is_editing (self) && (self->composing || focus != self->entry))
    return FALSE;
  if (cw_rule_sheet_press_key (self, keyval, state))
    return TRUE;
  if (is_editing (self) || !starts_text (keyval, state))
    return FALSE;

  cw_rule_sheet_edit (self);
  return is_editing (self) && gtk_event_controller_key_forward (controller, self->entry);
}

static void
preedit_changed_cb (CwRuleSheet *self, const char *preedit)
{
  self->composing = preedit != NULL && *preedit != '\0';
}

static void
pressed_cb (GtkGesture *gesture, int n_press, double x, double y, CwRuleSheet *self)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GdkEvent *event =
      gtk_gesture_get_last_event (gesture, gtk_gesture_get_last_updated_sequence (gesture));
  guint position;
  int column;
  if (target == NULL || target == self->entry ||
      gdk_event_get_surface (event) != gtk_native_get_surface (gtk_widget_get_native (target)) ||
      gtk_widget_get_ancestor (target, GTK_TYPE_BUTTON) ||
      !cw_position_list_locate (self->rows, target, &position, &column))
    return;

  GdkModifierType state = gdk_event_get_modifier_state (event);
  gboolean menu = gdk_event_triggers_context_menu (event);
  CwSelectMode mode = state & GDK_SHIFT_MASK     ? CW_SELECT_EXTEND
                      : state & GDK_CONTROL_MASK ? CW_SELECT_TOGGLE
                                                 : CW_SELECT_ONLY;
  if (menu && gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows), position))
    mode = CW_SELECT_KEEP;
  /* A touch may turn out to be a scroll. */
  if (gdk_event_get_event_type (event) == GDK_BUTTON_PRESS)
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  cw_rule_sheet_move_cursor (self, position, column, mode);
  gtk_widget_grab_focus (GTK_WIDGET (self));

  gboolean is_new = self->context->rule == (int) self->context->table->n_rows;
  if (menu)
    activate (self, "manual.menu");
  else if (mode == CW_SELECT_ONLY && (n_press > 1 || is_new))
    cw_rule_sheet_edit (self);
}

void
cw_rule_sheet_add_controllers (CwRuleSheet *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self, 0);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_object (self->entry, "preedit-changed", G_CALLBACK (preedit_changed_cb), self,
                           G_CONNECT_SWAPPED);

  GtkGesture *click = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  g_signal_connect_object (click, "pressed", G_CALLBACK (pressed_cb), self, 0);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

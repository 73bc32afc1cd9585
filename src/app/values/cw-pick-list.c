#include "config.h"

#include "values/cw-pick-list.h"

#include "values/cw-value-row.h"
#include "widgets/cw-widget-util.h"

#define ROWS_AHEAD 3

struct _CwPickList
{
  AdwBin parent_instance;

  CwLazyList *list;
  CwRowBindFunc bind;
  gpointer user_data;
  gboolean multiple;

  guint n_rows;
  guint cursor;
  guint anchor;
  GtkBitset *selection;
};

G_DEFINE_FINAL_TYPE (CwPickList, cw_pick_list, ADW_TYPE_BIN)

static guint moved_signal, activated_signal;

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  CwPickList *self = data;
  gboolean selected = gtk_bitset_contains (self->selection, position);

  self->bind (row, position, self->user_data);
  cw_widget_set_class (row, "cursor", position == self->cursor);
  if (selected == gtk_widget_has_css_class (row, "selected"))
    return;
  cw_widget_set_class (row, "selected", selected);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

static void
select_with (CwPickList *self, guint position, GdkModifierType held)
{
  gboolean extends = self->multiple && (held & GDK_SHIFT_MASK) && self->anchor < self->n_rows;
  gboolean adds = self->multiple && (held & GDK_CONTROL_MASK);

  if (!adds)
    gtk_bitset_remove_all (self->selection);
  if (extends)
    gtk_bitset_add_range_closed (self->selection, MIN (self->anchor, position),
                                 MAX (self->anchor, position));
  else if (!gtk_bitset_add (self->selection, position))
    gtk_bitset_remove (self->selection, position);
  if (!extends)
    self->anchor = position;
  self->cursor = position;

  GtkWidget *row = cw_lazy_list_reveal (self->list, position);
  cw_pick_list_rebind (self);
  if (row != NULL)
    gtk_accessible_update_relation (GTK_ACCESSIBLE (self),
                                    GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT, row, -1);
  g_signal_emit (self, moved_signal, 0);
}

/* Keeps the next rows of a list that is worked through in view. A click must not, or the second
 * half of a double click would hit another row. */
static void
step_to (CwPickList *self, guint position, GdkModifierType held)
{
  if (self->multiple)
    cw_lazy_list_reveal (self->list, MIN (position + ROWS_AHEAD, self->n_rows - 1));
  select_with (self, position, held);
}

static void
pressed_cb (CwPickList *self, int n_press, double x, double y, GtkEventController *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self->list), x, y, GTK_PICK_DEFAULT);
  guint position = picked != NULL ? cw_lazy_list_get_position (self->list, picked) : G_MAXUINT;
  GdkModifierType held = gtk_event_controller_get_current_event_state (gesture);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (position >= self->n_rows || gtk_widget_get_ancestor (picked, GTK_TYPE_BUTTON) != NULL ||
      gtk_widget_get_ancestor (picked, GTK_TYPE_CHECK_BUTTON) != NULL)
    return;
  if (n_press == 2 && position == self->cursor && !(held & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
    g_signal_emit (self, activated_signal, 0);
  else
    select_with (self, position, held);
}

static gboolean
key_pressed_cb (CwPickList *self, guint key, guint code, GdkModifierType held)
{
  guint first, n_bound;
  gint64 to = self->cursor < self->n_rows ? (gint64) self->cursor : -1;

  if (self->n_rows == 0 || (held & GDK_ALT_MASK))
    return FALSE;
  cw_lazy_list_get_bound (self->list, &first, &n_bound);
  gint64 page = MAX ((gint64) n_bound - 5, 1);

  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !(held & GDK_CONTROL_MASK))
    {
      g_signal_emit (self, activated_signal, 0);
      return TRUE;
    }
  if (key == GDK_KEY_a && (held & GDK_CONTROL_MASK) && self->multiple)
    {
      gtk_bitset_add_range (self->selection, 0, self->n_rows);
      cw_pick_list_rebind (self);
      g_signal_emit (self, moved_signal, 0);
      return TRUE;
    }

  if (key == GDK_KEY_Down || key == GDK_KEY_Up)
    to += key == GDK_KEY_Down ? 1 : -1;
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    to += key == GDK_KEY_Page_Down ? page : -page;
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    to = key == GDK_KEY_Home ? 0 : self->n_rows;
  else
    return FALSE;
  step_to (self, CLAMP (to, 0, self->n_rows - 1), held & GDK_SHIFT_MASK);
  return TRUE;
}

static gboolean
cw_pick_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !gtk_widget_is_focus (widget) && gtk_widget_grab_focus (widget);
}

static void
cw_pick_list_finalize (GObject *object)
{
  gtk_bitset_unref (CW_PICK_LIST (object)->selection);
  G_OBJECT_CLASS (cw_pick_list_parent_class)->finalize (object);
}

static void
cw_pick_list_class_init (CwPickListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_pick_list_finalize;
  widget_class->focus = cw_pick_list_focus;
  moved_signal = g_signal_new ("moved", CW_TYPE_PICK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  activated_signal = g_signal_new ("activated", CW_TYPE_PICK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (widget_class, "picklist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_BOX);
}

static void
cw_pick_list_init (CwPickList *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->selection = gtk_bitset_new_empty ();
  self->cursor = self->anchor = CW_NO_POSITION;
  self->list = g_object_new (CW_TYPE_LAZY_LIST, NULL);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "can-focus", FALSE, "child", self->list, NULL));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_vexpand (GTK_WIDGET (self), TRUE);

  g_signal_connect_object (click, "pressed", G_CALLBACK (pressed_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->list), GTK_EVENT_CONTROLLER (click));
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

void
cw_pick_list_set_up (CwPickList *self, gboolean multiple, CwRowBindFunc bind, gpointer user_data)
{
  self->multiple = multiple;
  self->bind = bind;
  self->user_data = user_data;
  cw_lazy_list_set_funcs (self->list, cw_value_row_new, bind_row, self);
}

void
cw_pick_list_set_rows (CwPickList *self, guint n_rows, guint cursor, GtkBitset *selection)
{
  gtk_bitset_unref (self->selection);
  self->selection = selection != NULL ? selection : gtk_bitset_new_empty ();
  self->n_rows = n_rows;
  if (cursor >= n_rows)
    cursor = CW_NO_POSITION;
  if (cursor != self->cursor)
    self->cursor = self->anchor = cursor;
  if (cursor < n_rows && gtk_bitset_is_empty (self->selection))
    gtk_bitset_add (self->selection, cursor);
  cw_pick_list_rebind (self);
}

void
cw_pick_list_rebind (CwPickList *self)
{
  cw_lazy_list_set_n_rows (self->list, self->n_rows);
}

void
cw_pick_list_move_to (CwPickList *self, guint position)
{
  if (position < self->n_rows)
    step_to (self, position, 0);
}

void
cw_pick_list_reveal (CwPickList *self, guint position)
{
  cw_lazy_list_reveal (self->list, position);
}

guint
cw_pick_list_get_cursor (CwPickList *self)
{
  return self->cursor;
}

GtkBitset *
cw_pick_list_get_selection (CwPickList *self)
{
  return self->selection;
}

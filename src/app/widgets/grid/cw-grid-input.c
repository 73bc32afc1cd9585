/* A grid's pointer, keyboard and clipboard. */

#include "config.h"

#include "widgets/cw-widget-util.h"
#include "widgets/grid/cw-grid-private.h"

#include <glib/gi18n-lib.h>

#define EDGE_REACH 5
#define FAR (G_MAXINT / 2)
#define PAGE (FAR / 2)

static void
append_tabbed (GString *out, CwText text, gboolean alone)
{
  gboolean quoted = FALSE;

  for (gsize i = 0; i < text.len && !alone; i++)
    quoted |= text.data[i] == '\t' || text.data[i] == '\n' || text.data[i] == '\r';
  if (!quoted && (alone || text.len == 0 || text.data[0] != '"'))
    {
      g_string_append_len (out, text.data, text.len);
      return;
    }
  g_string_append_c (out, '"');
  for (gsize i = 0; i < text.len; i++)
    {
      if (text.data[i] == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, text.data[i]);
    }
  g_string_append_c (out, '"');
}

char *
cw_grid_dup_selection (CwGrid *self, gboolean with_titles)
{
  CwArea area = cw_grid_get_selection (self);
  GString *out = g_string_new (NULL);
  gboolean alone =
      !with_titles && area.first.row == area.last.row && area.first.column == area.last.column;

  for (int row = area.first.row - !!with_titles; row <= area.last.row; row++)
    for (int column = area.first.column; column <= area.last.column; column++)
      {
        g_auto (CwGridCell) cell =
            cw_grid_get_cell (self, (CwSpot){ row < area.first.row ? -1 : row, column });

        append_tabbed (out, cell.text, alone);
        if (!alone)
          g_string_append_c (out, column < area.last.column ? '\t' : '\n');
      }
  return g_string_free (out, FALSE);
}

static void
copy_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autofree char *text =
      cw_grid_dup_selection (CW_GRID (widget), g_str_equal (name, "grid.copy-with-titles"));

  if (CW_GRID (widget)->selected)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
select_all_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  cw_grid_select (CW_GRID (widget), (CwSpot){ FAR, FAR }, (CwSpot){ 0, 0 });
}

static void
fit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwArea area = cw_grid_get_selection (CW_GRID (widget));

  for (int column = area.first.column; column <= area.last.column; column++)
    cw_grid_fit_column (CW_GRID (widget), column);
}

static void
activate_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  cw_grid_activate_cursor (CW_GRID (widget));
}

static void
move_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwGrid *self = CW_GRID (widget);
  int rows, columns;
  gboolean extend;

  g_variant_get (parameter, "(iib)", &rows, &columns, &extend);
  if (ABS (rows) == PAGE)
    {
      CwArea view = cw_grid_get_view (self);
      rows = rows / PAGE * MAX (1, view.last.row - view.first.row - 1);
    }
  /* The first step only shows where the cursor is. */
  if (!self->selected && ABS (rows + columns) == 1)
    rows = columns = 0;

  CwSpot to = { self->cursor.row + rows, self->cursor.column + columns };
  cw_grid_select (self, extend && self->selected ? self->anchor : to, to);
  cw_grid_scroll_to (self, self->cursor);
}

static void
show_menu (CwGrid *self, GdkRectangle at)
{
  if (self->menu == NULL)
    {
      g_autoptr (GMenu) menu = g_menu_new ();

      if (self->activate_label != NULL)
        g_menu_append (menu, self->activate_label, "grid.activate");
      g_menu_append (menu, _ ("_Copy"), "grid.copy");
      g_menu_append (menu, _ ("Copy With Column _Names"), "grid.copy-with-titles");
      g_menu_append (menu, _ ("Select _All"), "grid.select-all");
      g_menu_append (menu, _ ("_Fit Column Width"), "grid.fit");
      self->menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
      gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
      gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
      gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &at);
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

void
cw_grid_set_activate_label (CwGrid *self, const char *label)
{
  self->activate_label = label;
}

void
cw_grid_point_at_cursor (CwGrid *self, GtkPopover *popover)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GdkRectangle at = cw_grid_get_bounds (self, self->cursor);
  graphene_point_t middle =
      GRAPHENE_POINT_INIT (CLAMP (at.x + at.width / 2.0F, 0, gtk_widget_get_width (widget)),
                           CLAMP (at.y, 0, gtk_widget_get_height (widget) - at.height));
  graphene_point_t there;

  if (gtk_widget_compute_point (widget, gtk_widget_get_parent (GTK_WIDGET (popover)), &middle,
                                &there))
    gtk_popover_set_pointing_to (popover,
                                 &(GdkRectangle){ (int) there.x, (int) there.y, 1, at.height });
}

static void
menu_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwGrid *self = CW_GRID (widget);

  if (self->selected)
    show_menu (self, cw_grid_get_bounds (self, self->cursor));
}

static void
bind_move (GtkWidgetClass *class, guint key, GdkModifierType modifiers, int rows, int columns)
{
  gtk_widget_class_add_binding_action (class, key, modifiers, "grid.move", "(iib)", rows, columns,
                                       FALSE);
  gtk_widget_class_add_binding_action (class, key, modifiers | GDK_SHIFT_MASK, "grid.move", "(iib)",
                                       rows, columns, TRUE);
}

void
cw_grid_install_actions (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key, keypad_key;
    int rows, columns, control_rows, control_columns;
  } moves[] = {
    { GDK_KEY_Up, GDK_KEY_KP_Up, -1, 0, -FAR, 0 },
    { GDK_KEY_Down, GDK_KEY_KP_Down, 1, 0, FAR, 0 },
    { GDK_KEY_Left, GDK_KEY_KP_Left, 0, -1, 0, -FAR },
    { GDK_KEY_Right, GDK_KEY_KP_Right, 0, 1, 0, FAR },
    { GDK_KEY_Home, GDK_KEY_KP_Home, 0, -FAR, -FAR, -FAR },
    { GDK_KEY_End, GDK_KEY_KP_End, 0, FAR, FAR, FAR },
    { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, -PAGE, 0, -FAR, 0 },
    { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, PAGE, 0, FAR, 0 },
  };

  gtk_widget_class_install_action (widget_class, "grid.copy", NULL, copy_action);
  gtk_widget_class_install_action (widget_class, "grid.copy-with-titles", NULL, copy_action);
  gtk_widget_class_install_action (widget_class, "grid.select-all", NULL, select_all_action);
  gtk_widget_class_install_action (widget_class, "grid.fit", NULL, fit_action);
  gtk_widget_class_install_action (widget_class, "grid.activate", NULL, activate_action);
  gtk_widget_class_install_action (widget_class, "grid.menu", NULL, menu_action);
  gtk_widget_class_install_action (widget_class, "grid.move", "(iib)", move_action);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (moves); i++)
    {
      guint key = i % 2 == 0 ? moves[i / 2].key : moves[i / 2].keypad_key;
      bind_move (widget_class, key, 0, moves[i / 2].rows, moves[i / 2].columns);
      bind_move (widget_class, key, GDK_CONTROL_MASK, moves[i / 2].control_rows,
                 moves[i / 2].control_columns);
    }
  cw_widget_class_add_keys (widget_class, "<Control>Insert", "grid.copy");
  cw_widget_class_add_keys (widget_class, "<Control>c", "grid.copy");
  cw_widget_class_add_keys (widget_class, "<Control>a", "grid.select-all");
  cw_widget_class_add_keys (widget_class, "Return|KP_Enter", "grid.activate");
  cw_widget_class_add_keys (widget_class, "Menu|<Shift>F10", "grid.menu");
}

/* The column whose far edge in the header is under the pointer, or -1. */
static int
edge_at (CwGrid *self, double x, double y)
{
  CwSpot spot = cw_grid_spot_at (self, x - EDGE_REACH, y);

  if (spot.row >= 0 || spot.column < 0 || spot.column >= cw_grid_n_columns (self))
    return -1;
  GdkRectangle bounds = cw_grid_get_bounds (self, spot);
  return x >= bounds.x + bounds.width - EDGE_REACH ? spot.column : -1;
}

/* A title stands for its whole column, and a row number for its whole row. */
static void
select_to (CwGrid *self, CwSpot anchor, CwSpot spot)
{
  if (self->pressed.row < 0)
    {
      anchor.row = FAR;
      spot.row = 0;
    }
  if (self->pressed.column < 0)
    {
      anchor.column = FAR;
      spot.column = 0;
    }
  cw_grid_select (self, anchor, spot);
}

static void
drag_begin_cb (CwGrid *self, double x, double y, GtkGesture *drag)
{
  gboolean extend =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (drag)) & GDK_SHIFT_MASK;

  self->pressed = cw_grid_spot_at (self, x, y);
  self->resized_column = edge_at (self, x, y);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->resized_column >= 0)
    self->resized_from = cw_grid_column (self, self->resized_column)->width;
  else if (cw_grid_reaches (self, self->pressed))
    select_to (self, extend && self->selected ? self->anchor : self->pressed, self->pressed);
}

static void
drag_update_cb (CwGrid *self, double dx, double dy, GtkGestureDrag *drag)
{
  GdkDevice *device = gtk_gesture_get_device (GTK_GESTURE (drag));
  double x, y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  if (self->resized_column >= 0)
    {
      cw_grid_resize_column (self, self->resized_column, self->resized_from + (int) dx);
      return;
    }
  /* A finger scrolls instead. */
  if (!cw_grid_reaches (self, self->pressed) || !self->selected ||
      gdk_device_get_source (device) == GDK_SOURCE_TOUCHSCREEN)
    return;

  /* Over the header or the row numbers, go one step past what is in view. */
  CwSpot spot = cw_grid_spot_at (self, x + dx, y + dy), first = cw_grid_get_view (self).first;
  select_to (self, self->anchor,
             (CwSpot){ spot.row < 0 ? first.row - 1 : spot.row,
                       spot.column < 0 ? first.column - 1 : spot.column });
  cw_grid_scroll_to (self, (CwSpot){ self->pressed.row < 0 ? -1 : self->cursor.row,
                                     self->pressed.column < 0 ? -1 : self->cursor.column });
}

static void
pressed_cb (CwGrid *self, int n_presses, double x, double y, GtkGesture *click)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (click));
  CwSpot spot = cw_grid_spot_at (self, x, y);

  if (gdk_event_triggers_context_menu (event) && cw_grid_reaches (self, spot))
    {
      CwArea area = cw_grid_get_selection (self);

      gtk_widget_grab_focus (GTK_WIDGET (self));
      self->pressed = spot;
      if (spot.row < area.first.row || spot.row > area.last.row ||
          spot.column < area.first.column || spot.column > area.last.column)
        select_to (self, spot, spot);
      show_menu (self, (GdkRectangle){ (int) x, (int) y, 1, 1 });
    }
}

static void
released_cb (CwGrid *self, int n_presses, double x, double y, GtkGestureSingle *click)
{
  CwSpot spot = cw_grid_spot_at (self, x, y);
  int edge = edge_at (self, x, y);

  if (n_presses != 2 || gtk_gesture_single_get_current_button (click) != GDK_BUTTON_PRIMARY)
    return;
  if (edge >= 0)
    cw_grid_fit_column (self, edge);
  else if (spot.row >= 0 && cw_grid_reaches (self, spot))
    cw_grid_activate_cursor (self);
}

static void
motion_cb (CwGrid *self, double x, double y)
{
  gboolean on_edge = edge_at (self, x, y) >= 0;

  if (on_edge != (gtk_widget_get_cursor (GTK_WIDGET (self)) != NULL))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), on_edge ? "col-resize" : NULL);
}

void
cw_grid_add_controllers (CwGrid *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}

#include <math.h>

#include "canvas/cw-canvas-private.h"

#define PAN_STEP 48
#define WHEEL_ZOOM 1.1

/* Dragging */

static void
drag_begin_cb (CwCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  if (button == GDK_BUTTON_PRIMARY || button == GDK_BUTTON_MIDDLE)
    cw_canvas_drag_begin (self, GRAPHENE_POINT_INIT (x, y), button == GDK_BUTTON_MIDDLE);
}

static void
drag_update_cb (CwCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;
  double y;

  if (!self->drag.moving && !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;

  /* Takes the press from the button under it, if any. */
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);

  /* The click gesture has seen the press and will see no release, so it would miss the next. */
  gtk_event_controller_reset (GTK_EVENT_CONTROLLER (self->click));
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  cw_canvas_drag_update (self, GRAPHENE_POINT_INIT (x + dx, y + dy));
}

static void
add_drag_gesture (CwCanvas *self)
{
  GtkGesture *gesture = gtk_gesture_drag_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (gesture), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (gesture), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (gesture, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (gesture, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (gesture, "drag-end", G_CALLBACK (cw_canvas_drag_end), self);
  g_signal_connect_swapped (gesture, "cancel", G_CALLBACK (cw_canvas_drag_cancel), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (gesture));
}

/* Clicking */

static void
released_cb (CwCanvas *self, int n_press, double x, double y)
{
  CwNode *node = cw_canvas_get_node_at (self, x, y);

  if (node == NULL)
    {
      cw_canvas_select (self, NULL);
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }
  else if (n_press == 2 && cw_canvas_pick (self, x, y, GTK_TYPE_BUTTON) == NULL)
    g_signal_emit_by_name (self, "node-activated", node);
}

static void
show_menu_at (CwCanvas *self, double x, double y)
{
  graphene_point_t point = GRAPHENE_POINT_INIT (x, y);
  CwSocket *socket = cw_canvas_pick (self, x, y, CW_TYPE_SOCKET);
  CwNode *node = cw_canvas_get_node_at (self, x, y);
  CwEnd wire = cw_canvas_find_wire (self, point);

  cw_canvas_drag_cancel (self);
  if (socket != NULL && cw_socket_get_port (socket) != CW_NEW_PORT)
    cw_canvas_show_port_menu (self, (CwEnd){ node, cw_socket_get_port (socket) }, &point);
  else if (node != NULL)
    cw_canvas_show_node_menu (self, node, &point);
  else if (wire.node != NULL)
    cw_canvas_show_port_menu (self, wire, &point);
  else
    cw_canvas_show_add_menu (self, point);
}

static void
secondary_pressed_cb (CwCanvas *self, int n_press, double x, double y, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  show_menu_at (self, x, y);
}

static void
add_click_gestures (CwCanvas *self)
{
  GtkGesture *primary = gtk_gesture_click_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();
  GtkGesture *hold = gtk_gesture_long_press_new ();

  self->click = primary;
  g_signal_connect_swapped (primary, "released", G_CALLBACK (released_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (primary));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (secondary, "pressed", G_CALLBACK (secondary_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (secondary));
  gtk_gesture_single_set_touch_only (GTK_GESTURE_SINGLE (hold), TRUE);
  g_signal_connect_swapped (hold, "pressed", G_CALLBACK (show_menu_at), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (hold));
}

/* Scrolling and pinching */

static void
motion_cb (CwCanvas *self, double x, double y)
{
  self->pointer = GRAPHENE_POINT_INIT (x, y);
}

static gboolean
scroll_cb (CwCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double step =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? PAN_STEP : 2;

  if (keys & GDK_CONTROL_MASK)
    cw_canvas_zoom_at (self, self->zoom * pow (WHEEL_ZOOM, -dy * step / PAN_STEP), &self->pointer);
  else if (keys & GDK_SHIFT_MASK)
    cw_canvas_pan (self, -dy * step, -dx * step);
  else
    cw_canvas_pan (self, -dx * step, -dy * step);
  return TRUE;
}

static void
pinch_begin_cb (CwCanvas *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  cw_canvas_drag_cancel (self);
  self->pinch_zoom = self->zoom;
}

static void
pinch_cb (CwCanvas *self, double scale, GtkGesture *gesture)
{
  double x;
  double y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    cw_canvas_zoom_at (self, self->pinch_zoom * scale, &GRAPHENE_POINT_INIT (x, y));
}

static void
add_view_gestures (CwCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (pinch_begin_cb), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinch_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}

void
cw_canvas_init_input (CwCanvas *self)
{
  add_drag_gesture (self);
  add_click_gestures (self);
  add_view_gestures (self);
}

/* Keys */

static gboolean
escape_key_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  CwCanvas *self = CW_CANVAS (widget);

  if (self->drag.mode == CW_DRAG_NONE)
    {
      cw_canvas_select (self, NULL);
      gtk_widget_grab_focus (widget);
    }
  cw_canvas_drag_cancel (self);
  return TRUE;
}

static gboolean
menu_key_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  CwCanvas *self = CW_CANVAS (widget);

  if (self->selected != NULL)
    cw_canvas_show_node_menu (self, self->selected, NULL);
  else
    cw_canvas_show_add_menu (self, GRAPHENE_POINT_INIT (self->width / 2., self->height / 3.));
  return TRUE;
}

/* Bound to the action itself, this key would be the one that menus show. */
static gboolean
keypad_enter_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  return gtk_widget_activate_action (widget, "canvas.edit", NULL);
}

static gboolean
pan_key_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  int dx;
  int dy;

  g_variant_get (args, "(ii)", &dx, &dy);
  cw_canvas_pan (CW_CANVAS (widget), -dx * PAN_STEP, -dy * PAN_STEP);
  return TRUE;
}

void
cw_canvas_add_bindings (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    int dx, dy;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 },
    { GDK_KEY_Right, 1, 0 },
    { GDK_KEY_Up, 0, -1 },
    { GDK_KEY_Down, 0, 1 },
  };

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "canvas.edit", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "canvas.rename", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK,
                                       "canvas.duplicate", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "canvas.delete", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (arrows); i++)
    {
      gtk_widget_class_add_binding_action (widget_class, arrows[i].key, GDK_SHIFT_MASK,
                                           "canvas.nudge", "(ii)", arrows[i].dx, arrows[i].dy);
      gtk_widget_class_add_binding (widget_class, arrows[i].key, GDK_CONTROL_MASK, pan_key_cb,
                                    "(ii)", arrows[i].dx, arrows[i].dy);
    }
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Enter, 0, keypad_enter_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, escape_key_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, menu_key_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, menu_key_cb, NULL);
}

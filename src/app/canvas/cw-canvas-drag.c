#include "canvas/cw-canvas-private.h"

graphene_point_t
cw_canvas_get_position (CwCanvas *self, CwNode *node)
{
  const CwDrag *drag = &self->drag;
  double x;
  double y;

  cw_node_get_position (node, &x, &y);
  if (drag->moving && drag->node == node)
    {
      graphene_point_t pointer = cw_canvas_to_project (self, drag->pointer);

      x += pointer.x - drag->grip.x;
      y += pointer.y - drag->grip.y;
    }
  return GRAPHENE_POINT_INIT (x, y);
}

static void
begin_wire (CwCanvas *self, CwEnd end)
{
  CwNode *source =
      end.port >= CW_DATA_PORT ? cw_project_get_source (self->project, end.node, end.port) : NULL;

  self->drag.mode = CW_DRAG_WIRE;
  self->drag.fixed = source != NULL ? (CwEnd){ source, CW_OUTPUT_PORT } : end;
  if (source != NULL)
    self->drag.lifted = end;
}

void
cw_canvas_drag_begin (CwCanvas *self, graphene_point_t point, gboolean pan)
{
  CwSocket *socket = cw_canvas_pick (self, point.x, point.y, CW_TYPE_SOCKET);
  CwNode *node = cw_canvas_get_node_at (self, point.x, point.y);
  CwEnd end = { NULL };

  self->drag =
      (CwDrag){ CW_DRAG_PAN, .grip = cw_canvas_to_project (self, point), .pointer = point };
  if (pan)
    return;
  if (socket != NULL)
    end = (CwEnd){ node, cw_socket_get_port (socket) };
  else if (node == NULL)
    end = cw_canvas_find_wire (self, point);
  if (end.node != NULL)
    begin_wire (self, end);
  else if (node != NULL)
    {
      self->drag.mode = CW_DRAG_MOVE;
      self->drag.node = node;
      cw_canvas_select (self, node);
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }
}

/* For a wire that is let go on a card but on none of its inputs. */
static int
choose_input (CwCanvas *self, CwNode *node)
{
  for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
    if (cw_project_get_source (self->project, node, port) == NULL)
      return port;
  return cw_node_takes_tables (node) ? CW_NEW_PORT : CW_DATA_PORT;
}

static CwEnd
find_loose_end (CwCanvas *self)
{
  const CwDrag *drag = &self->drag;
  CwSocket *socket = cw_canvas_pick (self, drag->pointer.x, drag->pointer.y, CW_TYPE_SOCKET);
  CwNode *node = cw_canvas_get_node_at (self, drag->pointer.x, drag->pointer.y);
  gboolean on_input = socket != NULL && cw_socket_get_port (socket) != CW_OUTPUT_PORT;
  CwEnd none = { NULL };

  if (node == NULL)
    return none;
  if (drag->fixed.port != CW_OUTPUT_PORT)
    return !cw_node_has_output (node) || (node == drag->fixed.node && (on_input || socket == NULL))
               ? none
               : (CwEnd){ node, CW_OUTPUT_PORT };
  if (on_input)
    return (CwEnd){ node, cw_socket_get_port (socket) };
  if (!cw_node_has_input (node) || node == drag->fixed.node)
    return none;
  return node == drag->lifted.node ? drag->lifted : (CwEnd){ node, choose_input (self, node) };
}

static void
aim_wire (CwCanvas *self)
{
  CwDrag *drag = &self->drag;
  gboolean forward = drag->fixed.port == CW_OUTPUT_PORT;

  drag->hovered = find_loose_end (self);
  drag->refused =
      drag->hovered.node != NULL &&
      !cw_project_can_connect (self->project, (forward ? drag->fixed : drag->hovered).node,
                               (forward ? drag->hovered : drag->fixed).node);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), drag->refused ? "not-allowed" : "grabbing");
}

void
cw_canvas_drag_update (CwCanvas *self, graphene_point_t point)
{
  GtkWidget *widget = GTK_WIDGET (self);
  CwDrag *drag = &self->drag;

  if (drag->mode == CW_DRAG_NONE)
    return;
  if (!drag->moving)
    gtk_widget_set_cursor_from_name (widget, "grabbing");
  if (!drag->moving && drag->mode == CW_DRAG_MOVE)
    gtk_widget_insert_before (GTK_WIDGET (cw_canvas_get_card (self, drag->node)), widget, NULL);
  if (drag->mode == CW_DRAG_PAN)
    cw_canvas_pan (self, point.x - drag->pointer.x, point.y - drag->pointer.y);
  drag->moving = TRUE;
  drag->pointer = point;
  if (drag->mode == CW_DRAG_WIRE)
    aim_wire (self);
  else
    gtk_widget_queue_allocate (widget);
  gtk_widget_queue_draw (widget);
}

static void
drop_wire (CwCanvas *self, const CwDrag *drag)
{
  gboolean forward = drag->fixed.port == CW_OUTPUT_PORT;

  if (drag->hovered.node == drag->lifted.node && drag->hovered.port == drag->lifted.port)
    return;
  if (drag->lifted.node != NULL && !drag->refused)
    cw_project_connect (self->project, NULL, drag->lifted.node, drag->lifted.port);
  if (drag->hovered.node != NULL)
    cw_canvas_connect (self, (forward ? drag->fixed : drag->hovered).node,
                       forward ? drag->hovered : drag->fixed);
}

void
cw_canvas_drag_end (CwCanvas *self)
{
  CwDrag drag = self->drag;
  graphene_point_t corner = { 0, 0 };

  if (drag.mode == CW_DRAG_MOVE)
    corner = cw_canvas_get_position (self, drag.node);
  cw_canvas_drag_cancel (self);
  if (!drag.moving)
    return;
  if (drag.mode == CW_DRAG_MOVE)
    cw_canvas_move_node (self, drag.node, corner.x, corner.y);
  else if (drag.mode == CW_DRAG_WIRE)
    drop_wire (self, &drag);
}

void
cw_canvas_drag_cancel (CwCanvas *self)
{
  if (self->drag.mode == CW_DRAG_NONE)
    return;
  self->drag = (CwDrag){ CW_DRAG_NONE };
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

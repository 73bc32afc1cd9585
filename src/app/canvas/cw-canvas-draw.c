#include <math.h>

#include "canvas/cw-canvas-private.h"

#define DOT_SPACING (2 * CW_GRID_STEP)
#define WIRE_WIDTH 2
#define WIRE_CLICK_WIDTH 14
#define MIN_BEND 40
#define MAX_BEND 220

static graphene_point_t
anchor (CwCanvas *self, CwEnd end)
{
  CwSocket *socket = cw_node_card_get_socket (cw_canvas_get_card (self, end.node), end.port);

  return cw_socket_get_anchor (socket, GTK_WIDGET (self));
}

/* Starts a path that leaves @output to the right and enters @input from the left. */
static void
trace_wire (CwCanvas *self, cairo_t *cr, graphene_point_t output, graphene_point_t input)
{
  double bend =
      CLAMP (fabsf (input.x - output.x) / 2, MIN_BEND * self->zoom, MAX_BEND * self->zoom);

  cairo_new_path (cr);
  cairo_move_to (cr, output.x, output.y);
  cairo_curve_to (cr, output.x + bend, output.y, input.x - bend, input.y, input.x, input.y);
}

typedef struct
{
  CwEnd output;
  CwEnd input;
} Wire;

static GArray *
list_wires (CwCanvas *self)
{
  GArray *wires = g_array_new (FALSE, FALSE, sizeof (Wire));

  /* The cards have yet to catch up with an edit. */
  if (self->refresh_source != 0)
    return wires;
  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *node = cw_project_get_node (self->project, i);

      for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
        {
          Wire wire = { { cw_project_get_source (self->project, node, port), CW_OUTPUT_PORT },
                        { node, port } };

          if (wire.output.node != NULL)
            g_array_append_val (wires, wire);
        }
    }
  return wires;
}

CwEnd
cw_canvas_find_wire (CwCanvas *self, graphene_point_t point)
{
  g_autoptr (GArray) wires = list_wires (self);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (surface);
  CwEnd found = { NULL };

  cairo_set_line_width (cr, WIRE_CLICK_WIDTH);
  for (guint i = 0; i < wires->len; i++)
    {
      Wire wire = g_array_index (wires, Wire, i);

      trace_wire (self, cr, anchor (self, wire.output), anchor (self, wire.input));
      if (cairo_in_stroke (cr, point.x, point.y))
        found = wire.input;
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return found;
}

/* The theme's colour @name, or for NULL that of text. */
static void
set_color (CwCanvas *self, cairo_t *cr, const char *name, float alpha)
{
  GtkStyleContext *context = gtk_widget_get_style_context (GTK_WIDGET (self));
  GdkRGBA color;

  if (name == NULL || !gtk_style_context_lookup_color (context, name, &color))
    gtk_style_context_get_color (context, &color);
  color.alpha *= alpha;
  gdk_cairo_set_source_rgba (cr, &color);
}

static void
draw_dots (CwCanvas *self, cairo_t *cr)
{
  double spacing = DOT_SPACING * self->zoom;
  double left;
  double top;

  while (spacing < DOT_SPACING * 0.75)
    spacing *= 2;
  left = fmod (self->origin.x, spacing);
  top = fmod (self->origin.y, spacing);
  for (int row = 0; top + row * spacing < self->height; row++)
    for (int column = 0; left + column * spacing < self->width; column++)
      cairo_rectangle (cr, round (left + column * spacing) - 1, round (top + row * spacing) - 1, 2,
                       2);
  set_color (self, cr, NULL, 0.11F);
  cairo_fill (cr);
}

static void
draw_wires (CwCanvas *self, cairo_t *cr)
{
  g_autoptr (GArray) wires = list_wires (self);
  const CwDrag *drag = &self->drag;

  cairo_set_line_width (cr, MAX (1, WIRE_WIDTH * self->zoom));
  for (guint i = 0; i < wires->len; i++)
    {
      Wire wire = g_array_index (wires, Wire, i);
      gboolean selected = wire.output.node == self->selected || wire.input.node == self->selected;

      if (drag->moving && wire.input.node == drag->lifted.node &&
          wire.input.port == drag->lifted.port)
        continue;
      set_color (self, cr, selected ? "accent_color" : NULL, selected ? 1 : 0.5F);
      trace_wire (self, cr, anchor (self, wire.output), anchor (self, wire.input));
      cairo_stroke (cr);
    }
}

static void
draw_dragged_wire (CwCanvas *self, cairo_t *cr)
{
  const CwDrag *drag = &self->drag;
  gboolean snaps = drag->hovered.node != NULL && !drag->refused;
  graphene_point_t fixed = anchor (self, drag->fixed);
  graphene_point_t loose = snaps ? anchor (self, drag->hovered) : drag->pointer;
  gboolean forward = drag->fixed.port == CW_OUTPUT_PORT;
  const double dash = 6;

  set_color (self, cr, drag->refused ? "error_color" : "accent_color", 1);
  cairo_set_line_width (cr, WIRE_WIDTH + 1);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (cr, &dash, snaps ? 0 : 1, 0);
  trace_wire (self, cr, forward ? fixed : loose, forward ? loose : fixed);
  cairo_stroke (cr);
  cairo_arc (cr, loose.x, loose.y, 5, 0, 2 * G_PI);
  cairo_fill (cr);
}

void
cw_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CwCanvas *self = CW_CANVAS (widget);
  graphene_rect_t view = GRAPHENE_RECT_INIT (0, 0, self->width, self->height);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &view);

  draw_dots (self, cr);
  draw_wires (self, cr);
  cairo_destroy (cr);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      graphene_rect_t bounds;

      if (!CW_IS_NODE_CARD (child) || !gtk_widget_compute_bounds (child, widget, &bounds))
        continue;

      /* Its ports and its shadow stand out. */
      graphene_rect_inset (&bounds, -DOT_SPACING, -DOT_SPACING);
      if (graphene_rect_intersection (&bounds, &view, NULL))
        gtk_widget_snapshot_child (widget, child, snapshot);
    }

  if (self->drag.mode == CW_DRAG_WIRE && self->drag.moving)
    {
      cr = gtk_snapshot_append_cairo (snapshot, &view);
      draw_dragged_wire (self, cr);
      cairo_destroy (cr);
    }
}

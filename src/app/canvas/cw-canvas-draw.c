#include <math.h>

#include "canvas/cw-canvas-private.h"

#define DOT_SPACING (2 * CW_GRID_STEP)
#define WIRE_WIDTH 2
#define WIRE_REACH 7

static graphene_point_t
anchor (CwCanvas *self, CwEnd end)
{
  CwSocket *socket = cw_node_card_get_socket (cw_canvas_get_card (self, end.node), end.port);

  return cw_socket_get_anchor (socket, GTK_WIDGET (self));
}

typedef struct
{
  CwWire curve;
  CwNode *source;
  CwEnd input;
} Link;

static GArray *
list_links (CwCanvas *self)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (Link));

  /* The cards have yet to catch up with an edit. */
  if (self->refresh_source != 0)
    return links;
  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *node = cw_project_get_node (self->project, i);

      for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
        {
          Link link = { .source = cw_project_get_source (self->project, node, port),
                        .input = { node, port } };

          if (link.source == NULL)
            continue;
          link.curve = cw_wire_between (anchor (self, (CwEnd){ link.source, CW_OUTPUT_PORT }),
                                        anchor (self, link.input), self->zoom);
          g_array_append_val (links, link);
        }
    }
  return links;
}

CwEnd
cw_canvas_find_wire (CwCanvas *self, graphene_point_t point)
{
  g_autoptr (GArray) links = list_links (self);

  for (guint i = links->len; i-- > 0;)
    if (cw_wire_passes (&g_array_index (links, Link, i).curve, point, WIRE_REACH))
      return g_array_index (links, Link, i).input;
  return (CwEnd){ NULL };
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
draw_links (CwCanvas *self, cairo_t *cr)
{
  g_autoptr (GArray) links = list_links (self);
  const CwDrag *drag = &self->drag;

  cairo_set_line_width (cr, MAX (1, WIRE_WIDTH * self->zoom));
  for (guint i = 0; i < links->len; i++)
    {
      const Link *link = &g_array_index (links, Link, i);

      if (drag->moving && link->input.node == drag->lifted.node &&
          link->input.port == drag->lifted.port)
        continue;
      if (link->source == self->selected || link->input.node == self->selected)
        set_color (self, cr, "accent_color", 1);
      else
        set_color (self, cr, NULL, 0.5F);
      cw_wire_trace (&link->curve, cr);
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
  CwWire wire = drag->fixed.port == CW_OUTPUT_PORT ? cw_wire_between (fixed, loose, self->zoom)
                                                   : cw_wire_between (loose, fixed, self->zoom);
  const double dash = 6;

  set_color (self, cr, drag->refused ? "error_color" : "accent_color", 1);
  cairo_set_line_width (cr, WIRE_WIDTH + 1);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (cr, &dash, snaps ? 0 : 1, 0);
  cw_wire_trace (&wire, cr);
  cairo_stroke (cr);
  cairo_arc (cr, loose.x, loose.y, 5, 0, 2 * G_PI);
  cairo_fill (cr);
}

void
cw_canvas_draw (CwCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  graphene_rect_t view = GRAPHENE_RECT_INIT (0, 0, self->width, self->height);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &view);

  draw_dots (self, cr);
  draw_links (self, cr);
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

#include <math.h>

#include "canvas/cw-canvas-private.h"

#define MIN_ZOOM 0.2
#define MAX_ZOOM 2.0

/* Kept clear round the cards when they are brought into view. */
#define MARGIN 24

/* Far beyond any real layout, and small enough for a float to hold every pixel. */
#define MAX_COORDINATE 1e6

graphene_point_t
cw_canvas_to_project (CwCanvas *self, graphene_point_t point)
{
  return GRAPHENE_POINT_INIT ((point.x - self->origin.x) / self->zoom,
                              (point.y - self->origin.y) / self->zoom);
}

static graphene_rect_t
card_bounds (CwCanvas *self, CwNodeCard *card)
{
  graphene_point_t corner = cw_canvas_get_position (self, cw_node_card_get_node (card));
  int width;
  int height;

  gtk_widget_measure (GTK_WIDGET (card), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  width = MAX (width, CW_CARD_WIDTH);
  gtk_widget_measure (GTK_WIDGET (card), GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL,
                      NULL);
  return GRAPHENE_RECT_INIT (CLAMP (corner.x, -MAX_COORDINATE, MAX_COORDINATE),
                             CLAMP (corner.y, -MAX_COORDINATE, MAX_COORDINATE), width, height);
}

static void
view_changed (CwCanvas *self)
{
  self->fitted = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cw_canvas_pan (CwCanvas *self, double dx, double dy)
{
  self->origin.x += dx;
  self->origin.y += dy;
  view_changed (self);
}

double
cw_canvas_get_zoom (CwCanvas *self)
{
  return self->zoom;
}

void
cw_canvas_zoom_at (CwCanvas *self, double zoom, const graphene_point_t *point)
{
  graphene_point_t pivot =
      point ? *point : GRAPHENE_POINT_INIT (self->width / 2., self->height / 2.);
  graphene_point_t under = cw_canvas_to_project (self, pivot);

  self->zoom = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM);
  self->origin.x = pivot.x - under.x * self->zoom;
  self->origin.y = pivot.y - under.y * self->zoom;
  view_changed (self);
  g_signal_emit_by_name (self, "zoom-changed");
}

void
cw_canvas_zoom_to_fit (CwCanvas *self)
{
  view_changed (self);
  self->fitted = self->wants_fit = TRUE;
}

static gboolean
announce_zoom_cb (gpointer user_data)
{
  CwCanvas *self = user_data;

  self->zoom_source = 0;
  g_signal_emit_by_name (self, "zoom-changed");
  return G_SOURCE_REMOVE;
}

void
cw_canvas_set_toolbar (CwCanvas *self, GtkWidget *toolbar)
{
  self->toolbar = toolbar;
}

/* The toolbar's own margin serves as the cards' too. */
static int
get_clear_height (CwCanvas *self)
{
  int covered = MARGIN / 2;

  if (self->toolbar != NULL)
    gtk_widget_measure (self->toolbar, GTK_ORIENTATION_VERTICAL, -1, NULL, &covered, NULL, NULL);
  return self->height - covered + MARGIN / 2;
}

static void
fit (CwCanvas *self)
{
  g_autoptr (GList) cards = g_hash_table_get_values (self->cards);
  graphene_rect_t all;
  double zoom;

  if (cards == NULL)
    return;
  all = card_bounds (self, cards->data);
  for (GList *link = cards->next; link != NULL; link = link->next)
    {
      graphene_rect_t bounds = card_bounds (self, link->data);

      graphene_rect_union (&all, &bounds, &all);
    }
  zoom = MIN ((self->width - 2 * MARGIN) / all.size.width,
              (get_clear_height (self) - MARGIN) / all.size.height);
  self->zoom = CLAMP (zoom, MIN_ZOOM, 1);
  self->origin.x = self->width / 2. - (all.origin.x + all.size.width / 2) * self->zoom;
  self->origin.y = get_clear_height (self) / 2. - (all.origin.y + all.size.height / 2) * self->zoom;

  /* Its listeners change labels, which must not happen during layout. */
  if (self->zoom_source == 0)
    self->zoom_source = g_idle_add_full (G_PRIORITY_HIGH, announce_zoom_cb, self, NULL);
}

/* How far a span must move to lie within 0 and @room; its start wins where it cannot. */
static double
shift_into (double start, double length, int room)
{
  return MAX (MIN (0, room - MARGIN / 2. - start - length), MARGIN / 2. - start);
}

static void
pan_to_selected (CwCanvas *self)
{
  graphene_rect_t bounds = card_bounds (self, cw_canvas_get_card (self, self->selected));

  graphene_rect_scale (&bounds, self->zoom, self->zoom, &bounds);
  self->origin.x += shift_into (bounds.origin.x + self->origin.x, bounds.size.width, self->width);
  self->origin.y +=
      shift_into (bounds.origin.y + self->origin.y, bounds.size.height, get_clear_height (self));
}

void
cw_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CwCanvas *self = CW_CANVAS (widget);
  gboolean resized = width != self->width || height != self->height;
  GHashTableIter iter;
  gpointer card;

  self->width = width;
  self->height = height;
  if (self->fitted && (resized || self->wants_fit))
    fit (self);
  if (self->wants_reveal && self->selected != NULL)
    pan_to_selected (self);
  self->wants_fit = self->wants_reveal = FALSE;

  g_hash_table_iter_init (&iter, self->cards);
  while (g_hash_table_iter_next (&iter, NULL, &card))
    {
      graphene_rect_t bounds = card_bounds (self, card);

      /* On whole pixels, text stays sharp. */
      graphene_point_t corner = { round (bounds.origin.x * self->zoom + self->origin.x),
                                  round (bounds.origin.y * self->zoom + self->origin.y) };

      gtk_widget_allocate (
          card, (int) bounds.size.width, (int) bounds.size.height, -1,
          gsk_transform_scale (gsk_transform_translate (NULL, &corner), self->zoom, self->zoom));
    }
  if (self->popover != NULL)
    gtk_popover_present (GTK_POPOVER (self->popover));
}

/* Placing cards */

void
cw_canvas_move_node (CwCanvas *self, CwNode *node, double x, double y)
{
  cw_node_set_position (node, CW_GRID_STEP * round (x / CW_GRID_STEP),
                        CW_GRID_STEP * round (y / CW_GRID_STEP));
}

/* After the selected node where that could feed it, or else under the last of its kind. */
static void
put_in_flow (CwCanvas *self, CwNode *node)
{
  double x;
  double y;

  if (self->selected != NULL && cw_node_has_output (self->selected) && cw_node_has_input (node) &&
      cw_node_get_position (self->selected, &x, &y))
    {
      cw_node_set_position (node, x + CW_COLUMN_WIDTH, y);
      return;
    }
  for (guint i = cw_project_get_n_nodes (self->project); i-- > 0;)
    {
      CwNode *other = cw_project_get_node (self->project, i);

      if (G_OBJECT_TYPE (other) == G_OBJECT_TYPE (node) && cw_node_get_position (other, &x, &y))
        {
          cw_node_set_position (node, x, y);
          return;
        }
    }
}

void
cw_canvas_place (CwCanvas *self, CwNode *node, const graphene_point_t *point)
{
  double x;
  double y;

  if (point != NULL)
    {
      graphene_point_t middle = cw_canvas_to_project (self, *point);

      cw_canvas_move_node (self, node, middle.x - CW_CARD_WIDTH / 2.0, middle.y - MARGIN);
      self->fitted = FALSE;
    }
  else if (!cw_node_get_position (node, &x, &y))
    put_in_flow (self, node);
  if (cw_node_get_position (node, &x, &y))
    cw_make_room_for_card (self->project, node);
  cw_lay_out_cards (self->project);
  cw_canvas_reveal (self, node);
}

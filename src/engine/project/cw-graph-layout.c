#include <math.h>

#include "project/cw-graph.h"
#include "project/cw-project-private.h"

typedef struct _Card Card;

struct _Card
{
  CwNode *node;
  GPtrArray *sources; /* in the order of the ports */
  GPtrArray *targets;
  double x;
  double y;
  double height;
  gboolean has_x;
  gboolean has_y;
  gboolean visited;
};

typedef struct
{
  Card *cards;
  guint n_cards;
  double width;
} Layout;

/* One column before the leftmost of its targets that have a place. */
static double
x_before_targets (const Layout *layout, const Card *card)
{
  double x = INFINITY;
  for (guint i = 0; i < card->targets->len; i++)
    {
      const Card *target = card->targets->pdata[i];
      if (target->has_x)
        x = fmin (x, target->x - layout->width);
    }
  return isfinite (x) ? x : 0;
}

/* A card that nothing feeds stays open, to move up to its targets once they are placed. */
static double
find_x (const Layout *layout, Card *card)
{
  if (card->has_x || card->sources->len == 0)
    return card->x;
  card->x = -INFINITY;
  for (guint i = 0; i < card->sources->len; i++)
    card->x = fmax (card->x, find_x (layout, card->sources->pdata[i]) + layout->width);
  card->has_x = TRUE;
  return card->x;
}

/* Puts @card in the first free place at or below @y. */
static void
put (const Layout *layout, Card *card, double y)
{
  for (gboolean moved = TRUE; moved;)
    {
      moved = FALSE;
      for (const Card *other = layout->cards; other < layout->cards + layout->n_cards; other++)
        if (other->has_y && fabs (other->x - card->x) < layout->width &&
            other->y < y + card->height && y < other->y + other->height)
          {
            y = other->y + other->height;
            moved = TRUE;
          }
    }
  card->y = y;
  card->has_y = TRUE;
}

/* Sources come first and in the order of their ports, so that their wires do not cross. */
static void
put_neighbours (const Layout *layout, Card *card)
{
  if (card->visited)
    return;
  card->visited = TRUE;
  GPtrArray *sides[] = { card->sources, card->targets };
  for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
    for (guint i = 0; i < sides[side]->len; i++)
      {
        Card *neighbour = sides[side]->pdata[i];
        if (!neighbour->has_y)
          put (layout, neighbour, card->y);
        put_neighbours (layout, neighbour);
      }
}

static double
bottom_of_all (const Layout *layout)
{
  double bottom = 0;
  for (const Card *card = layout->cards; card < layout->cards + layout->n_cards; card++)
    if (card->has_y)
      bottom = fmax (bottom, card->y + card->height);
  return bottom;
}

static void
place_all (const Layout *layout)
{
  Card *const end = layout->cards + layout->n_cards;
  for (int pass = 0; pass < 2; pass++)
    {
      for (Card *card = layout->cards; card < end; card++)
        if (!card->has_x && card->sources->len == 0)
          card->x = x_before_targets (layout, card);
      for (Card *card = layout->cards; card < end; card++)
        find_x (layout, card);
    }

  for (Card *card = layout->cards; card < end; card++)
    if (card->has_y)
      put_neighbours (layout, card);

  /* What is left has no wire to anything placed: each flow starts a new row from its end. */
  for (Card *card = layout->cards; card < end; card++)
    if (!card->has_y && card->targets->len == 0)
      {
        put (layout, card, bottom_of_all (layout));
        put_neighbours (layout, card);
      }
}

void
cw_project_lay_out (CwProject *self, double width, double height, double port_height)
{
  g_return_if_fail (CW_IS_PROJECT (self));

  guint n = cw_project_get_n_nodes (self);
  g_autofree Card *cards = g_new0 (Card, n);
  g_autoptr (GHashTable) by_node = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n; i++)
    {
      CwNode *node = cw_project_get_node (self, i);
      cards[i] = (Card){ node, g_ptr_array_new (), g_ptr_array_new (),
                         .height = ceil (height + port_height * cw_node_count_tables (node)) };
      cards[i].has_x = cards[i].has_y = cw_node_get_position (node, &cards[i].x, &cards[i].y);
      g_hash_table_insert (by_node, node, &cards[i]);
    }
  for (guint i = 0; i < n; i++)
    for (int port = CW_DATA_PORT; port < cw_node_count_tables (cards[i].node); port++)
      {
        Card *source =
            g_hash_table_lookup (by_node, cw_project_get_source (self, cards[i].node, port));
        if (source == NULL)
          continue;
        g_ptr_array_add (cards[i].sources, source);
        g_ptr_array_add (source->targets, &cards[i]);
      }

  if (n > 0)
    place_all (&(Layout){ cards, n, ceil (width) });
  for (guint i = 0; i < n; i++)
    {
      double x, y;
      if (!cw_node_get_position (cards[i].node, &x, &y))
        cw_node_set_position (cards[i].node, cards[i].x, cards[i].y);
      g_ptr_array_unref (cards[i].sources);
      g_ptr_array_unref (cards[i].targets);
    }
}

void
cw_project_make_room (CwProject *self, CwNode *node, double width, double height,
                      double port_height)
{
  guint n = cw_project_get_n_nodes (self);
  g_autofree Card *cards = g_new0 (Card, n);
  Card *moved = NULL;
  for (guint i = 0; i < n; i++)
    {
      CwNode *other = cw_project_get_node (self, i);
      cards[i].height = ceil (height + port_height * cw_node_count_tables (other));
      cards[i].has_y = cw_node_get_position (other, &cards[i].x, &cards[i].y) && other != node;
      if (other == node)
        moved = &cards[i];
    }
  g_return_if_fail (moved != NULL);
  put (&(Layout){ cards, n, ceil (width) }, moved, moved->y);
  cw_node_set_position (node, moved->x, moved->y);
}

#pragma once

#include "canvas/cw-canvas.h"

/* Positions snap to it. */
#define CW_GRID_STEP 12

typedef enum
{
  CW_DRAG_NONE,
  CW_DRAG_PAN,
  CW_DRAG_MOVE,
  CW_DRAG_WIRE,
} CwDragMode;

/* One end of a wire. */
typedef struct
{
  CwNode *node; /* NULL for none */
  int port;
} CwEnd;

/* The project changes only when a drag ends, and a change to it ends the drag. */
typedef struct
{
  CwDragMode mode;
  gboolean moving;          /* past the threshold */
  graphene_point_t grip;    /* what was pressed, in the project's coordinates */
  graphene_point_t pointer; /* in the widget's */
  CwNode *node;             /* that is being moved */
  CwEnd fixed;              /* the end of the wire that stays */
  CwEnd lifted;             /* the input that the wire was pulled from */
  CwEnd hovered;            /* where the wire would go */
  gboolean refused;
} CwDrag;

struct _CwCanvas
{
  GtkWidget parent_instance;
  CwDocument *document;
  CwProject *project; /* the document's */
  CwNodeStates *states;
  GCancellable *cancellable;
  GSimpleActionGroup *actions;

  GHashTable *cards; /* CwNode → CwNodeCard */
  CwNode *selected;
  guint refresh_source;

  /* A point p of the project is at p × zoom + origin in the widget. */
  double zoom;
  graphene_point_t origin;
  gboolean fitted; /* the user has not panned or zoomed since the last fit */
  gboolean wants_fit;
  gboolean wants_reveal;
  int width;
  int height;
  guint zoom_source;
  GtkWidget *toolbar; /* (nullable) */

  CwDrag drag;
  GtkGesture *click;
  graphene_point_t pointer;
  double pinch_zoom;

  GtkWidget *popover;
  guint cleanup_source;
  graphene_point_t menu_point;
  const graphene_point_t *add_point; /* (nullable): where the node being added goes */
};

/* cw-canvas.c */
void cw_canvas_refresh (CwCanvas *self);

/* Returns: (nullable): the widget of @type at a point */
gpointer cw_canvas_pick (CwCanvas *self, double x, double y, GType type);

/* cw-canvas-view.c */
void cw_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline);
void cw_canvas_pan (CwCanvas *self, double dx, double dy);
void cw_canvas_zoom_at (CwCanvas *self, double zoom, const graphene_point_t *point);
graphene_point_t cw_canvas_to_project (CwCanvas *self, graphene_point_t point);
void cw_canvas_move_node (CwCanvas *self, CwNode *node, double x, double y);

/* cw-canvas-draw.c */
void cw_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* The input at the end of the wire that passes @point. */
CwEnd cw_canvas_find_wire (CwCanvas *self, graphene_point_t point);

/* cw-canvas-drag.c; points are the widget's. */
void cw_canvas_drag_begin (CwCanvas *self, graphene_point_t point, gboolean pan);
void cw_canvas_drag_update (CwCanvas *self, graphene_point_t point);
void cw_canvas_drag_end (CwCanvas *self);
void cw_canvas_drag_cancel (CwCanvas *self);

/* Where the card of @node stands in the project, or is being dragged to. */
graphene_point_t cw_canvas_get_position (CwCanvas *self, CwNode *node);

/* cw-canvas-input.c */
void cw_canvas_init_input (CwCanvas *self);
void cw_canvas_add_bindings (GtkWidgetClass *widget_class);

/* cw-canvas-actions.c */
void cw_canvas_init_actions (CwCanvas *self);
void cw_canvas_update_actions (CwCanvas *self);

/* Makes the wire, adding a port for CW_NEW_PORT, or tells the user why not. */
void cw_canvas_connect (CwCanvas *self, CwNode *source, CwEnd input);

/* cw-canvas-menus.c; a (nullable) @point overrides the usual place. */
void cw_canvas_show_node_menu (CwCanvas *self, CwNode *node, const graphene_point_t *point);
void cw_canvas_show_port_menu (CwCanvas *self, CwEnd end, const graphene_point_t *point);
void cw_canvas_show_add_menu (CwCanvas *self, graphene_point_t point);
void cw_canvas_show_rename (CwCanvas *self, CwNode *node);

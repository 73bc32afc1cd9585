#pragma once

#include "canvas/cw-node-card.h"

/* A project's nodes as cards, with their wires, under one pan and zoom.
 *
 * Signals:
 *  "selection-changed"
 *  "zoom-changed"
 *  "node-activated" (CwNode *node)
 *  "data-chosen" (const char *path, const graphene_point_t *point): the user wants a read node for
 *      that file, at the (nullable) point
 */
#define CW_TYPE_CANVAS (cw_canvas_get_type ())
G_DECLARE_FINAL_TYPE (CwCanvas, cw_canvas, CW, CANVAS, GtkWidget)

CwCanvas *cw_canvas_new (CwDocument *document, CwNodeStates *states);

/* Returns: (transfer none): the group "canvas", for controls that stand outside the widget */
GActionGroup *cw_canvas_get_actions (CwCanvas *self);

/* Returns: (transfer full): an item for each kind of node, which activates @action */
GMenu *cw_canvas_new_add_menu (const char *action);

/* Nodes are (nullable). */
CwNode *cw_canvas_get_selected (CwCanvas *self);
void cw_canvas_select (CwCanvas *self, CwNode *node);
CwNode *cw_canvas_get_node_at (CwCanvas *self, double x, double y);
CwNodeCard *cw_canvas_get_card (CwCanvas *self, CwNode *node);

/* Selects and focuses @node, and pans until it is in view. */
void cw_canvas_reveal (CwCanvas *self, CwNode *node);

/* Gives a new node a place: round the (nullable) @point of the widget, or else a free one. */
void cw_canvas_place (CwCanvas *self, CwNode *node, const graphene_point_t *point);

/* Adds a Replace node that takes the output of @source, and feeds whatever that fed.
 * Returns: (transfer none) (nullable): NULL once the user is told why not */
CwNode *cw_canvas_recode_result (CwCanvas *self, CwNode *source);

/* @toolbar floats over the bottom edge, and lives as long: cards are brought into view above it. */
void cw_canvas_set_toolbar (CwCanvas *self, GtkWidget *toolbar);

double cw_canvas_get_zoom (CwCanvas *self);
void cw_canvas_zoom_to_fit (CwCanvas *self);

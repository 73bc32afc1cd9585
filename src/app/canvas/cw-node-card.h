#pragma once

#include "canvas/cw-node-states.h"
#include "canvas/cw-socket.h"

#define CW_CARD_WIDTH 240

/* From one card of a flow to the next. */
#define CW_COLUMN_WIDTH (CW_CARD_WIDTH + 84)

#define CW_TYPE_NODE_CARD (cw_node_card_get_type ())
G_DECLARE_FINAL_TYPE (CwNodeCard, cw_node_card, CW, NODE_CARD, GtkWidget)

CwNodeCard *cw_node_card_new (CwNode *node);
CwNode *cw_node_card_get_node (CwNodeCard *self);

/* A long @title keeps the part that tells it from the (array zero-terminated=1) @neighbours. */
void cw_node_card_set_title (CwNodeCard *self, const char *title, const char *const *neighbours);

/* Shows the node as it is now. @consumer, (nullable), is a node that it feeds. */
void cw_node_card_refresh (CwNodeCard *self, CwNode *consumer, gboolean reads_folder);
void cw_node_card_set_state (CwNodeCard *self, CwNodeState state, const GError *problem);

/* Returns: (transfer none) (nullable) */
CwSocket *cw_node_card_get_socket (CwNodeCard *self, int port);

/* Returns: (transfer none): the button for the node's menu */
GtkWidget *cw_node_card_get_menu_button (CwNodeCard *self);

/* Gives a place to each node of @project that has none. */
void cw_lay_out_cards (CwProject *project);

/* Moves @node down until it covers no other. */
void cw_make_room_for_card (CwProject *project, CwNode *node);

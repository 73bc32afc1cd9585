#pragma once

#include <gtk/gtk.h>

#include "project/cw-graph.h"

/* Beside CW_DATA_PORT and the table ports' indices. */
#define CW_OUTPUT_PORT (-2)
#define CW_NEW_PORT (-3)

/* A port on a node's card: a dot for its wire and a label, or the + that adds a port. */
#define CW_TYPE_SOCKET (cw_socket_get_type ())
G_DECLARE_FINAL_TYPE (CwSocket, cw_socket, CW, SOCKET, GtkButton)

CwSocket *cw_socket_new (CwNode *node, int port);
int cw_socket_get_port (CwSocket *self);

/* @peer, (nullable), is a node at the other end of a wire. */
void cw_socket_set_peer (CwSocket *self, CwNode *peer);

/* The middle of the dot, in the coordinates of @ancestor. */
graphene_point_t cw_socket_get_anchor (CwSocket *self, GtkWidget *ancestor);

/* Returns: (transfer full) */
char *cw_port_dup_label (CwNode *node, int port);

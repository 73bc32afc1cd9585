#pragma once

#include "document/running/cw-run-controller.h"

typedef enum
{
  CW_NODE_CHECKING,
  CW_NODE_UNFINISHED,
  CW_NODE_WAITING, /* for a node before it that is unfinished or has an error */
  CW_NODE_READY,
  CW_NODE_RUNNING,
  CW_NODE_DONE,
  CW_NODE_ERROR,
} CwNodeState;

/* The state of each node, from checks of the project and from its runs. Emits "changed". */
#define CW_TYPE_NODE_STATES (cw_node_states_get_type ())
G_DECLARE_FINAL_TYPE (CwNodeStates, cw_node_states, CW, NODE_STATES, GObject)

CwNodeStates *cw_node_states_new (CwRunController *controller);

/* The project is checked only while someone looks. */
void cw_node_states_set_active (CwNodeStates *self, gboolean active);

/* The (nullable) @error is one that an up-to-date preview has met. It holds until the next edit. */
void cw_node_states_add_error (CwNodeStates *self, const GError *error);

/* @problem, (transfer none) (nullable), is the node's error, or else its first warning. */
CwNodeState cw_node_states_get (CwNodeStates *self, CwNode *node, const GError **problem);

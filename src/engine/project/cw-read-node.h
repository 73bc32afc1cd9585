#pragma once

#include "io/cw-file-options.h"
#include "project/cw-node.h"
#include "table/cw-schema.h"

#define CW_TYPE_READ_NODE (cw_read_node_get_type ())
G_DECLARE_FINAL_TYPE (CwReadNode, cw_read_node, CW, READ_NODE, CwNode)

const CwReadOptions *cw_read_node_get_options (CwReadNode *self);

/* The entries of "types", by position. */
guint cw_read_node_get_n_types (CwReadNode *self);
const char *cw_read_node_get_type_at (CwReadNode *self, guint index, CwValueType *type);

/* Replaces whichever entry addresses @column of @schema. */
void cw_read_node_set_column_type (CwReadNode *self, const CwSchema *schema, guint column,
                                   CwValueType type);

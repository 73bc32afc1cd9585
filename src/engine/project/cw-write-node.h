#pragma once

#include "io/cw-file-options.h"
#include "project/cw-node.h"

#define CW_TYPE_WRITE_NODE (cw_write_node_get_type ())
G_DECLARE_FINAL_TYPE (CwWriteNode, cw_write_node, CW, WRITE_NODE, CwNode)

const CwWriteOptions *cw_write_node_get_options (CwWriteNode *self);

#pragma once

#include "match/cw-rule-table.h"
#include "project/cw-part.h"

/* A Replace node's table port. */
#define CW_TYPE_PORT (cw_port_get_type ())
G_DECLARE_FINAL_TYPE (CwPort, cw_port, CW, PORT, CwPart)

/* Returns: (nullable): the id of the node that feeds it */
const char *cw_port_get_input (CwPort *self);

/* The entries of "usage", by position. */
guint cw_port_get_n_usages (CwPort *self);
const char *cw_port_get_usage_at (CwPort *self, guint index, CwUsage *usage);

/* These find the entry that addresses @column of @schema. */
CwUsage cw_port_get_column_usage (CwPort *self, const CwSchema *schema, guint column);
void cw_port_set_column_usage (CwPort *self, const CwSchema *schema, guint column, CwUsage usage);

/* Replaces every entry: @usages has one for each column of @schema. */
void cw_port_set_usages (CwPort *self, const CwSchema *schema, const CwUsage *usages);

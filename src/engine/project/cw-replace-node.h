#pragma once

#include "project/cw-field.h"
#include "project/cw-node.h"
#include "project/cw-port.h"

#define CW_TYPE_REPLACE_NODE (cw_replace_node_get_type ())
G_DECLARE_FINAL_TYPE (CwReplaceNode, cw_replace_node, CW, REPLACE_NODE, CwNode)

/* Ports and fields are borrowed, and counted from 0. */
guint cw_replace_node_get_n_ports (CwReplaceNode *self);
CwPort *cw_replace_node_get_port (CwReplaceNode *self, guint index);
CwPort *cw_replace_node_add_port (CwReplaceNode *self);

/* Fields name ports by numbers, which count from 1. These give NULL and 0 for no port of a node. */
CwPort *cw_replace_node_find_port (CwReplaceNode *self, guint number);
guint cw_port_get_number (CwPort *port);

/* Fields that used later ports follow them; those that used this one have no table. */
void cw_replace_node_remove_port (CwReplaceNode *self, guint index);

/* These count only the fields that are not blank. */
guint cw_replace_node_get_n_fields (CwReplaceNode *self);
CwField *cw_replace_node_get_field (CwReplaceNode *self, guint index);

/* Returns: (transfer none) (nullable): the field that addresses @column of the input's @schema, by
 * its name or in its "also" */
CwField *cw_replace_node_find_field (CwReplaceNode *self, const CwSchema *schema, guint column);

/* The same without a schema, among the fields that are not blank. Both arguments are (nullable),
 * and @node may be of any kind. Returns: (transfer none) (nullable) */
CwField *cw_node_find_field (CwNode *node, const char *name);

/* Finds the field or makes a blank one, which is no edit. A field lives as long as its node. */
CwField *cw_replace_node_ensure_field (CwReplaceNode *self, const CwSchema *schema, guint column);

/* The same for the field whose own name is exactly @name. */
CwField *cw_replace_node_ensure_named (CwReplaceNode *self, const char *name);

/* Makes the field blank. */
void cw_replace_node_remove_field (CwReplaceNode *self, CwField *field);

/* Returns: (transfer none) (nullable): the name map that renames the output's columns */
GVariant *cw_replace_node_get_columns (CwReplaceNode *self);

/* Returns: (transfer none) (nullable): the names of the columns to sum, of type "as" */
GVariant *cw_replace_node_get_measures (CwReplaceNode *self);

/* Adds the column @name to the measures, or takes it out. */
void cw_replace_node_set_summed (CwReplaceNode *self, const char *name, gboolean summed);

#pragma once

#include "project/cw-part.h"

/* "id" never changes: to rename a node, set its "title". Wire it with cw-graph.h. */
#define CW_TYPE_NODE (cw_node_get_type ())
G_DECLARE_DERIVABLE_TYPE (CwNode, cw_node, CW, NODE, CwPart)

struct _CwNodeClass
{
  CwPartClass parent_class;

  /*< private >*/
  const char *kind;
  const char *title; /* untranslated, in the context "node" */
  gboolean has_input;
  gboolean has_output;
  gssize path_offset; /* in the instance; 0 where it has no path */
  int (*count_tables) (CwNode *self);
  void (*copy_children) (CwNode *self, CwNode *from);
};

/* Returns: the node's "type" in the project file */
const char *cw_node_get_kind (CwNode *self);

/* Whether it has a data port, can feed other nodes, and can have table ports. */
gboolean cw_node_has_input (CwNode *self);
gboolean cw_node_has_output (CwNode *self);
gboolean cw_node_takes_tables (CwNode *self);

/* Table ports are numbered from 0 up to this, exclusive. */
int cw_node_count_tables (CwNode *self);

/* Whether it has the key "path". */
gboolean cw_node_takes_path (CwNode *self);

/* The "path" as the project spells it: of any node, of one that reads, and of one that writes.
 * Returns: (transfer none) (nullable) */
const char *cw_node_get_path (CwNode *self);
const char *cw_node_get_read_path (CwNode *self);
const char *cw_node_get_written_path (CwNode *self);

const char *cw_node_get_id (CwNode *self);

/* Returns: (nullable): the id of the node that feeds the data port */
const char *cw_node_get_input (CwNode *self);

/* Returns: (transfer full): the title, or else the table's or file's name, or else the kind of node
 */
char *cw_node_dup_display_name (CwNode *self);

/* Returns FALSE, and 0 for both, where the node has no position yet. */
gboolean cw_node_get_position (CwNode *self, double *x, double *y);
void cw_node_set_position (CwNode *self, double x, double y);

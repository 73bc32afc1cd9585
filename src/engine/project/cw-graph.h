#pragma once

#include "project/cw-project.h"

/* In place of a table port's index: a Replace or write node's data port. */
#define CW_DATA_PORT (-1)

/* Adds an unwired node of @type with an id of its own. @path, for a read or write node, is
 * (nullable) and absolute.
 * Returns: (transfer none) (nullable): NULL at the limit of nodes */
CwNode *cw_project_add_node (CwProject *self, GType type, const char *path, GError **error);

/* Adds a copy of @node, in its place, fed as it is and with a title of its own.
 * A write node's copy has no path.
 * Returns: (transfer none) (nullable) */
CwNode *cw_project_duplicate_node (CwProject *self, CwNode *node, GError **error);

/* Cuts the node's wires too. */
void cw_project_remove_node (CwProject *self, CwNode *node);

/* Returns: (transfer none) (nullable): the node that feeds @port of @node */
CwNode *cw_project_get_source (CwProject *self, CwNode *node, int port);

/* Returns: (transfer none) (nullable): the read node that the rows of the (nullable) @node come
 * from */
CwNode *cw_project_find_origin (CwProject *self, CwNode *node);

/* Returns: (transfer full) (nullable): the absolute path of the file or folder that @node reads or
 * writes; NULL for a server or a standard stream */
char *cw_node_dup_file (CwNode *node);

/* For showing a write node that has a "name". @self is (nullable).
 * Returns: (transfer full): that name, with {name} filled in where the input is a single file */
char *cw_project_dup_output_name (CwProject *self, CwNode *node);

/* Whether @source has an output, @target has ports, and the wire would close no cycle. */
gboolean cw_project_can_connect (CwProject *self, CwNode *source, CwNode *target);

/* Wires @source to @port of @target in place of any wire there; a NULL @source cuts the wire.
 * Returns FALSE, and changes nothing, where cw_project_can_connect() does. */
gboolean cw_project_connect (CwProject *self, CwNode *source, CwNode *target, int port);

/* Gives each node that has no position one, left to right and clear of the others. A card is
 * @width by @height, gaps included, and @port_height taller for each table port. This is an edit:
 * lay out an opened project before its history is made. */
void cw_project_lay_out (CwProject *self, double width, double height, double port_height);

/* Moves @node down from where it is until its card, sized as above, is clear of all others. */
void cw_project_make_room (CwProject *self, CwNode *node, double width, double height,
                           double port_height);

/* Adds read → Replace → write round the data file at the absolute @path. The output is beside
 * the data and is no file that exists: {name}-recoded, or one file for all of a folder. The nodes
 * have no position. Returns: (transfer none) (nullable) */
CwReplaceNode *cw_project_add_flow (CwProject *self, const char *path, GError **error);

/* Makes a write node that has a file write {name}-recoded in that file's folder, numbered where
 * that exists. */
void cw_project_name_output_after_input (CwProject *self, CwNode *node);

/* Adds a read node, with no position, for the file at the absolute @path and wires it to the first
 * table port of @node that has no wire, or else to a new one.
 * Returns: (transfer none) (nullable) */
CwPort *cw_project_add_table (CwProject *self, CwReplaceNode *node, const char *path,
                              GError **error);

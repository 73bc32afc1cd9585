#pragma once

#include "project/cw-read-node.h"
#include "project/cw-replace-node.h"
#include "project/cw-write-node.h"

/* The graph of nodes. Its "changed" signal follows every edit of anything in it,
 * undo included. "path" is a read-only property. */
#define CW_TYPE_PROJECT (cw_project_get_type ())
G_DECLARE_FINAL_TYPE (CwProject, cw_project, CW, PROJECT, CwPart)

/* Has messages name controls in place of keys. Call it before any thread starts. */
void cw_project_use_labels (void);

CwProject *cw_project_new (void);
CwProject *cw_project_load (const char *path, GError **error);

/* The text of the project file, for drafts. @path is the (nullable) file that the project belongs
 * to, which its nodes' paths are relative to; it is not touched. A @length of -1 reads to the NUL.
 */
CwProject *cw_project_from_json (const char *json, gssize length, const char *path, GError **error);
char *cw_project_to_json (CwProject *self, GError **error);

/* Saving under another path rewrites the nodes' paths to point at the same files. */
gboolean cw_project_save (CwProject *self, const char *path, GError **error);

/* A snapshot for a worker thread. Cheap: rule tables are shared. */
CwProject *cw_project_copy (CwProject *self);

/* Returns: (nullable): the project file's absolute path */
const char *cw_project_get_path (CwProject *self);

/* Both make @path the project's file, and write nothing. The first leaves the nodes' paths as they
 * are spelt, the second rewrites them to point at the same files. Neither is an edit to undo. */
void cw_project_set_path (CwProject *self, const char *path);
void cw_project_rebase (CwProject *self, const char *path);

/* Grows with every change that can alter a result: all but those of a position or a title. */
guint64 cw_project_get_revision (CwProject *self);

/* Returns: (transfer full): a node's @path made absolute; "-" and addresses stay as they are */
char *cw_project_resolve_path (CwProject *self, const char *path);

/* Returns: (transfer full): how a node should store the file at the absolute @path */
char *cw_project_relative_path (CwProject *self, const char *path);

/* Points the read or write node @id at @path, which is relative to the working directory. */
gboolean cw_project_set_node_path (CwProject *self, const char *id, const char *path,
                                   GError **error);

/* Nodes are borrowed. */
guint cw_project_get_n_nodes (CwProject *self);
CwNode *cw_project_get_node (CwProject *self, guint index);

/* Returns: (transfer none) (nullable): NULL too for a NULL @id */
CwNode *cw_project_find_node (CwProject *self, const char *id);

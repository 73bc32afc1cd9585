#pragma once

#include "project/cw-part-private.h"
#include "project/cw-project.h"

#define CW_PROJECT_FORMAT 1

/* Positions stay this close to the origin. */
#define CW_MAX_COORDINATE 1e6

/* Returns: G_TYPE_INVALID where @name is not a node's "type" */
GType cw_node_type_from_name (const char *name);
const char *cw_node_type_get_name (GType type);

/* Gives the class of a node that has a data port its "input". */
void cw_node_class_install_input (gpointer node_class);

/* Returns: (transfer full) */
CwNode *cw_node_copy (CwNode *self, const char *id);

/* Returns: (nullable): the id of the node that feeds @port */
const char *cw_node_get_port_input (CwNode *self, int port);

/* For a node that is in no project yet. */
void cw_replace_node_append_field (CwReplaceNode *self, CwField *field);

void cw_project_append_node (CwProject *self, CwNode *node);

/* How the history follows a project. */
typedef struct
{
  void (*edited) (const CwEdit *edit, gpointer data);

  /* The nodes' paths were rewritten, as no edit; they were relative to @old_folder. */
  void (*rebased) (const char *old_folder, gpointer data);
} CwProjectObserver;

void cw_project_set_observer (CwProject *self, const CwProjectObserver *observer, gpointer data);

/* Returns: (transfer full) (nullable): how the project now spells what was @path in @old_folder */
char *cw_project_rebase_path (CwProject *self, const char *old_folder, const char *path);
void cw_project_rebase_node (CwProject *self, const char *old_folder, CwNode *node);

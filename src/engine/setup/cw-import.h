#pragma once

#include "setup/cw-setup.h"

/* Turns a file into nodes. It is tried out on a copy of the project, so that the project itself
 * changes in one step. */

typedef enum
{
  CW_IMPORT_FLOW,  /* read → Replace → write */
  CW_IMPORT_NODE,  /* a read node alone */
  CW_IMPORT_TABLE, /* a read node on a port, with usages proposed */
} CwImportRole;

#define CW_TYPE_IMPORT (cw_import_get_type ())
G_DECLARE_FINAL_TYPE (CwImport, cw_import, CW, IMPORT, GObject)

/* Tables go to the Replace node @target, or else, for NULL, to that of the first flow. */
CwImport *cw_import_new (CwProject *project, const char *path, CwNode *target);
CwProject *cw_import_get_project (CwImport *self);
const char *cw_import_get_path (CwImport *self);

/* Add flows first. @sheet, (nullable), may be a database's table. */
void cw_import_add (CwImport *self, const char *sheet, CwImportRole role);

/* Reads the file, and sets the nodes up in @copy, a copy of the project. Blocks. */
gboolean cw_import_try (CwImport *self, CwProject *copy, GCancellable *cancellable, GError **error);

/* Then adds them to the project itself. They have no position. */
gboolean cw_import_apply (CwImport *self, GError **error);

/* The rest is for afterwards. */

/* Returns: (transfer none): the first read node or, for a flow that can be read, its Replace node
 */
CwNode *cw_import_get_start (CwImport *self);

/* Returns: (transfer full) (element-type GError) */
GPtrArray *cw_import_steal_notes (CwImport *self);

/* Returns: (transfer none) (element-type CwNode): those left for cw_ask_about_records() */
GPtrArray *cw_import_get_slow_nodes (CwImport *self);

/* The number, from 1, of the port of the table that is on offer, or else of the first table; 0
 * where there is none. */
guint cw_import_get_port (CwImport *self);

/* Returns: (nullable): the name of a field that could use that table, and has no method yet */
const char *cw_import_get_offer (CwImport *self);
void cw_import_accept_offer (CwImport *self);

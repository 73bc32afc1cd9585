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

struct _CwImport
{
  GObject parent_instance;
  CwProject *project;
  char *path;

  /* What cw_import_apply() leaves. */
  CwNode *start;    /* the first read node or, for a flow that can be read, its Replace node */
  GPtrArray *notes; /* (element-type GError): for the caller to take */
  GPtrArray *slow;  /* (element-type CwNode): those left for cw_ask_about_records() */
  const char
      *offer;   /* (nullable): a field that could use one of the tables, and has no method yet */
  CwPort *port; /* (nullable): of that table, or else of the first */

  /*< private >*/
  CwProject *trial;
  char *target;
  GArray *items;
  gconstpointer offered;
};

/* Tables go to the Replace node @target, or else, for NULL, to that of the first flow. */
CwImport *cw_import_new (CwProject *project, const char *path, CwNode *target);

/* Add flows first. @sheet, (nullable), may be a database's table. */
void cw_import_add (CwImport *self, const char *sheet, CwImportRole role);

/* Reads the file, and sets the nodes up in @copy, a copy of the project. Blocks. */
gboolean cw_import_try (CwImport *self, CwProject *copy, GCancellable *cancellable, GError **error);

/* Then adds them to the project itself. They have no position. */
gboolean cw_import_apply (CwImport *self, GError **error);

/* Moves the offer to the first table whose field has no method yet, if there is one. */
void cw_import_choose_offer (CwImport *self);

/* Returns: the number of the added table that seems to be for @column, or else of the first; 0 if
 * no table was added */
guint cw_import_choose_table (CwImport *self, const char *column);

/* Returns: (transfer full) (nullable): a note whose one fix makes the field on offer use its table;
 * NULL once the field has a method, or the table is gone */
GError *cw_import_dup_offer (CwImport *self);

/* Makes that fix. */
void cw_import_accept_offer (CwImport *self);

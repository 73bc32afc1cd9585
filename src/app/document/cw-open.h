#pragma once

#include "document/cw-document.h"

G_BEGIN_DECLS

/* Turning files into projects and nodes. Files are read in workers, and a document changes in one
 * step of its history when they are through. A callback that finds G_IO_ERROR_CANCELLED has nothing
 * more to do. */

/* Loads a project, or builds read → Replace → write round a data file. */
void cw_open_file_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);
void cw_open_example_async (const char *id, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);

/* @start, (transfer none), is the node whose editor should open: the Replace node of a new project,
 * or its read node where the file cannot be read as it is; NULL for a saved project.
 * Returns: (transfer full) */
CwProject *cw_open_finish (GAsyncResult *result, CwNode **start, GError **error);

void cw_open_project_async (const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);
CwProject *cw_open_project_finish (GAsyncResult *result, GError **error);

/* Adds a read node, with types suggested. */
void cw_add_data_async (CwDocument *document, const char *path, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer none): a node that has no position yet */
CwNode *cw_add_data_finish (GAsyncResult *result, GError **error);

/* The other way to finish: adds read → Replace → write.
 * Returns: (transfer none): the node whose editor should open, as for cw_open_finish() */
CwNode *cw_add_flow_finish (GAsyncResult *result, GError **error);

/* What a table that has just been added seems to be for. */
typedef struct _CwTableOffer CwTableOffer;

/* Wires a read node to a port of @node, with usage types proposed. */
void cw_add_table_async (CwDocument *document, CwReplaceNode *node, const char *path,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);

/* Returns: (transfer full) */
CwTableOffer *cw_add_table_finish (GAsyncResult *result, GError **error);

/* The port's number, from 1; 0 once it has been removed. */
guint cw_table_offer_get_number (const CwTableOffer *offer);

/* Returns: (nullable): the name of the field that could use the table and has no method yet */
const char *cw_table_offer_get_field (const CwTableOffer *offer);
void cw_table_offer_accept (const CwTableOffer *offer);
void cw_table_offer_free (CwTableOffer *offer);

G_END_DECLS

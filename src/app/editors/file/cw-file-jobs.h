#pragma once

#include "document/cw-document.h"

G_BEGIN_DECLS

/* What the file editors find out in a worker. */

/* What there is to choose from. Each is (nullable). */
typedef struct
{
  GStrv tables; /* or sheets */
  GStrv schemas;
} CwContents;

/* @path is absolute or an address, and @schema (nullable). */
void cw_list_contents_async (const char *path, const char *schema, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer none) (nullable): NULL when cancelled */
const CwContents *cw_list_contents_finish (GAsyncResult *result);

void cw_sample_encodings_async (const char *path, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full) (nullable) (element-type CwEncodingSample): NULL when cancelled */
GArray *cw_sample_encodings_finish (GAsyncResult *result);

/* The "header" of @node has just been turned. Makes its types, and the usages and fields that name
 * its columns, follow by position, in the same undo step. */
void cw_follow_header (CwDocument *document, CwReadNode *node);

G_END_DECLS

#pragma once

#include "document/opening/cw-remark.h"
#include "run/cw-preview.h"

G_BEGIN_DECLS

/* Setting up a read node from what its file shows. */

/* The first rows of @node: fewer, the wider they are. This and the calls that set up block, and
 * should be given a copy of the project. They fail only when cancelled. */
CwPreview *cw_sample_node (CwProject *project, CwCache *cache, CwNode *node,
                           GCancellable *cancellable, GError **error);

/* Sets which files of a folder are read, and which lines are no records. A footer shows only at the
 * end, so it returns FALSE, and leaves the lines alone, for a file that is slow to read. */
gboolean cw_set_up_records (CwNode *node, GPtrArray *remarks, GCancellable *cancellable);

/* For such a file, once it is on screen: sets nothing, and asks about all that it finds.
 * Returns: (transfer full) (nullable) (element-type CwRemark): NULL when cancelled */
void cw_question_records_async (CwNode *node, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *cw_question_records_finish (GAsyncResult *result);

/* Sets the notation, and the types of the columns that are still text. Names those columns with
 * @tell, or where the notation is not the plain one.
 * Returns: (transfer full): the sample that it judged by */
CwPreview *cw_set_up_types (CwProject *project, CwNode *node, gboolean tell, GPtrArray *remarks,
                            GCancellable *cancellable, GError **error);

/* After the user has answered a doubt about the read node @node: types the columns that can be.
 * Cancel it on any edit of the project.
 * Returns: (transfer full) (nullable) (element-type CwRemark): NULL when cancelled */
void cw_retype_async (CwNode *node, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data);
GPtrArray *cw_retype_finish (GAsyncResult *result);

/* Carries a set-up over from a copy: all keys but the path and those that every node has. */
void cw_copy_settings (CwPart *to, CwPart *from);

G_END_DECLS

#pragma once

#include "plan/cw-plan.h"

G_BEGIN_DECLS

/* Runs a Replace node's steps on rows in memory. A cell that fails is left as it is, and the first
 * of each field is added to @problems. Each step's outcome is added to (nullable) @fields.
 * Returns: (transfer full): the rows as recoded, before the node renames or leaves out columns */
CwTable *cw_stream_recode_table (const CwStream *stream, const CwTable *input, GPtrArray *fields,
                                 GPtrArray *problems, GCancellable *cancellable);

/* Returns: (transfer full): those rows, or a read node's, as they leave the node */
CwTable *cw_stream_pass_on (const CwStream *stream, CwTable *recoded);

void cw_field_preview_free (CwFieldPreview *field);

G_END_DECLS

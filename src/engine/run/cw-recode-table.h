#pragma once

#include "plan/cw-plan.h"
#include "run/cw-preview.h"

G_BEGIN_DECLS

/* Runs a Replace node's steps on rows in memory. A cell that fails is left as it is, and the first
 * of each field is added to @problems. Each step's outcome is added to (nullable) @fields.
 * Returns: (transfer full) */
CwTable *cw_stream_recode_table (const CwStream *stream, const CwTable *input, GPtrArray *fields,
                                 GPtrArray *problems, GCancellable *cancellable);

void cw_field_preview_free (CwFieldPreview *field);

G_END_DECLS

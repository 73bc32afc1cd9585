#pragma once

#include "io/cw-lineage.h"
#include "plan/cw-plan.h"

/* Returns: (transfer full) (nullable): NULL where @slot holds a column of the source */
CwLineage *cw_stream_trace_lineage (const CwStream *stream, guint slot);

/* The column of the source that the values in @slot are or were recoded from, or -1. */
int cw_stream_trace_column (const CwStream *stream, guint slot);

/* Whether a field that made the values in @slot has a new_type. */
gboolean cw_stream_declares_type (const CwStream *stream, guint slot);

/* Whether such a field has pad_zeros, and no later one a new_type. */
gboolean cw_stream_pads (const CwStream *stream, guint slot);

/* Whether @slot has the parts of a measure. */
gboolean cw_stream_divides (const CwStream *stream, guint slot);

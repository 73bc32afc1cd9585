#pragma once

#include "plan/cw-plan.h"

gboolean cw_field_splits (const CwFieldOptions *options);

/* Gives the recoded @row once for each of its shares, with the measures divided. @columns are those
 * that the step reads. Any number of threads at once. */
gboolean cw_split_row (const CwStep *step, const CwText *const *columns, guint row,
                       CwStepWork *work, CwArena *arena, GError **error);

/* Whether the settings of a @step that splits go together. */
gboolean cw_split_check (const CwStep *step, GError **error);

/* Where a step of @stream splits, puts its parts in place of the measures' columns. */
gboolean cw_stream_divide_measures (CwStream *stream, GError **error);

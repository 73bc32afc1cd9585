#pragma once

#include "plan/cw-plan.h"

/* Under several: split, gives a record once for each of its shares, with the measures divided. */
extern const CwRowMapper cw_split_mapper;

/* Whether the settings of a @step that splits go together. */
gboolean cw_split_check (const CwStep *step, GError **error);

/* Where a step of @stream splits, puts its parts in place of the measures' columns. */
gboolean cw_stream_divide_measures (CwStream *stream, GError **error);

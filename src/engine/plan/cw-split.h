#pragma once

#include "plan/cw-plan.h"

/* Under several: split, gives a record once for each of its shares, with the measures divided. */
extern const CwRowMapper cw_split_mapper;

/* Whether the settings of a @step that splits go together. */
gboolean cw_split_check (const CwStep *step, GError **error);

/* Where a step of @stream splits, puts its parts in place of the measures' columns. */
gboolean cw_stream_divide_measures (CwStream *stream, GError **error);

/* Warns of each measure of an earlier node that a split in @stream repeats and does not divide. */
void cw_plan_warn_of_repeated_amounts (CwPlan *plan, const CwStream *stream);

#pragma once

#include "plan/cw-plan.h"

/* Refuses a @stream in which a column that one node sums is repeated whole by another's split, and
 * notes a split by equal shares. */
void cw_plan_check_splits (CwPlan *plan, CwStream *stream);

#pragma once

#include "run/values/cw-value-list.h"
#include "run/workbench/cw-baseline.h"

/* Whether the list's entry @value is unmatched, and was not in the run of the (nullable) @baseline.
 * An entry for many records is new where one of them is. */
gboolean cw_value_list_is_new (const CwValueList *list, guint value, const CwBaseline *baseline);

#pragma once

#include "run/values/cw-value-list.h"
#include "suggest/cw-value-groups.h"

/* Whether the field makes names of its own, by manual rules or by a table that such rules were
 * moved to, and does not take codes from a reference table. */
gboolean cw_value_list_suits_groups (const CwValueList *list, const CwFieldOptions *options);

/* The same of a field that is planned but not yet counted. */
gboolean cw_step_suits_groups (const CwFieldCounts *counts, const CwStep *step);

/* Groups the unmatched values. The members are values of @list, and the new values of the field's
 * manual rules and shared table are earlier groups. No value is offered to a name that the user
 * has called not the same. Fails only when cancelled. */
CwValueGroups *cw_value_list_find_groups (const CwValueList *list, CwMonitor *monitor,
                                          GError **error);

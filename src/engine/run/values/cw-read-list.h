#pragma once

#include "run/values/cw-value-list.h"

/* Whether the rules of @step are to run. Where they do not, every value is listed as unmatched. */
typedef gboolean (*CwRecodesFunc) (const CwFieldCounts *counts, const CwStep *step);

/* For a command: counts and lists up to two million values, and opens each file once. @recodes is
 * (nullable) (scope call). What reading has to say is added to @warnings. @project is a copy, in
 * which the field is isolated. */
CwValueList *cw_value_list_read (CwProject *project, const char *node, const char *field,
                                 CwRecodesFunc recodes, GPtrArray *warnings, CwMonitor *monitor,
                                 GError **error);

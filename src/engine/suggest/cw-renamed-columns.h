#pragma once

#include "table/cw-table.h"

/* Says where the columns of @before are in @after: under the same name or, failing that, in a new
 * column with a like name or like values. Both are first rows, and either may have none. It looks
 * at a bounded number of cells; call it in a worker all the same.
 * Returns: (transfer full) (array): for each column of @before its place in @after, or -1, as
 *   cw_project_follow_columns() takes them */
int *cw_find_renamed_columns (const CwTable *before, const CwTable *after);

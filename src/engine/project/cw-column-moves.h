#pragma once

#include "project/cw-project.h"

/* The columns of the read node @source were @before, and are now @after. Makes all that names them
 * follow: its types, the usages of the ports that it feeds, and the fields downstream with their
 * dates and keys. A column that has gone keeps its settings under its old name.
 * @moves: (nullable) (array): for each column of @before its place in @after, or -1; NULL where
 *   columns keep their places */
void cw_project_follow_columns (CwProject *self, CwNode *source, const CwSchema *before,
                                const CwSchema *after, const int *moves);

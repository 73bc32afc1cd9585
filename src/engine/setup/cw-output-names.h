#pragma once

#include "project/cw-project.h"

/* When a file calls its column @before by the name @after, whatever reads the result still expects
 * the old names. These calls keep them, through a Replace node's "columns". Make them while the
 * fields and the usages still have the old name. */

/* The name of that column of the data itself. */
void cw_keep_column_name (CwReplaceNode *node, const char *before, const char *after);

/* The names of the columns that its field adds. */
void cw_keep_added_names (CwReplaceNode *node, const char *before, const char *after);

/* All names that come from that column of the read node @source, as data or as a table.
 * cw_project_follow_columns() must come next. */
void cw_project_keep_output_names (CwProject *project, CwNode *source, const char *before,
                                   const char *after);

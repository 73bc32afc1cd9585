#pragma once

#include "project/cw-project.h"
#include "setup/standard/cw-standard-table.h"

/* Gives fields a standard table, as a file of the project's own. */

/* As a result: the name in the table's other language, or else in English. */
#define CW_STANDARD_TRANSLATED_NAME "name_*"

/* Writes the table as a CSV file in @folder, under a name that is free. A file there that holds the
 * very same is used instead. The last column, "result", repeats the column called @result: a column
 * has one usage, and that one is still to be searched. Blocks.
 * @path: (out) (transfer full)
 * Returns: (transfer full) (nullable): the file's columns */
CwSchema *cw_standard_table_save (const CwStandardOptions *options, const char *result,
                                  CwProject *project, const char *folder, char **path,
                                  GError **error);

/* Wires that file to @node, unless it is wired already, and sets up its port and the @fields. */
gboolean cw_standard_table_use (const CwStandardOptions *options, const CwSchema *columns,
                                const char *path, CwReplaceNode *node, GPtrArray *fields,
                                GError **error);

#pragma once

#include "project/cw-project.h"
#include "table/cw-table.h"

/* A copy as CSV, for a table that cannot be edited where it is. */

/* Writes @table to @path, which must be none of the project's files. */
gboolean cw_table_copy_write (CwProject *project, const CwTable *table, const char *path,
                              GError **error);

/* Feeds the table @port of @node, from 0, from that copy, with the types and notation of @schema.
 * A read node that fed nothing else makes way. Returns: (transfer none) (nullable): the new node */
CwNode *cw_table_copy_connect (CwProject *project, CwNode *node, int port, const CwSchema *schema,
                               const char *path, GError **error);

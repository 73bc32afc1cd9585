#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

G_BEGIN_DECLS

/* Proposes a usage for each column of @table in @usages, from the columns' names and from what the
 * first rows have in common with the (nullable) @data.
 * Returns: the column of @data that the table seems to be for, or -1 */
int cw_suggest_usages (const CwTable *table, const CwTable *data, CwUsage *usages);

/* The match that a table with these usages asks for: range or value. */
CwMatch cw_suggest_match (const CwUsage *usages, guint n_columns);

G_END_DECLS

#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* Telling that a replacement table is one of conditions. */

/* Changes @usages into those of a table of conditions for the field with the (nullable) @options.
 * Returns: whether any column is then tested */
gboolean cw_suggest_condition_usages (const CwTable *table, const CwSchema *data,
                                      const CwFieldOptions *options, CwUsage *usages);

/* Returns: a cell of the tested columns that is written as a test and is no value of @data; or no
 * text, if there are too few such cells for @table to be meant as conditions */
CwText cw_suggest_find_test (const CwTable *table, const CwTable *data, const CwUsage *usages);

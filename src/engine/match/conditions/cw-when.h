#pragma once

#include "match/cw-rule-table.h"

/* The "when" cell of a manual rule holds all of its tests, each after the name of the column that
 * it tests: "service: Azure*; cost: >100". A backslash guards a semicolon, a backslash, or a colon
 * in a name. A column may be named twice, and a test may be empty. */

/* Returns: (transfer full): column, test, column, test and so on */
GStrv cw_when_split (CwText cell);
void cw_when_append (GString *cell, const char *column, CwText test);

/* Manual rules as a sheet with a column for each test.
 * Returns: (transfer full): a row for each of @rules. The columns are in the order of their first
 * use, and the label of each names the data's column that it tests. */
CwTable *cw_manual_rules_get_tests (const CwTable *rules);

#pragma once

#include "match/cw-rule-table.h"

/* Help with writing the tests of conditions. */

/* Returns: (transfer full): what a manual rule's @test asks of a column of @type, in words */
char *cw_test_describe (CwText test, CwValueType type);

/* Appends the test that holds for @cell alone, as a manual rule spells it. */
void cw_test_append_value (GString *test, CwText cell, CwValueType type,
                           const CwNotation *notation);

/* Returns: where the last alternative of @test starts, past any "<>" */
gsize cw_test_find_last_alternative (const char *test);

/* Adds a rule without a new value that holds for the @n_rows @rows of @data, by their cells in
 * @columns (element-type guint), which its tests call by @names. It goes no later than @place,
 * which is set to its row, and before any rules without tests that would come just ahead of it.
 * Returns: (transfer full) */
CwTable *cw_manual_rules_add_for_records (const CwTable *rules, const CwTable *data,
                                          const guint *rows, guint n_rows, const GArray *columns,
                                          const GPtrArray *names, guint *place);

/* Whether @cell has a comparison, a range, a wildcard or alternatives. */
gboolean cw_test_has_marks (CwText cell);

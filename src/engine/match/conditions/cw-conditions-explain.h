#pragma once

#include "match/cw-probe.h"

/* Returns: (transfer full): the tests of @row, as in: service “Azure*”, cost “>100”. It is empty
 * for a row that has none. */
char *cw_conditions_show_tests (const CwRuleTable *rules, guint row);

/* Says why the rows before @end do not hold for a record: all of them where they are few, or else
 * those that came closest. @cells, with slack, are the record's for each of the table's keys.
 * Returns: (transfer full) (nullable) */
char *cw_conditions_explain_misses (const CwRules *rules, guint end, const CwText *cells,
                                    guint32 day);

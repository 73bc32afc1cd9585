#pragma once

#include "project/rules/cw-rule-edits.h"

/* A spread is a table of manual rules with a further column for each test, as a sheet shows them.
 * Those columns are numbered as if they were usages, from CW_FIRST_TEST on, so that the edits of
 * cw-rule-edits.h work on them too. The label of each names the data's column that it tests.
 * Every table returned is (transfer full). */
#define CW_FIRST_TEST (CW_USAGE_REPLACE + 1)

/* The tests of an @earlier spread, which is (nullable), keep their places even where now empty. */
CwTable *cw_spread_new (const CwTable *rules, const CwTable *earlier);

/* The rules that @spread shows. */
CwTable *cw_spread_gather (const CwTable *spread);

/* The number after that of the last test. */
static inline CwUsage
cw_spread_get_end (const CwTable *spread)
{
  return CW_USAGE_VALUE + spread->schema->n_columns;
}

static inline const char *
cw_spread_get_tested (const CwTable *spread, CwUsage test)
{
  return spread->schema->columns[CW_MANUAL_COLUMN (test)].label;
}

/* Makes @test one of the data's @column. The end adds a test, and NULL for @column removes one. */
CwTable *cw_spread_with_tested (const CwTable *spread, CwUsage test, const char *column);

/* As cw_manual_rules_paste(). Several columns of cells fill those in @order (element-type CwUsage)
 * from the left, except that the last of too few is the new value. */
CwTable *cw_spread_paste (const CwTable *spread, const char *text, const GArray *order,
                          CwUsage cursor, guint *row, guint *n_rows, GError **error);

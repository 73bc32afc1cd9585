#pragma once

#include "project/cw-field.h"
#include "project/rules/cw-rule-edits.h"

/* A spread is a table of manual rules with a further column for each test, as a sheet shows them.
 * Those columns are numbered as if they were usages, from CW_FIRST_TEST on, so that the edits of
 * cw-rule-edits.h work on them too. The label of each names the data's column that it tests.
 * Every table returned is (transfer full). */
#define CW_FIRST_TEST (CW_USAGE_REPLACE + 1)

/* Of the rules of @field. The columns that its key "tested" lists come first, also where empty.
 * Without any, it starts with a test of the data's column @own, which is (nullable). */
CwTable *cw_spread_new (CwField *field, const char *own);

/* Gives @field the rules that @spread shows, unless they are too many, and its tested columns. */
gboolean cw_spread_store (const CwTable *spread, CwField *field, GError **error);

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

/* The column of @data that @test reads in a field with those @keys, or -1. */
int cw_spread_find_data_column (const CwTable *spread, CwUsage test, GVariant *keys,
                                const CwSchema *data);

/* Returns: (transfer full): the name by which a test of @field reads the data's @column. Where the
 * field's keys pair that name with another column, they get a pair for a new one. */
char *cw_field_name_test (CwField *field, const char *column);

/* Makes @test one of the data's @column. The end adds a test, and NULL for @column removes one. */
CwTable *cw_spread_with_tested (const CwTable *spread, CwUsage test, const char *column);

/* Any @table as a spread, with its column order[i] for the test i and no rules; and back. */
CwTable *cw_spread_new_for_table (const CwTable *table, const guint *order);
CwTable *cw_spread_gather_table (const CwTable *spread, CwSchema *schema, const guint *order);

/* As cw_manual_rules_paste(). Several columns of cells fill those in @order (element-type CwUsage)
 * from the left, except that the last of too few is the new value, if they have that. */
CwTable *cw_spread_paste (const CwTable *spread, const char *text, const GArray *order,
                          CwUsage cursor, guint *row, guint *n_rows, GError **error);

#pragma once

#include "table/cw-table.h"

typedef enum
{
  CW_USAGE_NONE,
  CW_USAGE_VALUE,
  CW_USAGE_REGEX,
  CW_USAGE_LOW,
  CW_USAGE_HIGH,
  CW_USAGE_WILDCARD,
  CW_USAGE_WHEN,
  CW_USAGE_VALID_FROM,
  CW_USAGE_VALID_UNTIL,
  CW_USAGE_SAME_AS,
  CW_USAGE_SHARE,
  CW_USAGE_REPLACE,
  CW_USAGE_INFO,
  CW_USAGE_KEY,
  CW_USAGE_FIELD,
} CwUsage;

#define CW_N_USAGES (CW_USAGE_FIELD + 1)
#define CW_USAGE_BIT(usage) (1U << (usage))

/* A field's manual rules are a CwTable with one column for each usage from value to replace,
 * named by its key. All tests of a rule are in its one "when" cell: see conditions/cw-when.h. */
#define CW_MANUAL_N_COLUMNS 11
#define CW_MANUAL_COLUMN(usage) ((guint) (usage) -CW_USAGE_VALUE)

/* Returns: (transfer none) */
CwSchema *cw_manual_schema (void);

static inline gboolean
cw_column_has_text (const CwColumn *column)
{
  return (column->ends[column->n_rows] & ~CW_COLUMN_QUOTED) > 0;
}

#define CW_MAX_TESTS 64

/* A column that must equal one of the data's or, in conditions, that tests one. */
typedef struct
{
  guint column;
  char *name; /* of the data's column */
  CwValueType type;
  const char *type_key; /* (nullable): for text that nobody has declared, the key that would */
} CwKeyColumn;

/* A row of a codebook that is for the field at hand. */
typedef struct
{
  guint32 row : 31;
  guint32 starred : 1; /* it names the field by a wildcard */
} CwOwnRow;

/* A table and what its columns mean to one field. Row n of the table is rule n. Set up by one
 * owner, then shared and never changed. */
typedef struct
{
  CwTable *table;
  CwUsage *usages; /* one for each column */
  gboolean manual;
  gboolean corrections;
  guint n_keys;
  CwKeyColumn *keys; /* at first each is text, and has the name of its own column */
  CwTable *whole;    /* as its port has it: the same, but that a codebook has all fields' rows */
  GArray *own_rows; /* (nullable) (element-type CwOwnRow): in a codebook, where each row is there */
} CwRuleTable;

CwRuleTable *cw_rule_table_new (CwTable *table, const CwUsage *usages);
CwRuleTable *cw_rule_table_new_manual (CwTable *rules);
CwRuleTable *cw_rule_table_ref (CwRuleTable *rules);
void cw_rule_table_unref (CwRuleTable *rules);

/* For the match "conditions": makes the columns of tests keys too, so that each is paired with one
 * of the data's. Manual rules get a column for each test, after those of the whole table. */
void cw_rule_table_use_tests (CwRuleTable *rules);

/* Leaves the table with just its own_rows, if it has any, so that a field costs nothing for those
 * of other fields. */
void cw_rule_table_narrow (CwRuleTable *rules);

/* The number that @row has in the whole table. */
static inline guint
cw_rule_table_get_whole_row (const CwRuleTable *rules, guint row)
{
  return rules->own_rows != NULL ? g_array_index (rules->own_rows, CwOwnRow, row).row : row;
}

/* The other way round; -1 for a row of another field. */
int cw_rule_table_find_row (const CwRuleTable *rules, guint whole_row);

/* The first column of @usage, or -1. */
int cw_rule_table_find_usage (const CwRuleTable *rules, CwUsage usage);

/* Says in the place of @problem that it lies in this table: in @row, or with -1 in none. */
void cw_rule_table_locate (const CwRuleTable *rules, int row, GError *problem);

/* Returns: (transfer full): "Rule 3" or "Row 12 of customers.csv", by its line in the file */
char *cw_rule_table_name_row (const CwRuleTable *rules, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRuleTable, cw_rule_table_unref)

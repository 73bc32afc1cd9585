#pragma once

#include "table/cw-table.h"

G_BEGIN_DECLS

typedef enum
{
  CW_USAGE_NONE,
  CW_USAGE_VALUE,
  CW_USAGE_REGEX,
  CW_USAGE_LOW,
  CW_USAGE_HIGH,
  CW_USAGE_WILDCARD,
  CW_USAGE_VALID_FROM,
  CW_USAGE_VALID_UNTIL,
  CW_USAGE_SAME_AS,
  CW_USAGE_REPLACE,
  CW_USAGE_INFO,
  CW_USAGE_KEY,
  CW_USAGE_FIELD,
} CwUsage;

#define CW_N_USAGES (CW_USAGE_FIELD + 1)
#define CW_USAGE_BIT(usage) (1U << (usage))

/* A field's manual rules are a CwTable with one column for each usage from value to replace,
 * named by its key. */
#define CW_MANUAL_N_COLUMNS 9
#define CW_MANUAL_COLUMN(usage) ((guint) (usage) -CW_USAGE_VALUE)

/* Returns: (transfer none) */
CwSchema *cw_manual_schema (void);

/* A table and what its columns mean. Row n of the table is rule n. Immutable and shared. */
typedef struct
{
  CwTable *table;
  CwUsage *usages; /* one for each column */
  gboolean manual;
} CwRuleTable;

CwRuleTable *cw_rule_table_new (CwTable *table, const CwUsage *usages);
CwRuleTable *cw_rule_table_new_manual (CwTable *rules);
CwRuleTable *cw_rule_table_ref (CwRuleTable *rules);
void cw_rule_table_unref (CwRuleTable *rules);

/* Returns: (transfer full): "Rule 3" or "Row 12 of customers.csv", by its line in the file */
char *cw_rule_table_name_row (const CwRuleTable *rules, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRuleTable, cw_rule_table_unref)

G_END_DECLS

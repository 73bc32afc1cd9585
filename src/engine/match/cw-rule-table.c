#include "config.h"

#include "match/cw-rule-table.h"

#include <glib/gi18n-lib.h>

static gpointer
make_manual_schema (gpointer unused)
{
  static const char *const keys[CW_MANUAL_N_COLUMNS] = { "value",       "regex",    "low",
                                                         "high",        "wildcard", "valid_from",
                                                         "valid_until", "same_as",  "replace" };
  CwSchema *schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    cw_schema_add (schema, keys[i], NULL, CW_VALUE_TEXT);
  return schema;
}

CwSchema *
cw_manual_schema (void)
{
  static GOnce once = G_ONCE_INIT;
  return g_once (&once, make_manual_schema, NULL);
}

CwRuleTable *
cw_rule_table_new (CwTable *table, const CwUsage *usages)
{
  CwRuleTable *rules = g_atomic_rc_box_new0 (CwRuleTable);
  rules->table = cw_table_ref (table);
  rules->usages = g_memdup2 (usages, table->schema->n_columns * sizeof *usages);
  return rules;
}

CwRuleTable *
cw_rule_table_new_manual (CwTable *rules)
{
  CwUsage usages[CW_MANUAL_N_COLUMNS];
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    usages[CW_MANUAL_COLUMN (usage)] = usage;
  CwRuleTable *manual = cw_rule_table_new (rules, usages);
  manual->manual = TRUE;
  return manual;
}

CwRuleTable *
cw_rule_table_ref (CwRuleTable *rules)
{
  return g_atomic_rc_box_acquire (rules);
}

static void
rule_table_clear (gpointer data)
{
  CwRuleTable *rules = data;
  cw_table_unref (rules->table);
  g_free (rules->usages);
}

void
cw_rule_table_unref (CwRuleTable *rules)
{
  g_atomic_rc_box_release_full (rules, rule_table_clear);
}

char *
cw_rule_table_name_row (const CwRuleTable *rules, guint row)
{
  if (rules->manual)
    return g_strdup_printf (_ ("Rule %u"), row + 1);
  return g_strdup_printf (_ ("Row %u of %s"), cw_table_get_line (rules->table, row),
                          rules->table->schema->origin);
}

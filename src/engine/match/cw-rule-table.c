#include "config.h"

#include "match/cw-rule-table.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "match/conditions/cw-when.h"

static gpointer
make_manual_schema (gpointer unused)
{
  static const char *const keys[CW_MANUAL_N_COLUMNS] = { "value",      "regex",       "low",
                                                         "high",       "wildcard",    "when",
                                                         "valid_from", "valid_until", "same_as",
                                                         "share",      "replace" };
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

static void
add_key (CwRuleTable *rules, guint column, const char *name)
{
  rules->keys = g_renew (CwKeyColumn, rules->keys, rules->n_keys + 1);
  rules->keys[rules->n_keys++] = (CwKeyColumn){ column, g_strdup (name), CW_VALUE_TEXT };
}

CwRuleTable *
cw_rule_table_new (CwTable *table, const CwUsage *usages)
{
  CwRuleTable *rules = g_atomic_rc_box_new0 (CwRuleTable);
  rules->table = cw_table_ref (table);
  rules->whole = cw_table_ref (table);
  rules->usages = g_memdup2 (usages, table->schema->n_columns * sizeof *usages);
  for (guint column = 0; column < table->schema->n_columns; column++)
    if (usages[column] == CW_USAGE_KEY)
      add_key (rules, column, table->schema->columns[column].name);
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

static void
spread_manual_tests (CwRuleTable *rules)
{
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (rules->whole);
  g_autoptr (CwSchema) schema = cw_schema_copy (cw_manual_schema ());
  guint n = CW_MANUAL_N_COLUMNS + tests->schema->n_columns;
  g_autofree CwColumn **columns = g_new (CwColumn *, n);
  rules->usages = g_renew (CwUsage, rules->usages, n);
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = cw_column_ref (rules->whole->columns[i]);
  for (guint i = 0; i < tests->schema->n_columns; i++)
    {
      cw_schema_add (schema, tests->schema->columns[i].label, NULL, CW_VALUE_TEXT);
      columns[CW_MANUAL_N_COLUMNS + i] = cw_column_ref (tests->columns[i]);
      rules->usages[CW_MANUAL_N_COLUMNS + i] = CW_USAGE_WHEN;
      rules->usages[CW_MANUAL_COLUMN (CW_USAGE_WHEN)] = CW_USAGE_NONE;
      add_key (rules, CW_MANUAL_N_COLUMNS + i, tests->schema->columns[i].label);
    }
  cw_table_unref (rules->table);
  rules->table = cw_table_new (schema, columns, NULL);
}

void
cw_rule_table_use_tests (CwRuleTable *rules)
{
  if (rules->manual)
    spread_manual_tests (rules);
  for (guint column = 0; !rules->manual && column < rules->table->schema->n_columns; column++)
    if (rules->usages[column] == CW_USAGE_WHEN)
      add_key (rules, column, rules->table->schema->columns[column].name);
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
  cw_table_unref (rules->whole);
  g_free (rules->usages);
  for (guint k = 0; k < rules->n_keys; k++)
    g_free (rules->keys[k].name);
  g_free (rules->keys);
  g_clear_pointer (&rules->own_rows, g_array_unref);
}

void
cw_rule_table_unref (CwRuleTable *rules)
{
  g_atomic_rc_box_release_full (rules, rule_table_clear);
}

int
cw_rule_table_find_usage (const CwRuleTable *rules, CwUsage usage)
{
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    if (rules->usages[i] == usage)
      return i;
  return -1;
}

static int
compare_row (gconstpointer row, gconstpointer own)
{
  return *(const int *) row - (int) ((const CwOwnRow *) own)->row;
}

int
cw_rule_table_find_row (const CwRuleTable *rules, guint whole_row)
{
  if (rules->own_rows == NULL)
    return whole_row;
  const CwOwnRow *all = (const CwOwnRow *) rules->own_rows->data;
  const CwOwnRow *own = rules->own_rows->len > 0 ? bsearch (&whole_row, all, rules->own_rows->len,
                                                            sizeof *all, compare_row)
                                                 : NULL;
  return own != NULL ? own - all : -1;
}

void
cw_rule_table_narrow (CwRuleTable *rules)
{
  if (rules->own_rows == NULL)
    return;
  guint n = rules->own_rows->len;
  g_autofree guint *rows = g_new (guint, n);
  for (guint row = 0; row < n; row++)
    rows[row] = cw_rule_table_get_whole_row (rules, row);

  cw_table_unref (rules->table);
  rules->table = cw_table_select_rows (rules->whole, rows, n);
  if (rules->whole->lines != NULL)
    rules->table->lines = cw_row_places_select (rules->whole->lines, rows, n);
}

void
cw_rule_table_locate (const CwRuleTable *rules, int row, GError *problem)
{
  CwPlace *place = cw_error_get_place (problem);
  if (place == NULL)
    return;
  place->rule = row >= 0 ? cw_rule_table_get_whole_row (rules, row) + 1 : place->rule;
  place->manual = rules->manual && place->rule > 0;
  place->corrections = rules->corrections;
}

char *
cw_rule_table_name_row (const CwRuleTable *rules, guint row)
{
  if (rules->manual)
    return g_strdup_printf (_ ("Rule %u"), row + 1);

  /* The schema's origin adds the sheet to a file's name, but in a folder names no file. */
  const char *file = cw_table_get_origin (rules->table, row), *whole = rules->table->schema->origin;
  return g_strdup_printf (_ ("Row %u of %s"), cw_table_get_line (rules->table, row),
                          g_str_has_prefix (whole, file) ? whole : file);
}

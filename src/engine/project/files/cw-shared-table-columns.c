/* Which column of a shared table each part of a rule goes to. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "match/conditions/cw-when.h"
#include "project/files/cw-shared-table-private.h"
#include "project/files/cw-table-kind.h"

static const char *
name_part (guint part)
{
  return part == DATE ? "date" : part == NOTE ? "note" : cw_manual_schema ()->columns[part].name;
}

static gboolean
names_part (const char *name)
{
  g_autoptr (CwSchema) parts = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint part = 0; part < N_PARTS; part++)
    cw_schema_add (parts, name_part (part), NULL, CW_VALUE_TEXT);
  return cw_schema_find (parts, name) >= 0;
}

CwTable *
cw_shared_table_get_tests (const CwTable *rules)
{
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (rules);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; i < tests->schema->n_columns; i++)
    {
      const char *name = tests->schema->columns[i].label;
      g_autofree char *header = g_strconcat (name, names_part (name) ? CW_TEST_SUFFIX : "", NULL);
      cw_schema_add (schema, header, NULL, CW_VALUE_TEXT);
      cw_column_ref (tests->columns[i]);
    }
  return cw_table_new (schema, tests->columns, NULL);
}

static gboolean
is_needed (const CwAddition *addition, guint part)
{
  gboolean is_new = addition->table == NULL;
  if (part == WHEN || (part == SAME_AS && addition->sharing->is_own_table))
    return FALSE;
  if (part >= DATE)
    return part == DATE || is_new || *addition->note != '\0';

  /* A new file of corrections is ready for both kinds of result. */
  guint n_empty = 0;
  for (guint row = 0; row < addition->rules->n_rows; row++)
    n_empty += cw_table_get (addition->rules, row, part == REPLACE ? SAME_AS : part).len == 0;
  return part == REPLACE ? n_empty > 0 || is_new : n_empty < addition->rules->n_rows;
}

static int
add_column (CwAddition *addition, const char *label)
{
  cw_schema_add (addition->schema, label, NULL, CW_VALUE_TEXT);
  return (int) addition->schema->n_columns - 1;
}

/* By the usage that the project gives it, or else by its name. */
static int
find_column (const CwAddition *addition, const CwSchema *schema, guint part)
{
  const CwRuleTable *known = addition->sharing->known;
  if (known == NULL || part >= DATE || part == WHEN)
    return cw_schema_find (schema, name_part (part));
  int column = cw_rule_table_find_usage (known, CW_USAGE_VALUE + part);
  if (column >= 0)
    return cw_schema_find (schema, known->table->schema->columns[column].name);
  column = cw_schema_find (known->table->schema, name_part (part));
  return column < 0 || known->usages[column] == CW_USAGE_NONE
             ? cw_schema_find (schema, name_part (part))
             : -1;
}

CwUsage
cw_addition_get_usage (const CwAddition *addition, guint column)
{
  const CwRuleTable *known = addition->sharing->known;
  int own = known != NULL
                ? cw_schema_find (known->table->schema, addition->schema->columns[column].name)
                : -1;
  return own >= 0 ? known->usages[own] : CW_USAGE_NONE;
}

static gboolean
has_usage (const CwAddition *addition, CwUsage usage)
{
  const CwRuleTable *known = addition->sharing->known;
  return known != NULL && cw_rule_table_find_usage (known, usage) >= 0;
}

static gboolean
check_conditions (const CwAddition *addition, GError **error)
{
  if (has_usage (addition, CW_USAGE_KEY) || has_usage (addition, CW_USAGE_FIELD))
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("The rows of %s are for certain keys or fields, so conditions cannot be moved there. Edit the table and add them, or keep them as manual rules."),
        addition->name);

  /* Beside another delimiter, the point in a test's number might be read otherwise. */
  return addition->table == NULL ||
         (cw_table_get_kind (addition->table->schema, CW_MATCH_CONDITIONS) == CW_TABLE_SHARED &&
          addition->delimiter == ',') ||
         cw_fail (
             error, CW_ERROR_FILE, NULL,
             _ ("%s is not a shared table of conditions, separated by commas. Choose a new file, or one that conditions were moved to before."),
             addition->name);
}

/* A table that was not made for rules gets no further columns. */
gboolean
cw_addition_place_columns (CwAddition *addition, GError **error)
{
  const CwTable *table = addition->table;
  g_clear_pointer (&addition->schema, cw_schema_unref);
  addition->schema =
      table != NULL ? cw_schema_copy (table->schema) : cw_schema_new ("", CW_NOTATION_PLAIN);
  if (cw_addition_has_conditions (addition) && !check_conditions (addition, error))
    return FALSE;

  gboolean may_grow = table == NULL || cw_addition_has_conditions (addition);
  for (guint part = 0; part < WHEN; part++)
    may_grow |= cw_schema_find (addition->schema, name_part (part)) >= 0;
  for (guint i = 0; i < addition->tests->schema->n_columns; i++)
    {
      const CwColumnInfo *test = &addition->tests->schema->columns[i];
      int column = table != NULL ? cw_schema_find (table->schema, test->name) : -1;
      addition->columns[N_PARTS + i] = column >= 0 ? column : add_column (addition, test->label);
    }
  for (guint part = 0; part < N_PARTS; part++)
    {
      int column = table != NULL ? find_column (addition, table->schema, part) : -1;
      gboolean lacks = column < 0 && is_needed (addition, part);
      if (lacks && !may_grow && part < DATE)
        return cw_fail (
            error, CW_ERROR_FILE, NULL,
            _ ("%s has no column “%s”. Choose a new file, or one that rules were moved to before."),
            addition->name, name_part (part));
      addition->columns[part] =
          lacks && may_grow ? add_column (addition, name_part (part)) : column;
    }
  return TRUE;
}

CwUsage *
cw_addition_list_usages (const CwAddition *addition)
{
  CwUsage *usages = g_new0 (CwUsage, addition->schema->n_columns);
  for (guint i = 0; cw_addition_has_conditions (addition) && i < addition->schema->n_columns; i++)
    if (!names_part (addition->schema->columns[i].name))
      usages[i] = CW_USAGE_WHEN;
  for (guint part = 0; part < DATE; part++)
    if (addition->columns[part] >= 0)
      usages[addition->columns[part]] = CW_USAGE_VALUE + part;
  return usages;
}

#include "config.h"

#include "project/rules/cw-rule-import.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "project/rules/cw-rule-edits.h"
#include "suggest/cw-usage-advice.h"
#include "suggest/cw-value-rule.h"
#include "table/cw-text-key.h"
#include "table/cw-value.h"

gboolean
cw_field_store_rules (CwField *field, CwTable *rules, GError **error)
{
  if (rules->n_rows > CW_MAX_MANUAL_RULES)
    return cw_fail (
        error, CW_ERROR_LIMIT, "rules",
        _ ("A field can have no more than %'u manual rules. Put them in a file, and add it as a replacement table."),
        CW_MAX_MANUAL_RULES);
  cw_field_set_rules (field, rules);
  return TRUE;
}

gboolean
cw_field_import_rules (CwField *field, CwTable *rules, gboolean append, GError **error)
{
  if (append)
    {
      const CwTable *own = cw_field_get_rules (field);
      g_autoptr (CwTable) longer = cw_table_splice (own, own->n_rows, 0, rules);
      return cw_field_store_rules (field, longer, error);
    }
  /* Ranges in a field that matches values would not even be shown. */
  g_object_set (field, "match",
                cw_manual_rules_suggest_match (rules, cw_field_get_options (field)->match), NULL);
  return cw_field_store_rules (field, rules, error);
}

void
cw_manual_rules_suggest_usages (const CwTable *table, const CwTable *data, CwUsage *usages)
{
  cw_suggest_usages (table, data, usages);
  /* Manual rules have no info, key or field columns. */
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (usages[i] > CW_USAGE_REPLACE)
      usages[i] = CW_USAGE_NONE;
}

/* Whether the rule at @row seeks a value that none in @seen does; that value is then seen. */
static gboolean
add_if_new (const CwFieldOptions *options, CwValueType type, GHashTable *seen, const CwTable *rules,
            guint row)
{
  CwText sought = cw_manual_rules_get_cell (rules, row, CW_USAGE_VALUE);
  g_autofree char *spelled = cw_spell_for_rule (sought, type, &CW_NOTATION_PLAIN);
  GString *key = g_string_new (NULL);
  cw_sameness_append_key (cw_sameness (options->case_sensitive, options->trim), key,
                          cw_text (spelled));
  return g_hash_table_add (seen, g_string_free (key, FALSE));
}

CwTable *
cw_field_make_rules_for_values (CwField *field, const CwTable *values, CwValueType type,
                                const CwNotation *notation)
{
  const CwTable *rules = cw_field_get_rules (field);
  const CwFieldOptions *options = cw_field_get_options (field);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint row = 0; row < rules->n_rows; row++)
    add_if_new (options, type, seen, rules, row);

  CwColumn *columns[CW_MANUAL_N_COLUMNS];
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = cw_column_new ();
  for (guint row = 0; row < values->n_rows; row++)
    {
      CwText cell = cw_table_get (values, row, 0);
      if (cw_text_is_null (cell, options->trim) || !cw_value_can_have_rule (cell, options))
        continue;
      g_autoptr (CwTable) rule = cw_rule_for_value (cell, NULL, type, notation);
      if (add_if_new (options, type, seen, rule, 0))
        for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
          cw_column_append (columns[i], cw_table_get (rule, 0, i), FALSE);
    }
  return cw_table_new (cw_manual_schema (), columns, NULL);
}

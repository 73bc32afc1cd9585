#include "config.h"

#include "suggest/cw-value-rule.h"

#include "match/conditions/cw-when.h"
#include "match/cw-match-kind.h"
#include "suggest/cw-test-advice.h"
#include "table/cw-text-key.h"
#include "table/cw-value.h"

static char *
spell_number (CwValue value)
{
  CwValue size = value < 0 ? -value : value;
  GString *out = g_string_new (NULL);

  g_string_printf (out, ".%018" G_GUINT64_FORMAT, (guint64) (size % CW_VALUE_ONE));
  while (out->str[out->len - 1] == '0')
    g_string_truncate (out, out->len - 1);
  if (out->len == 1)
    g_string_truncate (out, 0);

  CwValue whole = size / CW_VALUE_ONE;
  do
    g_string_prepend_c (out, '0' + (int) (whole % 10));
  while ((whole /= 10) > 0);
  if (value < 0)
    g_string_prepend_c (out, '-');
  return g_string_free (out, FALSE);
}

static char *
spell (CwValue value, CwValueType type)
{
  GDate date = { 0 };

  if (type != CW_VALUE_DATE)
    return spell_number (value);
  g_date_set_julian (&date, (guint32) value);
  return g_strdup_printf ("%04d-%02d-%02d", g_date_get_year (&date), g_date_get_month (&date),
                          g_date_get_day (&date));
}

static gboolean
parse (CwText cell, CwValueType type, const CwNotation *notation, CwValue *value,
       CwSpelling *spelling)
{
  return (cw_value_type_is_number (type) || type == CW_VALUE_DATE) &&
         cw_value_parse_spelled (cell, type, notation, value, spelling);
}

char *
cw_spell_for_rule (CwText cell, CwValueType type, const CwNotation *notation)
{
  CwValue value;
  CwSpelling spelling;
  return parse (cell, type, notation, &value, &spelling) && !spelling.amount ? spell (value, type)
                                                                             : cw_text_dup (cell);
}

gboolean
cw_value_can_have_rule (CwText cell, const CwFieldOptions *options)
{
  return options->match == CW_MATCH_VALUE || !cw_text_is_null (cell, TRUE);
}

/* A rule's new number is read in the project's notation; any other new value is written as typed.
 */
static char *
spell_as_new_value (CwText cell, CwValueType type, const CwNotation *notation)
{
  gboolean plain = notation->decimal == '.' && notation->thousands == 0;
  return cw_spell_for_rule (cell, plain || type == CW_VALUE_DATE ? CW_VALUE_TEXT : type, notation);
}

CwTable *
cw_rule_for_value (CwText cell, const char *new_value, CwValueType type, const CwNotation *notation)
{
  g_autofree char *value = cw_spell_for_rule (cell, type, notation);
  g_autofree char *own = spell_as_new_value (cell, type, notation);
  const char *row[CW_MANUAL_N_COLUMNS] = { NULL };

  row[CW_MANUAL_COLUMN (CW_USAGE_VALUE)] = value;
  row[CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] = new_value != NULL ? new_value : own;
  return cw_table_new_from_strings (cw_manual_schema (), row, 1);
}

/* The one value that a rule seeks in cells that the field does not read; else no text. */
static CwText
find_stranded_value (const CwTable *rules, guint row, CwMatch match, CwValueType type)
{
  CwText value = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_VALUE));
  CwText low = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_LOW));
  CwText high = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_HIGH));
  CwText wildcard = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_WILDCARD));
  gboolean has_bounds = low.len > 0 || high.len > 0;

  if (value.len > 0 || has_bounds == (wildcard.len > 0) ||
      cw_match_has_usage (match, type, has_bounds ? CW_USAGE_LOW : CW_USAGE_WILDCARD))
    return cw_text ("");
  if (has_bounds)
    return cw_text_equal (low, high) ? low : cw_text ("");
  return memchr (wildcard.data, '*', wildcard.len) == NULL ? wildcard : cw_text ("");
}

/* A rule for one value becomes a test of the field's own column, and the other way round. */
static void
carry_test_over (CwText *cells, const CwFieldOptions *options, GString *scratch)
{
  CwText *value = &cells[CW_MANUAL_COLUMN (CW_USAGE_VALUE)];
  CwText *when = &cells[CW_MANUAL_COLUMN (CW_USAGE_WHEN)];
  gboolean tests = options->match == CW_MATCH_CONDITIONS;
  if (tests ? value->len == 0 || when->len > 0 : when->len == 0 || value->len > 0)
    return;

  g_auto (GStrv) pairs = cw_when_split (*when);
  g_autoptr (GString) test = g_string_new (NULL);
  cw_test_append_value (test, tests ? *value : cw_text (pairs[1]), CW_VALUE_TEXT,
                        &CW_NOTATION_PLAIN);
  if (tests)
    cw_when_append (g_string_truncate (scratch, 0), options->name, cw_text (test->str));
  else if (pairs[2] == NULL && g_str_equal (pairs[0], options->name) &&
           g_str_equal (pairs[1], test->str))
    g_string_assign (scratch, test->str);
  else
    return;
  *value = cw_text (tests ? NULL : scratch->str);
  *when = cw_text (tests ? scratch->str : NULL);
}

CwTable *
cw_manual_rules_carry_over (const CwTable *rules, const CwFieldOptions *options, CwValueType type)
{
  CwColumn *columns[CW_MANUAL_N_COLUMNS];
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = cw_column_new ();

  g_autoptr (GString) scratch = g_string_new (NULL);
  for (guint row = 0; row < rules->n_rows; row++)
    {
      CwText value = find_stranded_value (rules, row, options->match, type);
      CwText cells[CW_MANUAL_N_COLUMNS];
      for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
        {
          guint i = CW_MANUAL_COLUMN (usage);
          CwText cell = cw_table_get (rules, row, i);
          if (value.len > 0 && usage <= CW_USAGE_WILDCARD && usage != CW_USAGE_REGEX)
            cell = usage == CW_USAGE_VALUE ? value : cw_text (NULL);
          cells[i] = cell;
        }
      carry_test_over (cells, options, scratch);
      for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
        cw_column_append (columns[i], cells[i], FALSE);
    }
  return cw_table_new (cw_manual_schema (), columns, NULL);
}

#include "config.h"

#include "suggest/cw-value-rule.h"

#include "match/cw-match-kind.h"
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
cw_value_can_have_rule (CwText cell, const CwFieldOptions *options, CwValueType type,
                        const CwNotation *notation)
{
  CwValue value;
  CwSpelling spelling;

  if (options->match == CW_MATCH_VALUE)
    return TRUE;
  if (cw_text_is_null (cell, TRUE))
    return FALSE;
  return type == CW_VALUE_TEXT || parse (cell, type, notation, &value, &spelling);
}

/* The next day, the next integer, or one more in the number's last decimal place. */
static CwValue
next_after (CwValue value, CwValueType type)
{
  CwValue step = type == CW_VALUE_DATE   ? 1
                 : type == CW_VALUE_REAL ? CW_VALUE_ONE / 100
                                         : CW_VALUE_ONE;
  while (value % step != 0)
    step /= 10;
  return value + step;
}

/* A rule's new number is read in the project's notation; any other new value is written as typed.
 */
static char *
spell_as_new_value (CwText cell, CwValueType type, const CwNotation *notation)
{
  gboolean plain = notation->decimal == '.' && notation->thousands == 0;
  return cw_spell_for_rule (cell, plain || type == CW_VALUE_DATE ? CW_VALUE_TEXT : type, notation);
}

static char *
spell_bound (CwValue value, CwValueType type, gboolean percent)
{
  g_autofree char *text = spell (value, type);
  return g_strconcat (text, percent ? "%" : "", NULL);
}

/* Fills in the cells of @row that seek just @cell. */
static void
seek_value (char **row, CwText cell, const CwFieldOptions *options, CwValueType type,
            const CwNotation *notation)
{
  char **low = &row[CW_MANUAL_COLUMN (CW_USAGE_LOW)],
       **high = &row[CW_MANUAL_COLUMN (CW_USAGE_HIGH)];
  CwValue value;
  CwSpelling spelling;

  if (cw_match_has_usage (options->match, type, CW_USAGE_VALUE))
    row[CW_MANUAL_COLUMN (CW_USAGE_VALUE)] = cw_spell_for_rule (cell, type, notation);
  else if (parse (cell, type, notation, &value, &spelling))
    {
      /* A percentage is only compared with rules that have one. */
      value *= spelling.percent ? 100 : 1;
      *low = spell_bound (value, type, spelling.percent);
      *high = spell_bound (options->exclude_high ? next_after (value, type) : value, type,
                           spelling.percent);
    }
  else if (type == CW_VALUE_TEXT && memchr (cell.data, '*', cell.len) == NULL)
    /* Bounds would also hold everything that starts with the text. */
    row[CW_MANUAL_COLUMN (CW_USAGE_WILDCARD)] = cw_text_dup (cell);
  else
    {
      *low = cw_text_dup (cell);
      *high = cw_text_dup (cell);
    }
}

static void
free_cells (char **row)
{
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    g_free (row[i]);
}

CwTable *
cw_rule_for_value (CwText cell, const char *new_value, const CwFieldOptions *options,
                   CwValueType type, const CwNotation *notation)
{
  char *row[CW_MANUAL_N_COLUMNS] = { NULL };

  seek_value (row, cell, options, type, notation);
  row[CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] =
      new_value != NULL ? g_strdup (new_value) : spell_as_new_value (cell, type, notation);

  CwTable *rule = cw_table_new_from_strings (cw_manual_schema (), (const char *const *) row, 1);
  free_cells (row);
  return rule;
}

/* The one value that a rule seeks in cells that the field does not read; else no text. */
static CwText
find_stranded_value (const CwTable *rules, guint row, const CwFieldOptions *options,
                     CwValueType type)
{
  CwText value = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_VALUE));
  CwText low = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_LOW));
  CwText high = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_HIGH));
  CwText wildcard = cw_table_get (rules, row, CW_MANUAL_COLUMN (CW_USAGE_WILDCARD));
  gboolean has_bounds = low.len > 0 || high.len > 0;
  gboolean takes_values = cw_match_has_usage (options->match, type, CW_USAGE_VALUE);

  if ((value.len > 0) + has_bounds + (wildcard.len > 0) != 1)
    return cw_text ("");
  if (value.len > 0 && !takes_values)
    return value;
  if (has_bounds && takes_values && cw_text_equal (low, high))
    return low;
  if (wildcard.len > 0 && (takes_values || type != CW_VALUE_TEXT) &&
      memchr (wildcard.data, '*', wildcard.len) == NULL)
    return wildcard;
  return cw_text ("");
}

CwTable *
cw_manual_rules_carry_over (const CwTable *rules, const CwFieldOptions *options, CwValueType type)
{
  CwColumn *columns[CW_MANUAL_N_COLUMNS];
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = cw_column_new ();

  for (guint row = 0; row < rules->n_rows; row++)
    {
      char *sought[CW_MANUAL_N_COLUMNS] = { NULL };
      CwText value = find_stranded_value (rules, row, options, type);
      gboolean moves =
          value.len > 0 && cw_value_can_have_rule (value, options, type, &CW_NOTATION_PLAIN);

      if (moves)
        seek_value (sought, value, options, type, &CW_NOTATION_PLAIN);
      for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
        {
          guint i = CW_MANUAL_COLUMN (usage);
          gboolean moved = moves && usage <= CW_USAGE_WILDCARD && usage != CW_USAGE_REGEX;
          cw_column_append (columns[i], moved ? cw_text (sought[i]) : cw_table_get (rules, row, i),
                            FALSE);
        }
      free_cells (sought);
    }
  return cw_table_new (cw_manual_schema (), columns, NULL);
}

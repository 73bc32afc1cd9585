#include "config.h"

#include "suggest/cw-value-rule.h"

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
parse (CwText cell, CwValueType type, const CwNotation *notation, CwValue *value)
{
  return (cw_value_type_is_number (type) || type == CW_VALUE_DATE) &&
         cw_value_parse (cell, type, notation, value);
}

char *
cw_spell_for_rule (CwText cell, CwValueType type, const CwNotation *notation)
{
  CwValue value;
  return parse (cell, type, notation, &value) ? spell (value, type) : cw_text_dup (cell);
}

gboolean
cw_value_can_have_rule (CwText cell, const CwFieldOptions *options, CwValueType type,
                        const CwNotation *notation)
{
  CwValue value;

  if (options->match == CW_MATCH_VALUE)
    return TRUE;
  if (cw_text_is_null (cell, TRUE))
    return FALSE;
  return type == CW_VALUE_TEXT || parse (cell, type, notation, &value);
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

CwTable *
cw_rule_for_value (CwText cell, const char *new_value, const CwFieldOptions *options,
                   CwValueType type, const CwNotation *notation)
{
  const char *row[CW_MANUAL_N_COLUMNS] = { NULL };
  g_autofree char *spelled = cw_spell_for_rule (cell, type, notation);
  g_autofree char *own = spell_as_new_value (cell, type, notation);
  g_autofree char *high = NULL;
  CwValue value;

  if (options->match != CW_MATCH_RANGE)
    row[CW_MANUAL_COLUMN (CW_USAGE_VALUE)] = spelled;
  else if (type == CW_VALUE_TEXT && strchr (spelled, '*') == NULL)
    /* Bounds would also hold everything that starts with the text. */
    row[CW_MANUAL_COLUMN (CW_USAGE_WILDCARD)] = spelled;
  else
    {
      if (options->exclude_high && parse (cell, type, notation, &value))
        high = spell (next_after (value, type), type);
      row[CW_MANUAL_COLUMN (CW_USAGE_LOW)] = spelled;
      row[CW_MANUAL_COLUMN (CW_USAGE_HIGH)] = high != NULL ? high : spelled;
    }
  row[CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] = new_value != NULL ? new_value : own;
  return cw_table_new_from_strings (cw_manual_schema (), row, 1);
}

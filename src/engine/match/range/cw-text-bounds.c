#include "config.h"

#include "match/range/cw-text-bounds.h"

#include <glib/gi18n-lib.h>

#define UNEVEN_ROWS                                                                                                                      \
  .format = N_ (                                                                                                                         \
      "%s has bounds of another length than rule %u. As text, 10 comes before 9: to compare numbers, make the column integer or real."), \
  .table_format = N_ (                                                                                                                   \
      "%s has bounds of another length than row %u. As text, 10 comes before 9: to compare numbers, make the column integer or real.")

static const CwNoteType uneven_rows = { UNEVEN_ROWS };
static const CwNoteType uneven_prefixes = { UNEVEN_ROWS, .left_to_cells = TRUE };

static const CwNoteType uneven_bounds = {
  .format = N_ (
      "%s has bounds with different numbers of digits. As text, 10 comes before 9: to compare numbers, make the column integer or real."),
};

static char *
describe_range_as_prefix (const CwRules *rules, const CwRuleNote *note, const char *name)
{
  g_autofree char *low = cw_rules_show (rules, note->row, CW_USAGE_LOW);
  return g_strdup_printf (
      _ ("%s holds only cells that start with “%s”. For a range, give it a low and a high bound."),
      name, low);
}

static const CwNoteType range_as_prefix = { .describe = describe_range_as_prefix };

/* The length of @text if it is all digits, perhaps after a dialling code's plus, or else 0. */
static gsize
count_digits (CwText text)
{
  for (gsize i = text.len > 1 && text.data[0] == '+'; i < text.len; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return 0;
  return text.len;
}

/* 61-63, 5-10 and A00–B99 do; 2024-03 and en-us do not. */
static gboolean
looks_like_range (CwText prefix)
{
  const char *dash = prefix.data, *end = dash + prefix.len, *after;
  while (dash < end && g_ascii_isalnum (*dash))
    dash++;
  CwText low = { prefix.data, dash - prefix.data };
  CwText rest = cw_text_trim ((CwText){ dash, end - dash });
  after = rest.data;
  gunichar mark = rest.len > 0 ? cw_utf8_take (&after) : 0;
  if (low.len == 0 || !g_ascii_isdigit (dash[-1]) || (mark != '-' && mark != 0x2013))
    return FALSE;

  CwText high = cw_text_trim ((CwText){ after, end - after });
  if (high.len != low.len)
    return count_digits (low) > 0 && count_digits (high) > low.len && high.data[0] != '0';
  for (gsize i = 0; i < low.len; i++)
    if (!g_ascii_isalnum (high.data[i]) ||
        g_ascii_isdigit (high.data[i]) != g_ascii_isdigit (low.data[i]))
      return FALSE;
  return memcmp (low.data, high.data, low.len) < 0;
}

static gboolean
is_of_type (const CwRules *rules, CwText bound, CwValueType type)
{
  CwValue value;
  return bound.len == 0 || cw_value_parse (bound, type, &rules->table->schema->notation, &value);
}

CwTextBounds
cw_text_bounds_survey (CwRules *rules)
{
  gboolean numbers = TRUE, dates = TRUE, prefixes = TRUE, bounded = FALSE;
  gsize first_digits = 0, most_digits = 0;
  gint32 first_row = CW_NONE, uneven_row = CW_NONE;

  for (guint i = 0; i < rules->n_tried; i++)
    {
      gint32 row = (gint32) rules->tried[i];
      CwText low = cw_text_trim (cw_rules_get (rules, row, CW_USAGE_LOW));
      CwText high = cw_text_trim (cw_rules_get (rules, row, CW_USAGE_HIGH));
      if (cw_rules_has (rules, row, CW_USAGE_WILDCARD))
        {
          numbers = dates = prefixes = FALSE;
          continue;
        }
      if (low.len == 0 && high.len == 0)
        continue;

      gsize low_digits = count_digits (low), high_digits = count_digits (high);
      gsize digits = MAX (low_digits, high_digits);
      bounded = TRUE;
      numbers = numbers && is_of_type (rules, low, CW_VALUE_REAL) &&
                is_of_type (rules, high, CW_VALUE_REAL);
      dates = dates && is_of_type (rules, low, CW_VALUE_DATE) &&
              is_of_type (rules, high, CW_VALUE_DATE);
      prefixes &= low_digits > 0 && high.len == 0;
      most_digits = MAX (most_digits, digits);

      if (high.len == 0 && looks_like_range (low))
        cw_rules_note (rules, &range_as_prefix, row, row);
      if (low_digits > 0 && high_digits > 0 && low_digits != high_digits)
        cw_rules_note (rules, &uneven_bounds, row, row);
      else if (first_digits == 0)
        {
          first_digits = digits;
          first_row = row;
        }
      else if (digits > 0 && digits != first_digits && uneven_row == CW_NONE)
        uneven_row = row;
    }

  if (uneven_row != CW_NONE)
    cw_rules_note (rules, prefixes ? &uneven_prefixes : &uneven_rows, uneven_row, first_row);

  CwTextBounds bounds = { CW_VALUE_TEXT, prefixes ? most_digits : 0,
                          prefixes && uneven_row != CW_NONE };
  if (bounded && (numbers || dates))
    bounds.type = numbers ? CW_VALUE_REAL : CW_VALUE_DATE;
  return bounds;
}

gboolean
cw_text_bounds_are_prefixes_of (const CwTextBounds *bounds, CwText key)
{
  return bounds->longest_prefix > 0 && count_digits (key) > bounds->longest_prefix;
}

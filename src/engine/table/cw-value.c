#include "table/cw-value.h"

#include "table/cw-text-key.h"
#include "table/cw-value-date.h"
#include "table/cw-value-number.h"

/* Reads the usual spelling, a few digits with perhaps a minus and a decimal mark, and no other. */
static inline gboolean
parse_short_number (CwText text, char decimal, gboolean integer, CwValue *value)
{
  if (text.len == 0 || text.len > CW_FRACTION_DIGITS)
    return FALSE;

  gboolean negative = text.data[0] == '-';
  const char *start = text.data + negative, *at = start, *end = text.data + text.len;
  gint64 digits = 0;
  gsize fraction = 0;

  for (; at < end && (guint8) (*at - '0') < 10; at++)
    digits = digits * 10 + (*at - '0');
  if (at == start)
    return FALSE;
  if (at < end && *at == decimal && !integer)
    for (fraction = end - ++at; at < end && (guint8) (*at - '0') < 10; at++)
      digits = digits * 10 + (*at - '0');
  *value = (CwValue) (negative ? -digits : digits) *
           (gint64) cw_powers_of_ten[CW_FRACTION_DIGITS - fraction];
  return at == end;
}

static gboolean
parse_boolean (CwText text, CwValue *value)
{
  static const char *const words[] = { "false", "true", "no", "yes", "n", "y", "0", "1" };
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (text.len == strlen (words[i]) && g_ascii_strncasecmp (text.data, words[i], text.len) == 0)
      {
        *value = i % 2;
        return TRUE;
      }
  return FALSE;
}

/* Whether @date, which has no time, is how @notation writes a timestamp at midnight. */
static gboolean
is_midnight (CwText date, const CwNotation *notation)
{
  return (notation->omits_midnight && date.len == strlen ("2024-03-31") && date.data[4] == '-') ||
         (notation->serial_dates && date.len == strlen ("45382"));
}

/* Of a date with a time, only the time counts. 24:00 is midnight. */
static gboolean
parse_time (CwText text, const CwNotation *notation, CwValue *value, CwSpelling *spelling)
{
  CwMoment moment;
  spelling->amount = !cw_time_parse (text, &moment);
  if (spelling->amount && (cw_date_parse (text, notation, &moment) == CW_DATE_MALFORMED ||
                           !(moment.has_time || is_midnight (text, notation))))
    return FALSE;
  *value = moment.nanoseconds % CW_NANOSECONDS_IN_DAY;
  return TRUE;
}

G_GNUC_NO_INLINE static gboolean
parse_any (CwText text, CwValueType type, const CwNotation *notation, CwValue *value,
           CwSpelling *spelling)
{
  text = cw_text_strip (text, cw_unichar_is_blank);
  if (type == CW_VALUE_BOOLEAN)
    return parse_boolean (text, value);
  if (type == CW_VALUE_TIME)
    return parse_time (text, notation, value, spelling);
  if (type == CW_VALUE_DATE)
    {
      CwMoment moment;
      CwDateOutcome outcome = cw_date_parse (text, notation, &moment);
      *value = moment.day;
      return outcome == CW_DATE_READ;
    }
  return cw_number_parse (text, notation, value, spelling) == CW_NUMBER_READ &&
         (type == CW_VALUE_REAL || *value % CW_VALUE_ONE == 0);
}

gboolean
cw_value_parse_spelled (CwText text, CwValueType type, const CwNotation *notation, CwValue *value,
                        CwSpelling *spelling)
{
  *spelling = (CwSpelling){ 0 };
  if (cw_value_type_is_number (type) &&
      parse_short_number (text, notation->decimal, type == CW_VALUE_INTEGER, value))
    return TRUE;
  return parse_any (text, type, notation, value, spelling);
}

gboolean
cw_value_parse (CwText text, CwValueType type, const CwNotation *notation, CwValue *value)
{
  CwSpelling spelling;
  return cw_value_parse_spelled (text, type, notation, value, &spelling);
}

gboolean
cw_value_parse_plain (CwText text, CwValueType type, const CwNotation *notation, CwValue *value)
{
  CwSpelling spelling;
  return cw_value_parse_spelled (text, type, notation, value, &spelling) && !spelling.amount;
}

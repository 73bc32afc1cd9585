#include "config.h"

#include "table/cw-value.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "table/cw-text-key.h"
#include "table/cw-value-date.h"

#define FRACTION_DIGITS 18
#define WHOLE_DIGITS 19 /* leaves room to add any two values */

static const guint64 powers_of_ten[] = {
  1U,
  10U,
  100U,
  1000U,
  10000U,
  100000U,
  1000000U,
  10000000U,
  100000000U,
  1000000000U,
  10000000000U,
  100000000000U,
  1000000000000U,
  10000000000000U,
  100000000000000U,
  1000000000000000U,
  10000000000000000U,
  100000000000000000U,
  1000000000000000000U,
};

typedef enum
{
  NUMBER_READ,
  NUMBER_MALFORMED,
  NUMBER_TOO_LONG,
} NumberOutcome;

/* A number's digits, with the zeros at their end counted and not yet multiplied in. */
typedef struct
{
  CwValue value;
  gint64 significant;
  gint64 zeros;
} Digits;

static gint64
take_digits (const char **at, const char *end, Digits *digits)
{
  const char *start = *at;
  for (; *at < end && g_ascii_isdigit (**at); (*at)++)
    {
      if (**at == '0')
        {
          digits->zeros += digits->significant > 0;
          continue;
        }
      digits->significant += digits->zeros + 1;
      if (digits->significant <= WHOLE_DIGITS + FRACTION_DIGITS)
        {
          for (; digits->zeros > 0; digits->zeros--)
            digits->value *= 10;
          digits->value = digits->value * 10 + (**at - '0');
        }
      digits->zeros = 0;
    }
  return *at - start;
}

/* Returns whether it is a minus. */
static gboolean
take_sign (const char **at, const char *end)
{
  const char *next = *at;
  gunichar c = next < end ? cw_utf8_take (&next) : 0;
  if (c == '+' || c == '-' || c == 0x2212)
    *at = next;
  return c == '-' || c == 0x2212;
}

/* Programs differ in which space, and which apostrophe, they put between thousands. */
static gboolean
take_thousands_mark (const char **at, const char *end, gunichar mark)
{
  const char *next = *at;
  if (mark == 0 || next == end)
    return FALSE;
  gunichar c = cw_utf8_take (&next);
  if (c != mark && !(cw_unichar_is_space (c) && cw_unichar_is_space (mark)) &&
      !((c == '\'' || c == 0x2019) && (mark == '\'' || mark == 0x2019)))
    return FALSE;
  *at = next;
  return TRUE;
}

static gboolean
take_exponent (const char **at, const char *end, gint64 *exponent)
{
  gboolean negative = take_sign (at, end);
  const char *start = *at;
  for (; *at < end && g_ascii_isdigit (**at); (*at)++)
    *exponent = MIN (*exponent * 10 + (**at - '0'), G_MAXINT32);
  if (negative)
    *exponent = -*exponent;
  return *at > start;
}

static NumberOutcome
parse_number (CwText text, const CwNotation *notation, CwValue *value)
{
  const char *at = text.data, *end = at + text.len;
  gboolean negative = take_sign (&at, end);
  Digits digits = { 0 };
  gint64 whole = take_digits (&at, end, &digits), fraction = 0, exponent = 0;

  if (whole >= 1 && whole <= 3 && at[-whole] != '0' &&
      notation->thousands != (gunichar) notation->decimal)
    while (take_thousands_mark (&at, end, notation->thousands))
      if (take_digits (&at, end, &digits) != 3)
        return NUMBER_MALFORMED;
  if (at < end && *at == notation->decimal)
    {
      at++;
      fraction = take_digits (&at, end, &digits);
    }
  if (at < end && (*at == 'e' || *at == 'E'))
    {
      at++;
      if (!take_exponent (&at, end, &exponent))
        return NUMBER_MALFORMED;
    }
  if (at < end || whole + fraction == 0)
    return NUMBER_MALFORMED;

  gint64 shift = digits.significant > 0 ? FRACTION_DIGITS + digits.zeros - fraction + exponent : 0;
  if (shift < 0 || digits.significant + shift > WHOLE_DIGITS + FRACTION_DIGITS)
    return NUMBER_TOO_LONG;
  for (; shift > 0; shift -= FRACTION_DIGITS)
    digits.value *= powers_of_ten[MIN (shift, FRACTION_DIGITS)];
  *value = negative ? -digits.value : digits.value;
  return NUMBER_READ;
}

/* Reads the usual spelling, a few digits with perhaps a minus and a decimal mark, and no other. */
static inline gboolean
parse_short_number (CwText text, char decimal, gboolean integer, CwValue *value)
{
  if (text.len == 0 || text.len > FRACTION_DIGITS)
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
  *value =
      (CwValue) (negative ? -digits : digits) * (gint64) powers_of_ten[FRACTION_DIGITS - fraction];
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

G_GNUC_NO_INLINE static gboolean
parse_any (CwText text, CwValueType type, const CwNotation *notation, CwValue *value)
{
  text = cw_text_strip (text, cw_unichar_is_blank);
  if (type == CW_VALUE_BOOLEAN)
    return parse_boolean (text, value);
  if (type == CW_VALUE_DATE)
    {
      guint32 day = 0;
      CwDateOutcome outcome = cw_date_parse (text, notation->date_order, &day);
      *value = day;
      return outcome == CW_DATE_READ;
    }
  return parse_number (text, notation, value) == NUMBER_READ &&
         (type == CW_VALUE_REAL || *value % CW_VALUE_ONE == 0);
}

gboolean
cw_value_parse (CwText text, CwValueType type, const CwNotation *notation, CwValue *value)
{
  if (cw_value_type_is_number (type) &&
      parse_short_number (text, notation->decimal, type == CW_VALUE_INTEGER, value))
    return TRUE;
  return parse_any (text, type, notation, value);
}

/* Finds the nearest notation that reads @text. */
static gboolean
find_notation (CwText text, const CwNotation *notation, CwNotation *found)
{
  static const gunichar marks[] = { 0, ',', '.', ' ', '\'' };
  CwValue value;
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    for (guint swapped = 0; swapped < 2; swapped++)
      {
        *found = (CwNotation){ (notation->decimal == '.') == swapped ? ',' : '.', marks[i] };
        if (parse_number (text, found, &value) == NUMBER_READ)
          return TRUE;
      }
  return FALSE;
}

G_GNUC_PRINTF (1, 2)
static char *
say (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  char *sentences = g_strdup_vprintf (cw_with_labels (format), args);
  va_end (args);
  return sentences;
}

static char *
explain_number (CwText text, const char *shown, const CwNotation *notation, const char **setting)
{
  CwValue value;
  NumberOutcome outcome = parse_number (text, notation, &value);
  if (outcome == NUMBER_READ)
    return say (_ ("“%s” is not a whole number. Make the column real in “types”."), shown);
  if (outcome == NUMBER_TOO_LONG)
    return say (
        _ ("“%s” has too many digits to be compared exactly. Make the column text in “types”."),
        shown);

  CwNotation found;
  if (!find_notation (text, notation, &found))
    return say (_ ("“%s” is not a number. Correct it, or make the column text in “types”."), shown);
  if (found.decimal == notation->decimal)
    {
      *setting = "thousands";
      return say (_ ("“%s” is not a number as this file is read. Set “thousands” to “%c”."), shown,
                  (char) found.thousands);
    }

  *setting = "decimal";
  if (found.thousands != 0)
    return say (
        _ ("“%s” is not a number as this file is read. Set “decimal” to “%c” and “thousands” to “%c”."),
        shown, found.decimal, (char) found.thousands);
  if (parse_number (text, &(CwNotation){ notation->decimal, found.decimal }, &value) == NUMBER_READ)
    return say (
        _ ("“%s” is not a number as this file is read. Set “decimal” or “thousands” to “%c”, whichever it marks."),
        shown, found.decimal);
  return say (_ ("“%s” is not a number as this file is read. Set “decimal” to “%c”."), shown,
              found.decimal);
}

static char *
explain_date (CwText text, const char *shown, CwDateOrder order, const char **setting)
{
  CwDateOrder opposite = order == CW_DATE_ORDER_DMY ? CW_DATE_ORDER_MDY : CW_DATE_ORDER_DMY;
  guint32 day;

  switch (cw_date_parse (text, order, &day))
    {
    case CW_DATE_NEEDS_ORDER:
      *setting = "date_order";
      return say (
          _ ("“%s” is a date whose order must be declared. Set “date_order” to “dmy” (day first) or “mdy” (month first)."),
          shown);
    case CW_DATE_SHORT_YEAR:
      return say (_ ("“%s” does not say its century. Save the file with years of four digits."),
                  shown);
    case CW_DATE_NO_SUCH_DAY:
      if (cw_date_parse (text, opposite, &day) != CW_DATE_READ)
        return say (
            _ ("“%s” is not a day in the calendar. Correct it, or make the column text in “types”."),
            shown);
      *setting = "date_order";
      return say (_ ("“%s” is not a date in the declared order. Set “date_order” to “%s”."), shown,
                  cw_key_value_label ("date_order", opposite == CW_DATE_ORDER_DMY ? "dmy" : "mdy"));
    default:
      return say (
          _ ("“%s” is not a date. Write it like 2024-03-31, or make the column text in “types”."),
          shown);
    }
}

char *
cw_value_explain (CwText text, CwValueType type, const CwNotation *notation, const char **setting)
{
  const char *unwanted;
  if (setting == NULL)
    setting = &unwanted;
  *setting = "types";
  text = cw_text_strip (text, cw_unichar_is_blank);

  g_autofree char *shown = cw_text_excerpt (text);
  if (type == CW_VALUE_DATE)
    return explain_date (text, shown, notation->date_order, setting);
  if (type == CW_VALUE_BOOLEAN)
    return say (
        _ ("“%s” is none of true, false, yes, no, y, n, 1 and 0. Correct it, or make the column text in “types”."),
        shown);
  return explain_number (text, shown, notation, setting);
}

#include "table/cw-value-number.h"

#include "table/cw-text-key.h"

#define WHOLE_DIGITS 19 /* leaves room to add any two values */
#define LONGEST_AMOUNT 128

const guint64 cw_powers_of_ten[] = {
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
      if (digits->significant <= WHOLE_DIGITS + CW_FRACTION_DIGITS)
        {
          for (; digits->zeros > 0; digits->zeros--)
            digits->value *= 10;
          digits->value = digits->value * 10 + (**at - '0');
        }
      digits->zeros = 0;
    }
  return *at - start;
}

static gboolean
is_sign (gunichar c)
{
  return c == '+' || c == '-' || c == 0x2212;
}

/* Returns whether it is a minus. */
static gboolean
take_sign (const char **at, const char *end)
{
  const char *next = *at;
  gunichar c = next < end ? cw_utf8_take (&next) : 0;
  if (is_sign (c))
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

/* The groups after the first @lead digits: of three or, as in India, of two before the last. */
static gboolean
take_groups (const char **at, const char *end, gunichar mark, gint64 lead, gboolean indian,
             Digits *digits)
{
  gint64 last = 3, inner = 0;
  for (guint n = 0; take_thousands_mark (at, end, mark); n++)
    {
      if (n == 1)
        inner = last;
      if (n > 0 && last != inner)
        return FALSE;
      last = take_digits (at, end, digits);
    }
  return last == 3 && (inner == 0 || inner == 3 || (inner == 2 && lead <= 2 && indian));
}

/* @spelling says what stood round @text, or is NULL where it must be a plain number. */
static CwNumberOutcome
parse_digits (CwText text, const CwNotation *notation, const CwSpelling *spelling, CwValue *value)
{
  const char *at = text.data, *end = at + text.len;
  gboolean negative = spelling == NULL && take_sign (&at, end);
  Digits digits = { 0 };
  gint64 whole = take_digits (&at, end, &digits), fraction = 0, exponent = 0;

  if (whole >= 1 && whole <= 3 && at[-whole] != '0' &&
      notation->thousands != (gunichar) notation->decimal &&
      !take_groups (&at, end, notation->thousands, whole,
                    spelling != NULL && notation->thousands == ',', &digits))
    return CW_NUMBER_MALFORMED;
  if (at < end && *at == notation->decimal)
    {
      at++;
      fraction = take_digits (&at, end, &digits);
      /* 12,- is twelve and no cents, not minus twelve. */
      if (fraction == 0 && spelling != NULL)
        return CW_NUMBER_MALFORMED;
    }
  if (at < end && (*at == 'e' || *at == 'E'))
    {
      at++;
      if (!take_exponent (&at, end, &exponent))
        return CW_NUMBER_MALFORMED;
    }
  if (at < end || whole + fraction == 0)
    return CW_NUMBER_MALFORMED;
  if (spelling != NULL && spelling->percent)
    exponent -= 2;

  gint64 shift =
      digits.significant > 0 ? CW_FRACTION_DIGITS + digits.zeros - fraction + exponent : 0;
  if (shift < 0 || digits.significant + shift > WHOLE_DIGITS + CW_FRACTION_DIGITS)
    return CW_NUMBER_TOO_LONG;
  for (; shift > 0; shift -= CW_FRACTION_DIGITS)
    digits.value *= cw_powers_of_ten[MIN (shift, CW_FRACTION_DIGITS)];
  *value = negative ? -digits.value : digits.value;
  return CW_NUMBER_READ;
}

/* Copies @text to @room with plain characters for full-width ones, which are never shorter. */
static CwText
narrow (CwText text, char *room)
{
  gsize len = 0;
  for (const char *at = text.data; at < text.data + text.len;)
    {
      gunichar c = cw_utf8_take (&at);
      c = c >= 0xff01 && c <= 0xff5e ? c - 0xfee0 : c == 0xffe5 ? 0xa5 : c;
      len += g_unichar_to_utf8 (c, room + len);
    }
  return (CwText){ room, len };
}

/* What stands round an amount's digits. */
typedef struct
{
  guint signs, minuses, opening, closing, units;
  CwSpelling spelling;
} Trimmings;

static gboolean
take_trimming (Trimmings *t, gunichar c, gboolean before)
{
  if (is_sign (c) && (before || c != '+'))
    {
      t->signs++;
      t->minuses += c != '+';
    }
  else if (c == '(' && before)
    t->opening++;
  else if (c == ')' && !before)
    t->closing++;
  else if (c == '%' && !before)
    {
      t->units++;
      t->spelling.percent = TRUE;
    }
  else if (c == '$' || (c > 0xa0 && g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL))
    {
      t->units++;
      t->spelling.currency = c;
    }
  else
    return cw_unichar_is_space (c);
  return TRUE;
}

static CwNumberOutcome
parse_amount (CwText text, const CwNotation *notation, CwValue *value, CwSpelling *spelling)
{
  char room[LONGEST_AMOUNT];
  if (text.len > sizeof room)
    return CW_NUMBER_MALFORMED;
  if (memchr (text.data, 0xef, text.len) != NULL)
    text = narrow (text, room);

  Trimmings t = { .spelling.amount = TRUE };
  const char *start = text.data, *end = start + text.len;
  for (const char *p = start; p < end && take_trimming (&t, cw_utf8_take (&p), TRUE);)
    start = p;
  for (const char *p = end; p > start && take_trimming (&t, cw_utf8_take_back (&p), FALSE);)
    end = p;
  if (t.opening != t.closing || t.opening + t.signs > 1 || t.units > 1)
    return CW_NUMBER_MALFORMED;

  /* "- 5" and "5 -" are an item of a list and an open range. */
  CwText digits = { start, end - start };
  if (t.signs == 1 && t.units == 0 && cw_text_strip (text, is_sign).len != digits.len)
    return CW_NUMBER_MALFORMED;

  CwNumberOutcome outcome = parse_digits (digits, notation, &t.spelling, value);
  if (outcome != CW_NUMBER_READ)
    return outcome;
  if (t.opening + t.minuses > 0)
    *value = -*value;
  *spelling = t.spelling;
  return outcome;
}

CwNumberOutcome
cw_number_parse (CwText text, const CwNotation *notation, CwValue *value, CwSpelling *spelling)
{
  CwNumberOutcome outcome = parse_digits (text, notation, NULL, value);
  *spelling = (CwSpelling){ 0 };
  return outcome == CW_NUMBER_MALFORMED ? parse_amount (text, notation, value, spelling) : outcome;
}

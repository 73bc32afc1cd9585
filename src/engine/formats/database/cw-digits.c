#include "formats/database/cw-digits.h"

#include <float.h>
#include <math.h>

#define LONGEST_NUMBER 512
#define LARGEST_EXPONENT 1000000
#define MOST_BINARY_DIGITS 60

static const char *
skip_sign (const char *at, const char *end)
{
  return at + (at < end && (*at == '-' || *at == '+'));
}

static gboolean
read_exponent (const char *at, const char *end, int *exponent)
{
  const char *start = skip_sign (at, end), *digit = start;
  for (; digit < end && g_ascii_isdigit (*digit); digit++)
    *exponent = MIN (*exponent * 10 + (*digit - '0'), LARGEST_EXPONENT);
  if (start > at && *at == '-')
    *exponent = -*exponent;
  return digit == end && digit > start;
}

static inline const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && (guint8) (*at - '0') < 10)
    at++;
  return at;
}

gboolean
cw_digits_scan (CwText text, char decimal, CwDigits *digits)
{
  const char *end = text.data + text.len, *first = skip_sign (text.data, end);
  const char *point = skip_digits (first, end);
  const char *last = point < end && *point == decimal ? skip_digits (point + 1, end) : point;
  int exponent = 0;
  if ((point == first && last <= point + 1) ||
      (last < end && ((*last | 0x20) != 'e' || !read_exponent (last + 1, end, &exponent))))
    return FALSE;
  *digits =
      (CwDigits){ text, 0, -LARGEST_EXPONENT, point - first > 1 && *first == '0', point == end };

  while (first < last && (*first == '0' || first == point))
    first++;
  while (last > first && (last[-1] == '0' || last - 1 == point))
    last--;
  if (first < last)
    {
      digits->n_significant = last - first - (first < point && point < last);
      digits->n_decimals = (int) (last - point) - (last > point) - exponent;
    }
  return TRUE;
}

double
cw_digits_to_double (const CwDigits *digits)
{
  char text[LONGEST_NUMBER];
  if (digits->text.len >= sizeof text)
    return NAN;
  *(char *) mempcpy (text, digits->text.data, digits->text.len) = '\0';
  return g_ascii_strtod (text, NULL);
}

static double
narrow (double value, gboolean single)
{
  return single ? (float) value : value;
}

static gboolean
starts_with_same_digits (const char *a, const char *b, guint n)
{
  a += strspn (a, "+-0.");
  b += strspn (b, "+-0.");
  for (; n > 0; n--)
    {
      a += *a == '.';
      b += *b == '.';
      if (*a++ != *b++)
        return FALSE;
    }
  return TRUE;
}

gboolean
cw_digits_fit_binary (const CwDigits *digits, gboolean single)
{
  guint n = digits->n_significant, safe = single ? FLT_DIG : DBL_DIG;
  int range = (single ? FLT_MAX_10_EXP : DBL_MAX_10_EXP) - (int) safe - 1;
  if (n == 0 || (n <= safe && ABS (digits->n_decimals) < range))
    return digits->text.len < LONGEST_NUMBER;

  double value = narrow (cw_digits_to_double (digits), single);
  if (n > MOST_BINARY_DIGITS || !isfinite (value) || value == 0)
    return FALSE;
  char format[16], back[2 * MOST_BINARY_DIGITS];
  g_snprintf (format, sizeof format, "%%.%ue", n - 1);
  g_ascii_formatd (back, sizeof back, format, value);

  /* Next to a power of two, the nearest digits may stand for another number. */
  return starts_with_same_digits (digits->text.data, back, n) ||
         narrow (g_ascii_strtod (back, NULL), single) != value;
}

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

gboolean
cw_digits_scan (CwText text, char decimal, CwDigits *digits)
{
  const char *end = text.data + text.len, *start = skip_sign (text.data, end), *at = start;
  int n = 0, n_whole = -1, first = 0, last = 0, exponent = 0;
  for (; at < end; at++)
    if ((guint8) (*at - '0') < 10)
      {
        n++;
        last = *at != '0' ? n : last;
        first = first == 0 ? last : first;
      }
    else if (*at == decimal && n_whole < 0)
      n_whole = n;
    else
      break;
  if (n == 0 || (at < end && ((*at | 0x20) != 'e' || !read_exponent (at + 1, end, &exponent))))
    return FALSE;

  *digits = (CwDigits){ text, .only_digits = n_whole < 0 && at == end };
  n_whole = n_whole < 0 ? n : n_whole;
  digits->padded = n_whole > 1 && *start == '0';
  digits->n_significant = last > 0 ? last - first + 1 : 0;
  digits->n_decimals = last > 0 ? last - n_whole - exponent : -LARGEST_EXPONENT;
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

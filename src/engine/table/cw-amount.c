#include "table/cw-amount.h"

#include <langinfo.h>

#include "cw-counts.h"
#include "table/cw-value-number.h"

#define MONEY_PLACES 2
#define MONEY_UNIT (CW_VALUE_ONE / 100)

CwAmount
cw_amount_sum (const CwValue *values, guint n)
{
  CwAmount amount = { 0 };
  for (guint i = 0; i < n; i++)
    cw_amount_add (&amount, cw_amount_of (values[i]));
  return amount;
}

guint
cw_amount_get_permille (const CwAmount *part, const CwAmount *rest)
{
  if (rest->size == 0)
    return 1000;
  long double size = part->size;
  return MIN ((guint) (1000 * size / (size + (long double) rest->size) + 1e-12L), 999);
}

guint
cw_amount_count_places (CwValue value)
{
  guint places = CW_FRACTION_DIGITS;
  for (gint64 fraction = value % CW_VALUE_ONE; places > 0 && fraction % 10 == 0; fraction /= 10)
    places--;
  return places;
}

static char *
format (CwValue value, guint fewest_places, const char *decimal, const char *thousands)
{
  GString *text = g_string_new (NULL);
  guint places = MAX (cw_amount_count_places (value), fewest_places);
  CwValue digits = ABS (value) / cw_powers_of_ten[CW_FRACTION_DIGITS - places];
  for (guint i = 0; digits > 0 || i <= places; i++, digits /= 10)
    {
      if (i > 0 && i >= places && (i - places) % 3 == 0)
        g_string_prepend (text, i == places ? decimal : thousands);
      g_string_prepend_c (text, (char) ('0' + digits % 10));
    }
  return g_string_free (g_string_prepend (text, value < 0 ? "-" : ""), FALSE);
}

char *
cw_amount_dup_plain (CwValue value)
{
  return cw_amount_dup_padded (value, 0);
}

char *
cw_amount_dup_padded (CwValue value, guint places)
{
  return format (value, places, ".", "");
}

char *
cw_amount_dup_exact (CwValue value, CwValueType type)
{
  return format (value, type == CW_VALUE_INTEGER && value % CW_VALUE_ONE == 0 ? 0 : MONEY_PLACES,
                 nl_langinfo (RADIXCHAR), cw_get_thousands_mark ());
}

char *
cw_amount_dup_rounded (CwValue value, CwValueType type)
{
  CwValue rest = value % MONEY_UNIT;
  return cw_amount_dup_exact (value - rest + 2 * rest / MONEY_UNIT * MONEY_UNIT, type);
}

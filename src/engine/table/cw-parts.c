#include "table/cw-parts.h"

#include "table/cw-text-key.h"
#include "table/cw-value-number.h"

#define MOST_DIGITS 40
#define MOST_LEFT_TO_SEEK 8 /* with more units left over, sorting is quicker */

/* The usual cell: a minus, a few digits and a decimal mark. */
static inline gboolean
read_plain (CwWhole *whole, CwText cell, guint places)
{
  const char *start = cell.data + (cell.len > 0 && cell.data[0] == '-'), *at = start;
  const char *end = cell.data + cell.len, *mark = NULL;
  guint64 units = 0;
  for (; at < end; at++)
    if ((guchar) (*at - '0') < 10)
      units = units * 10 + (*at - '0');
    else if (*at == whole->decimal && mark == NULL)
      mark = at;
    else
      return FALSE;
  if (end - start <= (mark != NULL) || end - start + places > CW_FRACTION_DIGITS)
    return FALSE;

  whole->before = (CwText){ cell.data, start - cell.data };
  whole->own_places = mark != NULL ? end - mark - 1 : 0;
  whole->places = MAX (places, whole->own_places);
  whole->units = units * cw_powers_of_ten[whole->places - whole->own_places];
  return TRUE;
}

static gboolean
is_digit (gunichar c)
{
  return c >= '0' && c <= '9';
}

/* Returns: the digits of @cell, with the marks and any exponent among them */
static CwText
find_digits (CwText cell, char decimal)
{
  const char *start = NULL, *end = NULL;
  for (const char *at = cell.data; at < cell.data + cell.len;)
    {
      const char *here = at;
      gunichar c = cw_unichar_get_plain_symbol (cw_utf8_take (&at));
      if (!is_digit (c) && c != (gunichar) decimal)
        continue;
      start = start != NULL ? start : here;
      end = at;
    }
  return (CwText){ start, end - start };
}

/* Notes how @digits are grouped. Returns how many decimals they show. */
static gint64
read_layout (CwWhole *whole, CwText digits)
{
  gint64 fraction = -1, in_group = 0, exponent = 0, sign = 0;
  for (const char *at = digits.data; at < digits.data + digits.len;)
    {
      const char *here = at;
      gunichar c = cw_unichar_get_plain_symbol (cw_utf8_take (&at));
      if (sign != 0 && is_digit (c))
        exponent = MIN (exponent * 10 + (c - '0'), G_MAXINT32);
      else if (sign != 0 || c == 'e' || c == 'E')
        sign = sign == 0 || c == '+' ? 1 : -1;
      else if (is_digit (c))
        *(fraction >= 0 ? &fraction : &in_group) += 1;
      else if (c == (gunichar) whole->decimal)
        fraction = 0;
      else
        {
          whole->in_pairs |= whole->thousands.len > 0 && in_group == 2;
          whole->thousands = (CwText){ here, at - here };
          in_group = 0;
        }
    }
  return MAX (fraction, 0) - sign * exponent;
}

gboolean
cw_whole_read (CwWhole *whole, CwText cell, const CwNotation *notation, guint places)
{
  whole->decimal = notation->decimal;
  whole->after = whole->thousands = (CwText){ "", 0 };
  whole->in_pairs = FALSE;
  if (G_LIKELY (read_plain (whole, cell, places)))
    return TRUE;

  CwSpelling spelling;
  CwValue value;
  cell = cw_text_trim (cell);
  if (!cw_value_parse_spelled (cell, CW_VALUE_REAL, notation, &value, &spelling))
    return FALSE;
  CwText digits = find_digits (cell, whole->decimal);
  whole->before = (CwText){ cell.data, digits.data - cell.data };
  whole->after = (CwText){ digits.data + digits.len, cell.len - whole->before.len - digits.len };

  guint most = CW_FRACTION_DIGITS - (spelling.percent ? 2 : 0);
  gint64 shown = read_layout (whole, digits);
  whole->own_places = CLAMP (shown, 0, (gint64) most);
  whole->places = CLAMP (places, whole->own_places, most);
  whole->units = ABS (value) / cw_powers_of_ten[most - whole->places];
  return TRUE;
}

/* Zero has no sign, so it keeps only the unit of @text. */
static char *
put_unit (char *out, CwText text)
{
  for (const char *at = text.data; at < text.data + text.len;)
    {
      const char *here = at;
      gunichar c = cw_unichar_get_plain_symbol (cw_utf8_take (&at));
      if (c != '-' && c != '(' && c != ')')
        out = mempcpy (out, here, at - here);
    }
  return out;
}

static inline char *
put_trimming (char *out, CwText text, CwUnitCount units)
{
  if (text.len == 0)
    return out;
  return units == 0 ? put_unit (out, text) : mempcpy (out, text.data, text.len);
}

static char *
put_groups (char *out, const CwWhole *whole, const char *digits, guint n)
{
  for (; n > 0; n--)
    {
      *out++ = *digits++;
      if (n > 3 && (n - 4) % (whole->in_pairs ? 2 : 3) == 0)
        out = mempcpy (out, whole->thousands.data, whole->thousands.len);
    }
  return out;
}

CwText
cw_whole_spell_part (const CwWhole *whole, CwUnitCount units, CwArena *arena)
{
  /* Copying a fixed length is quicker than an exact one, so the digits have as much room again. */
  char buffer[2 * MOST_DIGITS], *end = buffer + MOST_DIGITS, *first = end;
  char *point = end - whole->places;
  CwUnitCount high = units;
  for (; G_UNLIKELY (high > G_MAXUINT64); high /= 10)
    *--first = (char) ('0' + high % 10);
  for (guint64 low = high; low > 0 || first >= point; low /= 10)
    *--first = (char) ('0' + low % 10);
  while (end > point + whole->own_places && end[-1] == '0')
    end--;

  char *start = cw_arena_reserve (arena, whole->before.len + whole->after.len + 4 * MOST_DIGITS);
  char *out = put_trimming (start, whole->before, units);
  if (whole->thousands.len > 0)
    out = put_groups (out, whole, first, point - first);
  else
    out = (char *) memcpy (out, first, MOST_DIGITS) + (point - first);
  *out = whole->decimal;
  memcpy (out + 1, point, CW_FRACTION_DIGITS);
  out += end > point ? end - point + 1 : 0;
  CwText part = cw_arena_commit (arena, put_trimming (out, whole->after, units) - start);
  return units == 0 ? cw_text_trim (part) : part;
}

CwUnitCount
cw_units_scale (CwUnitCount units, CwUnitCount weight, CwUnitCount total, CwUnitCount *remainder)
{
  CwUnitCount product;
  if (!__builtin_mul_overflow (units, weight, &product))
    {
      *remainder = product % total;
      return product / total;
    }

  /* Long multiplication, one bit at a time, with the total taken out as it goes. */
  CwUnitCount quotient = 0, rest = 0;
  for (int bit = 127; bit >= 0; bit--)
    {
      gboolean carries = rest * 2 >= total;
      rest = rest * 2 - (carries ? total : 0) + (units >> bit & 1 ? weight : 0);
      quotient = quotient * 2 + carries + (rest >= total);
      rest -= rest >= total ? total : 0;
    }
  *remainder = rest;
  return quotient;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (int) ((const CwPortion *) a)->number - (int) ((const CwPortion *) b)->number;
}

static int
compare_remainders (gconstpointer a, gconstpointer b)
{
  const CwPortion *x = a, *y = b;
  if (x->remainder == y->remainder)
    return compare_numbers (a, b);
  return x->remainder > y->remainder ? -1 : 1;
}

static void
give_rest_by_sorting (CwPortion *portions, guint n, guint left)
{
  for (guint i = 0; i < n; i++)
    portions[i].number = i;
  qsort (portions, n, sizeof *portions, compare_remainders);
  for (guint i = 0; i < left; i++)
    portions[i].units++;
  qsort (portions, n, sizeof *portions, compare_numbers);
}

void
cw_units_divide (CwUnitCount units, const CwUnitCount *weights, guint n, CwUnitCount total,
                 CwPortion *portions)
{
  guint64 most;
  gboolean is_small = (units | total) <= G_MAXUINT64 &&
                      !__builtin_mul_overflow ((guint64) units, (guint64) total, &most);
  guint left = units;
  for (guint i = 0; i < n; i++)
    {
      guint64 product = (guint64) units * (guint64) weights[i];
      if (G_LIKELY (is_small))
        {
          portions[i].units = product / (guint64) total;
          portions[i].remainder = product % (guint64) total;
        }
      else
        portions[i].units = cw_units_scale (units, weights[i], total, &portions[i].remainder);
      left -= (guint) portions[i].units;
    }

  if (left > MOST_LEFT_TO_SEEK)
    {
      give_rest_by_sorting (portions, n, left);
      return;
    }
  for (; left > 0; left--)
    {
      CwPortion *largest = portions;
      for (guint i = 1; i < n; i++)
        largest = portions[i].remainder > largest->remainder ? &portions[i] : largest;
      largest->units++;
      largest->remainder = 0;
    }
}

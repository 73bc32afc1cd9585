#include "formats/workbook/sheet/cw-cell-text.h"

#include <math.h>

#define DIGITS 15
#define MOST_DIGITS 17 /* that tell any two doubles apart */
#define DAY_MS 86400000
#define LAST_DAY 3652059 /* 9999-12-31 */
#define MAX_STORED_BYTES 400
#define MAX_TEXT_BYTES 640 /* 10^308 or 10^-324 in full, and 255 zeros */

CwNumberFormat
cw_number_format_get_built_in (guint32 id)
{
  if (id == 46 || id == 79)
    return (CwNumberFormat){ CW_SHOWN_AS_DURATION };
  if ((id >= 18 && id <= 22) || id == 32 || id == 33 || id == 45 || id == 47 ||
      (id >= 75 && id <= 80))
    return (CwNumberFormat){ CW_SHOWN_AS_TIME, .milliseconds = id == 47 };
  if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ||
      (id >= 71 && id <= 81))
    return (CwNumberFormat){ CW_SHOWN_AS_DATE };
  return (CwNumberFormat){ id == 49 ? CW_SHOWN_AS_TEXT : CW_SHOWN_AS_NUMBER };
}

/* The first section of a format's code, in lower case, without its literal text, colours and
 * conditions. Elapsed time, such as [h], becomes "[". */
static char *
strip_format_code (const char *code)
{
  GString *out = g_string_new (NULL);
  for (const char *at = code; *at != '\0' && *at != ';'; at++)
    {
      if (*at == '"' || *at == '[')
        {
          const char *end = strchr (at + 1, *at == '"' ? '"' : ']');
          if (end == NULL)
            break;
          if (*at == '"' || (end > at + 1 && at + 1 + strspn (at + 1, "hmsHMS") == end))
            g_string_append_c (out, *at);
          at = end;
        }
      else if (strchr ("\\_*", *at) != NULL && at[1] != '\0')
        g_string_append_c (out, *++at == '-' ? '-' : '"');
      else
        g_string_append_c (out, g_ascii_tolower (*at));
    }
  return g_string_free (out, FALSE);
}

/* Postal codes and social security numbers have hyphens among their zeros. */
static guint8
count_padding (const char *bare)
{
  guint n = 0;
  for (const char *at = bare; *at != '\0'; at++)
    if (*at == '0')
      n++;
    else if (*at != '-' || n == 0)
      return 0;
  return MIN (n, G_MAXUINT8);
}

void
cw_currency_set (CwCurrency *currency, CwText sign)
{
  CwCurrency given = { "" };
  if (sign.len < sizeof given.sign)
    memcpy (given.sign, sign.data, sign.len);
  if (*given.sign != '\0' && strpbrk (given.sign, "[]-;\"") == NULL)
    *currency = given;
}

/* It is in "[$€-407]", or a sign by itself, or three capitals in quotes. */
static CwCurrency
find_currency (const char *code)
{
  CwCurrency currency = { "" };
  for (const char *at = code; *at != '\0' && *at != ';' && *currency.sign == '\0';
       at = g_utf8_next_char (at))
    {
      const char *word = at + 1 + (*at == '"' && at[1] == ' ');
      if (at[0] == '[' && at[1] == '$')
        {
          at++;
          cw_currency_set (&currency, (CwText){ at + 1, strcspn (at + 1, "-]") });
        }
      else if (*at == '"' && strspn (word, G_CSET_A_2_Z) == 3 && strchr (" \"", word[3]) != NULL)
        cw_currency_set (&currency, (CwText){ word, 3 });
      else if (g_unichar_type (g_utf8_get_char (at)) == G_UNICODE_CURRENCY_SYMBOL)
        {
          const char *start = at; /* of R$ or US$ */
          while (start > code && g_ascii_isupper (start[-1]))
            start--;
          cw_currency_set (&currency, (CwText){ start, g_utf8_next_char (at) - start });
        }
    }
  return currency;
}

CwNumberFormat
cw_number_format_parse (const char *code)
{
  g_autofree char *bare = strip_format_code (code);
  CwNumberFormat format = { .milliseconds = strstr (bare, "s.0") != NULL };
  if (strchr (bare, '[') != NULL)
    format.shown_as = CW_SHOWN_AS_DURATION;
  else if (strpbrk (bare, "0#?") != NULL && !format.milliseconds)
    format = (CwNumberFormat){ .n_zeros = count_padding (bare), .currency = find_currency (code) };
  else if (strpbrk (bare, "hs") != NULL)
    format.shown_as = CW_SHOWN_AS_TIME;
  else if (strpbrk (bare, "ymd") != NULL)
    format.shown_as = CW_SHOWN_AS_DATE;
  else if (g_str_equal (bare, "@"))
    format.shown_as = CW_SHOWN_AS_TEXT;
  return format;
}

GArray *
cw_number_formats_find (const GArray *ids, GHashTable *own_formats)
{
  GArray *styles = g_array_sized_new (FALSE, FALSE, sizeof (CwNumberFormat), ids->len);
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      const CwNumberFormat *own = g_hash_table_lookup (own_formats, GUINT_TO_POINTER (id));
      CwNumberFormat format = own != NULL ? *own : cw_number_format_get_built_in (id);
      g_array_append_val (styles, format);
    }
  return styles;
}

/* Whether @stored is already the text of its number, as most are. */
static gboolean
is_shortest (CwText stored)
{
  const char *at = stored.data + (stored.data[0] == '-'), *end = stored.data + stored.len;
  const char *first = at;
  if (end - first > DIGITS)
    return FALSE;
  while (at < end && (guchar) (*at - '0') < 10)
    at++;
  if (at == first || (*first == '0' && at - first > 1))
    return FALSE;
  if (at == end)
    return *first != '0' || first == stored.data;
  if (*at++ != '.' || at == end)
    return FALSE;
  while (at < end && (guchar) (*at - '0') < 10)
    at++;
  return at == end && end[-1] != '0';
}

static gboolean
terminate (CwText stored, char string[MAX_STORED_BYTES])
{
  if (stored.len >= MAX_STORED_BYTES)
    return FALSE;
  memcpy (string, stored.data, stored.len);
  string[stored.len] = '\0';
  g_strstrip (string);
  return TRUE;
}

static gboolean
parse_double (CwText stored, double *number)
{
  gint64 whole = 0;
  gsize n_digits = 0;
  for (; n_digits < MIN (stored.len, DIGITS) && g_ascii_isdigit (stored.data[n_digits]); n_digits++)
    whole = whole * 10 + (stored.data[n_digits] - '0');
  *number = (double) whole;
  if (n_digits == stored.len)
    return TRUE;

  char string[MAX_STORED_BYTES], *end = NULL;
  if (!terminate (stored, string))
    return FALSE;
  *number = g_ascii_strtod (string, &end);
  return end > string && *end == '\0' && isfinite (*number);
}

/* A number at DIGITS significant digits, or more where its whole part has more. */
typedef struct
{
  char digits[MOST_DIGITS];
  int n_digits;
  int n_whole; /* places before the point; below 0 for zeros after it */
  gboolean negative;
} Decimal;

static Decimal
round_double (double number)
{
  static const char *const formats[] = { "%.14e", "%.15e", "%.16e" };
  char scientific[G_ASCII_DTOSTR_BUF_SIZE];
  int n_digits = DIGITS;
  for (;; n_digits++)
    {
      g_ascii_formatd (scientific, sizeof scientific, formats[n_digits - DIGITS], fabs (number));
      if (fabs (number) < 1e15 || n_digits == MOST_DIGITS ||
          g_ascii_strtod (scientific, NULL) == fabs (number))
        break;
    }
  Decimal decimal = { { scientific[0] },
                      n_digits,
                      (int) g_ascii_strtoll (scientific + n_digits + 2, NULL, 10) + 1,
                      number < 0 };
  memcpy (decimal.digits + 1, scientific + 2, n_digits - 1);
  return decimal;
}

/* The same without a double, for the 17 digits that Excel stores. It leaves to round_double() what
 * has an exponent or too long a whole part, is near a tie, or is all nines. */
static gboolean
round_digits (CwText stored, Decimal *decimal)
{
  const char *at = stored.data + (stored.data[0] == '-'), *end = stored.data + stored.len;
  *decimal = (Decimal){ .negative = at > stored.data };
  gboolean in_fraction = FALSE;
  char dropped = '\0';
  for (; at < end && stored.len < 40; at++)
    if (*at == '.' && !in_fraction)
      in_fraction = TRUE;
    else if (!g_ascii_isdigit (*at))
      return FALSE;
    else if (*at == '0' && decimal->n_digits == 0)
      decimal->n_whole -= in_fraction;
    else
      {
        decimal->n_whole += !in_fraction;
        if (decimal->n_digits < DIGITS)
          decimal->digits[decimal->n_digits++] = *at;
        else if (dropped == '\0')
          dropped = *at;
      }
  while (dropped >= '7' && decimal->n_digits > 0 && decimal->digits[decimal->n_digits - 1] == '9')
    decimal->n_digits--;
  if (decimal->n_digits == 0 || decimal->n_whole > DIGITS || (dropped > '2' && dropped < '7'))
    return FALSE;
  decimal->digits[decimal->n_digits - 1] += dropped >= '7';
  return TRUE;
}

static char *
write_decimal (char *out, Decimal decimal, int n_zeros)
{
  int n_whole = decimal.n_whole, n_digits = decimal.n_digits;
  while (n_digits > 0 && decimal.digits[n_digits - 1] == '0')
    n_digits--;
  if (decimal.negative)
    *out++ = '-';
  for (int i = n_whole - MAX (n_whole, MAX (n_zeros, 1)); i < MAX (n_whole, n_digits); i++)
    {
      if (i == n_whole)
        *out++ = '.';
      *out++ = (char) (i >= 0 && i < n_digits ? decimal.digits[i] : '0');
    }
  return out;
}

/* Programs store identifiers so, with more digits than a double has. Returns NULL for any other
 * number. */
static char *
write_long_integer (char *out, CwText stored, gsize n_zeros)
{
  char string[MAX_STORED_BYTES];
  if (stored.len <= DIGITS || !terminate (stored, string))
    return NULL;
  const char *digits = string + strspn (string, "+-0");
  gsize n_digits = strspn (digits, "0123456789");
  const char *rest = digits + n_digits;
  if (n_digits <= DIGITS || rest[*rest == '.' ? 1 + strspn (rest + 1, "0") : 0] != '\0')
    return NULL;
  if (*string == '-')
    *out++ = '-';
  for (; n_zeros > n_digits; n_zeros--)
    *out++ = '0';
  return mempcpy (out, digits, n_digits);
}

static char *
write_padded (char *out, guint number, guint width, char after)
{
  for (guint i = width; i > 0; i--, number /= 10)
    out[i - 1] = (char) ('0' + number % 10);
  out[width] = after;
  return out + width + (after != '\0');
}

static char *
write_time (char *out, gint64 ms)
{
  if (ms < 0)
    *out++ = '-';
  ms = ABS (ms);
  guint hours = ms / 3600000, width = 2;
  for (guint rest = hours / 100; rest > 0; rest /= 10)
    width++;
  out = write_padded (out, hours, width, ':');
  out = write_padded (out, ms / 60000 % 60, 2, ':');
  out = write_padded (out, ms / 1000 % 60, 2, ms % 1000 != 0 ? '.' : '\0');
  return ms % 1000 != 0 ? write_padded (out, ms % 1000, 3, '\0') : out;
}

static char *
write_date (char *out, guint year, guint month, guint day, gint64 ms)
{
  out = write_padded (out, year, 4, '-');
  out = write_padded (out, month, 2, '-');
  out = write_padded (out, day, 2, ms != 0 ? ' ' : '\0');
  return ms != 0 ? write_time (out, ms) : out;
}

static char *
write_day (char *out, guint32 julian, gint64 ms)
{
  GDate date;
  g_date_clear (&date, 1);
  g_date_set_julian (&date, julian);
  return write_date (out, g_date_get_year (&date), g_date_get_month (&date), g_date_get_day (&date),
                     ms);
}

/* Returns NULL for a number that is no date, which a spreadsheet shows as #####. */
static char *
write_serial (char *out, double serial, CwNumberFormat format, gboolean from_1904)
{
  if (fabs (serial) > LAST_DAY)
    return NULL;
  gint64 ms = format.milliseconds ? llround (serial * DAY_MS) : llround (serial * 86400) * 1000;
  gint64 day = ms / DAY_MS;
  if (format.shown_as == CW_SHOWN_AS_DURATION)
    return write_time (out, ms);
  if (ms < 0)
    {
      /* Only LibreOffice has such days, and it knows that 1900 was no leap year. */
      day = (ms - DAY_MS + 1) / DAY_MS;
      gint64 julian = cw_day_zero (from_1904) + day;
      return format.shown_as == CW_SHOWN_AS_DATE && julian > 0
                 ? write_day (out, julian, ms - day * DAY_MS)
                 : NULL;
    }
  if (day == 0 && (format.shown_as == CW_SHOWN_AS_TIME || !from_1904))
    return write_time (out, ms);
  if (day == 60 && !from_1904)
    return write_date (out, 1900, 2, 29, ms % DAY_MS);
  gint64 julian = cw_day_zero (from_1904) + day + (day < 60 && !from_1904);
  return julian <= LAST_DAY ? write_day (out, julian, ms % DAY_MS) : NULL;
}

gboolean
cw_number_to_text (CwText stored, CwNumberFormat format, gboolean from_1904, CwArena *arena,
                   CwText *text)
{
  gboolean temporal = cw_number_format_is_temporal (format);
  *text = stored;
  if (!temporal && format.n_zeros <= 1 && is_shortest (stored))
    return TRUE;
  char *out = cw_arena_reserve (arena, MAX_TEXT_BYTES), *end = NULL;
  Decimal decimal;
  double number = 0;
  if (!temporal && round_digits (stored, &decimal))
    end = write_decimal (out, decimal, format.n_zeros);
  else if (!parse_double (stored, &number))
    return FALSE;
  else if (temporal)
    end = write_serial (out, number, format, from_1904);
  if (end == NULL)
    end = write_long_integer (out, stored, format.n_zeros);
  if (end == NULL)
    end = write_decimal (out, round_double (number), format.n_zeros);
  *text = cw_arena_commit (arena, end - out);
  return TRUE;
}

/* Most numbers have few decimals, and need no printf(). */
static gboolean
round_short (double number, Decimal *decimal)
{
  double scaled = round (fabs (number) * 1e4);
  if (scaled >= 1e15 || scaled / 1e4 != fabs (number))
    return FALSE;
  char digits[DIGITS] = "";
  int n_digits = 0;
  for (guint64 rest = (guint64) scaled; rest > 0; rest /= 10)
    digits[DIGITS - ++n_digits] = (char) ('0' + rest % 10);
  *decimal = (Decimal){ .n_digits = n_digits, .negative = number < 0 };
  decimal->n_whole = n_digits > 0 ? n_digits - 4 : 0;
  memcpy (decimal->digits, digits + DIGITS - n_digits, n_digits);
  return TRUE;
}

CwText
cw_double_to_text (double number, CwNumberFormat format, gboolean from_1904, CwArena *arena)
{
  if (!isfinite (number))
    return cw_text ("#NUM!");
  char *out = cw_arena_reserve (arena, MAX_TEXT_BYTES);
  char *end =
      cw_number_format_is_temporal (format) ? write_serial (out, number, format, from_1904) : NULL;
  Decimal decimal;
  if (end == NULL)
    end = write_decimal (out, round_short (number, &decimal) ? decimal : round_double (number),
                         format.n_zeros);
  return cw_arena_commit (arena, end - out);
}

gboolean
cw_iso_date_to_text (CwText stored, CwArena *arena, CwText *text)
{
  char string[MAX_STORED_BYTES];
  if (!terminate (stored, string))
    return FALSE;
  const char *colon = strchr (string, ':');
  gboolean has_day = colon != string + 2, has_time = colon != NULL;
  g_autofree char *whole =
      g_strconcat (has_day ? "" : "2000-01-01T", string, has_time ? "" : "T00:00:00", NULL);
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) exact = g_date_time_new_from_iso8601 (whole, utc);
  g_autoptr (GDateTime) moment = exact != NULL ? g_date_time_add (exact, 500) : NULL;
  if (moment == NULL)
    return FALSE;

  int year, month, day;
  g_date_time_get_ymd (moment, &year, &month, &day);
  gint64 ms =
      (gint64) (g_date_time_get_hour (moment) * 60 + g_date_time_get_minute (moment)) * 60000 +
      (gint64) g_date_time_get_second (moment) * 1000 + g_date_time_get_microsecond (moment) / 1000;
  char *out = cw_arena_reserve (arena, MAX_TEXT_BYTES);
  char *end = has_day ? write_date (out, year, month, day, ms) : write_time (out, ms);
  *text = cw_arena_commit (arena, end - out);
  return TRUE;
}

gboolean
cw_iso_duration_to_text (CwText stored, CwArena *arena, CwText *text)
{
  static const char units[] = "DHMS";
  static const double unit_seconds[] = { 86400, 3600, 60, 1 };
  char string[MAX_STORED_BYTES], *at = string;
  if (!terminate (stored, string))
    return FALSE;
  double sign = *at == '-' ? -1 : 1, seconds = 0;
  at += sign < 0;
  if (*at++ != 'P')
    return FALSE;
  while (*at != '\0')
    {
      double count = g_ascii_strtod (at + (*at == 'T'), &at);
      const char *unit = *at != '\0' ? strchr (units, *at++) : NULL;
      if (unit == NULL || !(count >= 0 && count < 1e9))
        return FALSE;
      seconds += count * unit_seconds[unit - units];
    }
  if (seconds > LAST_DAY * 86400.0)
    return FALSE;
  char *out = cw_arena_reserve (arena, MAX_TEXT_BYTES);
  *text = cw_arena_commit (arena, write_time (out, llround (sign * seconds * 1000)) - out);
  return TRUE;
}

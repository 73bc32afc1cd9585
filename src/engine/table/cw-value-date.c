#include "table/cw-value-date.h"

#include "table/cw-text-key.h"
#include "table/cw-value-language.h"

/* The day before a spreadsheet's day 1, were it not for the leap day that they give to 1900. */
#define SERIAL_EPOCH 693594
#define SERIAL_LEAP_DAY 60

typedef struct
{
  const char *at;
  const char *end;
  const CwNotation *notation;
} Scanner;

/* A run of digits, or a month's name, which has none. */
typedef struct
{
  guint value;
  guint digits;
} Part;

static gboolean
take_one_of (Scanner *s, const char *set)
{
  for (; s->at < s->end && *set != '\0'; set++)
    if (*s->at == *set)
      {
        s->at++;
        return TRUE;
      }
  return FALSE;
}

static gboolean
take_word (Scanner *s, const char *word)
{
  gsize len = strlen (word);
  if ((gsize) (s->end - s->at) < len || g_ascii_strncasecmp (s->at, word, len) != 0)
    return FALSE;
  s->at += len;
  return TRUE;
}

static gboolean
take_spaces (Scanner *s)
{
  const char *start = s->at;
  for (const char *p = start; p < s->end && cw_unichar_is_space (cw_utf8_take (&p));)
    s->at = p;
  return s->at > start;
}

static Part
take_number (Scanner *s)
{
  Part part = { 0, 0 };
  for (; s->at < s->end && g_ascii_isdigit (*s->at); s->at++, part.digits++)
    part.value = part.value * 10 + (*s->at - '0');
  return part;
}

static CwText
take_letters (Scanner *s)
{
  const char *start = s->at;
  for (const char *p = start; p < s->end; s->at = p)
    {
      gunichar c = cw_utf8_take (&p);
      if (c < 0x80 ? !g_ascii_isalpha (c) : !g_unichar_isalpha (c) && !g_unichar_ismark (c))
        break;
    }
  return (CwText){ start, s->at - start };
}

static gboolean
take_part (Scanner *s, Part *part)
{
  *part = take_number (s);
  if (part->digits == 0)
    part->value = cw_language_find_month (s->notation->language, take_letters (s));
  return part->digits > 0 || part->value != 0;
}

/* Steps over a word such as the “de” of 3 de mayo de 2024. */
static gboolean
take_filler (Scanner *s)
{
  if (s->notation->language == NULL)
    return FALSE;
  Scanner ahead = *s;
  take_spaces (&ahead);
  if (!cw_language_has_filler (s->notation->language, take_letters (&ahead)))
    return FALSE;
  *s = ahead;
  return TRUE;
}

/* Returns the mark between two parts, a space if there is only that, or 0. */
static char
take_separator (Scanner *s, Part before)
{
  char mark = take_one_of (s, "-/.,") ? s->at[-1] : 0;
  if (before.digits == 0 && mark == '.') /* of an abbreviation: 3-févr.-2024 */
    take_one_of (s, "-/,");
  gboolean filler = take_filler (s);
  return (take_spaces (s) || filler) && mark == 0 ? ' ' : mark;
}

static gboolean
take_clock (Scanner *s)
{
  Part hour = take_number (s);
  if (hour.digits == 4 || hour.digits == 6)
    return hour.value / (hour.digits == 4 ? 100 : 10000) <= 24;
  if (hour.digits == 0 || hour.digits > 2 || hour.value > 24)
    return FALSE;

  guint parts = 0;
  for (; parts < 2 && take_one_of (s, ":."); parts++)
    {
      Part part = take_number (s);
      if (part.digits != 2 || part.value > 59 + parts)
        return FALSE;
    }
  return parts > 0;
}

/* The day is the one written, whatever the time and its zone. */
static gboolean
rest_is_time (Scanner *s)
{
  if (s->at == s->end)
    return TRUE;
  take_filler (s);
  take_one_of (s, ".");
  if (s->at == s->end)
    return TRUE;
  take_one_of (s, ",");
  if (!(take_one_of (s, "Tt") || take_spaces (s)) || !take_clock (s))
    return FALSE;
  if (take_one_of (s, ".,") && take_number (s).digits == 0)
    return FALSE;
  take_spaces (s);
  if (take_word (s, "am") || take_word (s, "pm"))
    take_spaces (s);
  if (take_word (s, "z") || take_word (s, "utc") || take_word (s, "gmt"))
    take_spaces (s);
  if (take_one_of (s, "+-"))
    do
      if (take_number (s).digits == 0)
        return FALSE;
    while (take_one_of (s, ":"));
  return s->at == s->end;
}

static CwDateOutcome
make_day (const CwNotation *notation, Part year, Part month, Part day, guint32 *julian)
{
  if (day.digits == 0 || day.digits > 2 || month.digits > 2)
    return CW_DATE_MALFORMED;
  if (year.digits == 2 && notation->first_year > 0)
    year.value = notation->first_year + (year.value + 100 - notation->first_year % 100) % 100;
  else if (year.digits != 4)
    return year.digits == 2 ? CW_DATE_SHORT_YEAR : CW_DATE_MALFORMED;
  if (!g_date_valid_dmy (day.value, month.value, year.value))
    return CW_DATE_NO_SUCH_DAY;

  /* Years that start in March end on the leap day. */
  guint y = year.value - (month.value <= 2), m = (month.value + 9) % 12;
  *julian = 365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + day.value - 306;
  return CW_DATE_READ;
}

/* A spreadsheet's day, whose fraction is the time. */
static gboolean
is_serial (Scanner s, Part number)
{
  if (number.digits == 0 || number.digits > 5)
    return FALSE;
  if (s.at < s.end && *s.at == s.notation->decimal)
    {
      s.at++;
      take_number (&s);
    }
  return s.at == s.end;
}

CwDateOutcome
cw_date_parse (CwText text, const CwNotation *notation, guint32 *day)
{
  Scanner s = { text.data, text.data + text.len, notation };
  CwDateOrder order = notation->date_order;
  Part a, b, c;

  if (!take_part (&s, &a))
    return CW_DATE_MALFORMED;
  if (notation->serial_dates && is_serial (s, a))
    {
      *day = SERIAL_EPOCH + a.value + (a.value < SERIAL_LEAP_DAY);
      return a.value == 0 || a.value == SERIAL_LEAP_DAY ? CW_DATE_NO_SUCH_DAY : CW_DATE_READ;
    }
  if (a.digits == 8 || (a.digits == 6 && order == CW_DATE_ORDER_YMD))
    return rest_is_time (&s)
               ? make_day (notation, (Part){ a.value / 10000, a.digits - 4 },
                           (Part){ a.value / 100 % 100, 2 }, (Part){ a.value % 100, 2 }, day)
               : CW_DATE_MALFORMED;

  char first = take_separator (&s, a);
  if (!take_part (&s, &b))
    return CW_DATE_MALFORMED;
  char second = take_separator (&s, b);
  if (!take_part (&s, &c) || !rest_is_time (&s))
    return CW_DATE_MALFORMED;

  if (a.digits == 0)
    return make_day (notation, c, a, b, day);
  if (b.digits > 0 && (first != second || first == ','))
    return CW_DATE_MALFORMED;
  if (a.digits == 4 || (order == CW_DATE_ORDER_YMD && c.digits != 4))
    return make_day (notation, a, b, c, day);
  if (b.digits == 0 || order == CW_DATE_ORDER_DMY)
    return make_day (notation, c, b, a, day);

  CwDateOutcome outcome = make_day (notation, c, a, b, day);
  if (order != CW_DATE_ORDER_MDY && (outcome == CW_DATE_READ || outcome == CW_DATE_NO_SUCH_DAY))
    return CW_DATE_NEEDS_ORDER;
  return outcome;
}

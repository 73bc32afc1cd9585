#include "table/cw-value-date.h"

#include "table/cw-text-key.h"
#include "table/cw-value-language.h"

/* Day 0 of a spreadsheet. It is a day early, since spreadsheets take 1900 for a leap year. */
#define SERIAL_EPOCH 693594
#define SERIAL_LEAP_DAY 60
#define DAYS_UNTIL_1904 1462

typedef struct
{
  const char *at;
  const char *end;
  const CwNotation *notation;
} Scanner;

/* One part of a date: a run of digits, or a month's name. */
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

/* 13:30, 13.30.05, 1330 or 133005. */
static gboolean
take_clock (Scanner *s, CwMoment *moment)
{
  Part first = take_number (s);
  guint parts[3] = { first.value }, n = 1;
  if (first.digits == 4 || first.digits == 6)
    {
      n = first.digits / 2;
      for (guint i = n; i-- > 0; first.value /= 100)
        parts[i] = first.value % 100;
    }
  else if (first.digits == 0 || first.digits > 2)
    return FALSE;
  else
    for (; n < 3 && take_one_of (s, ":."); n++)
      {
        Part part = take_number (s);
        if (part.digits != 2)
          return FALSE;
        parts[n] = part.value;
      }
  moment->has_time = TRUE;
  moment->resolution = (n == 3 ? 1 : 60) * CW_NANOSECONDS_IN_SECOND;
  moment->nanoseconds = ((parts[0] * 60 + parts[1]) * 60 + parts[2]) * CW_NANOSECONDS_IN_SECOND;
  return n > 1 && parts[0] <= 24 && parts[1] <= 59 && parts[2] <= 60;
}

static gboolean
take_fraction (Scanner *s, CwMoment *moment)
{
  const char *start = s->at;
  for (; s->at < s->end && g_ascii_isdigit (*s->at); s->at++)
    if (moment->resolution % 10 == 0)
      {
        moment->resolution /= 10;
        moment->nanoseconds += (*s->at - '0') * moment->resolution;
      }
    else
      moment->too_fine |= *s->at != '0';
  return s->at > start;
}

/* Returns whether there is an AM or PM that suits the hour. */
static gboolean
take_half_of_day (Scanner *s, CwMoment *moment)
{
  gint64 half = CW_NANOSECONDS_IN_DAY / 2;
  gboolean morning = take_word (s, "am") || take_word (s, "a.m.");
  if (!morning && !take_word (s, "pm") && !take_word (s, "p.m."))
    return FALSE;
  if (moment->nanoseconds < half + half / 12)
    moment->nanoseconds = moment->nanoseconds % half + (morning ? 0 : half);
  return morning == (moment->nanoseconds < half);
}

/* Z, UTC+1, -08:00 or +0530; or none. */
static gboolean
take_zone (Scanner *s, CwMoment *moment)
{
  moment->has_zone = take_word (s, "z") || take_word (s, "utc") || take_word (s, "gmt");
  take_spaces (s);
  if (!take_one_of (s, "+-"))
    return TRUE;

  int unit = s->at[-1] == '-' ? -3600 : 3600;
  moment->has_zone = TRUE;
  do
    {
      Part part = take_number (s);
      if (part.digits == 0 || part.digits > 4)
        return FALSE;
      int value = (int) part.value;
      moment->zone += part.digits > 2 ? value / 100 * unit + value % 100 * unit / 60 : value * unit;
      unit /= 60;
    }
  while (take_one_of (s, ":"));
  return TRUE;
}

static gboolean
rest_is_time (Scanner *s, CwMoment *moment)
{
  if (s->at == s->end)
    return TRUE;
  take_filler (s);
  take_one_of (s, ".");
  if (s->at == s->end)
    return TRUE;
  take_one_of (s, ",");
  if (!(take_one_of (s, "Tt") || take_spaces (s)) || !take_clock (s, moment) ||
      (take_one_of (s, ".,") && !take_fraction (s, moment)))
    return FALSE;
  take_spaces (s);
  take_half_of_day (s, moment);
  take_spaces (s);
  return take_zone (s, moment) && s->at == s->end;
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

  /* Count years from March, so that the leap day comes last. */
  guint y = year.value - (month.value <= 2), m = (month.value + 9) % 12;
  *julian = 365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + day.value - 306;
  return CW_DATE_READ;
}

/* A spreadsheet's day, whose fraction is the time. That is taken to the nearest second, since few
 * times have an exact one. */
static gboolean
read_serial_time (Scanner s, Part number, CwMoment *moment)
{
  if (number.digits == 0 || number.digits > 5)
    return FALSE;
  double seconds = 0, unit = 86400;
  if (s.at < s.end && *s.at == s.notation->decimal)
    for (s.at++; s.at < s.end && g_ascii_isdigit (*s.at); s.at++)
      seconds += (*s.at - '0') * (unit /= 10);
  if (s.at != s.end)
    return FALSE;
  moment->has_time = seconds > 0;
  moment->resolution = CW_NANOSECONDS_IN_SECOND;
  moment->nanoseconds = MIN ((gint64) (seconds + 0.5), 86399) * CW_NANOSECONDS_IN_SECOND;
  return TRUE;
}

static CwDateOutcome
make_serial_day (const CwNotation *notation, guint number, guint32 *day)
{
  if (notation->from_1904)
    {
      *day = SERIAL_EPOCH + DAYS_UNTIL_1904 + number;
      return CW_DATE_READ;
    }
  *day = SERIAL_EPOCH + number + (number < SERIAL_LEAP_DAY);
  return number == 0 || number == SERIAL_LEAP_DAY ? CW_DATE_NO_SUCH_DAY : CW_DATE_READ;
}

CwDateOutcome
cw_date_parse (CwText text, const CwNotation *notation, CwMoment *moment)
{
  Scanner s = { text.data, text.data + text.len, notation };
  CwDateOrder order = notation->date_order;
  guint32 *day = &moment->day;
  Part a, b, c;

  *moment = (CwMoment){ 0 };
  if (!take_part (&s, &a))
    return CW_DATE_MALFORMED;
  if (notation->serial_dates && read_serial_time (s, a, moment))
    return make_serial_day (notation, a.value, day);
  if (a.digits == 8 || (a.digits == 6 && order == CW_DATE_ORDER_YMD))
    return rest_is_time (&s, moment)
               ? make_day (notation, (Part){ a.value / 10000, a.digits - 4 },
                           (Part){ a.value / 100 % 100, 2 }, (Part){ a.value % 100, 2 }, day)
               : CW_DATE_MALFORMED;

  char first = take_separator (&s, a);
  if (!take_part (&s, &b))
    return CW_DATE_MALFORMED;
  char second = take_separator (&s, b);
  if (!take_part (&s, &c) || !rest_is_time (&s, moment))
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

gboolean
cw_moment_parse (CwText text, const CwNotation *notation, CwMoment *moment)
{
  return cw_date_parse (cw_text_strip (text, cw_unichar_is_blank), notation, moment) ==
         CW_DATE_READ;
}

/* Without a colon or an AM or PM, 7.20 and 0720 could as well be numbers. */
gboolean
cw_time_parse (CwText text, CwMoment *moment)
{
  Scanner s = { text.data, text.data + text.len }, after_hour = s;
  Part hour = take_number (&after_hour);
  gboolean has_colon = take_one_of (&after_hour, ":");

  *moment = (CwMoment){ 0 };
  if (hour.digits == 0 || hour.digits > 2)
    return FALSE;
  if (!take_clock (&s, moment) && (has_colon || s.at != after_hour.at || hour.value > 12))
    return FALSE;
  if (moment->resolution == CW_NANOSECONDS_IN_SECOND && take_one_of (&s, ".,") &&
      !take_fraction (&s, moment))
    return FALSE;
  take_spaces (&s);
  return (s.at == s.end ? has_colon : take_half_of_day (&s, moment) && s.at == s.end) &&
         moment->nanoseconds <= CW_NANOSECONDS_IN_DAY;
}

#include "formats/statistics/cw-stat-value.h"

#include <float.h>
#include <math.h>

#define ROOM 64
#define DAY_SECONDS 86400

/* Julian days, as GDate counts them. */
#define SPSS_DAY_ZERO 577735 /* 1582-10-14 */
#define DAY_OF_1960 715510
#define LAST_DAY 3652059 /* 9999-12-31 */

/* In a column of SPSS dates, anything below this is a code such as 99, not a day before 1586. */
#define SPSS_FIRST_DATE 1e8

/* Display formats */

/* @names has a space before and after each. */
static gboolean
is_among (const char *name, gsize len, const char *names)
{
  g_autofree char *word = g_strdup_printf (" %.*s ", (int) len, name);
  return strstr (names, word) != NULL;
}

static CwStatMeaning
find_stata_meaning (const char *format)
{
  static const char letters[] = "dcCwmqh";
  static const CwStatMeaning meanings[] = { CW_STAT_DATE,     CW_STAT_DATE_TIME, CW_STAT_LEAP_TIME,
                                            CW_STAT_WEEK,     CW_STAT_MONTH,     CW_STAT_QUARTER,
                                            CW_STAT_HALF_YEAR };
  format += strspn (format, "%-");
  if (format[0] == 'd')
    return CW_STAT_DATE;
  const char *letter = format[0] == 't' && format[1] != '\0' ? strchr (letters, format[1]) : NULL;
  if (letter == NULL)
    return CW_STAT_NUMBER;
  if (*letter == 'c' && format[2] != '\0' && strpbrk (format + 2, "CcYyJjNnDdWwq") == NULL)
    return CW_STAT_CLOCK;
  return meanings[letter - letters];
}

CwStatMeaning
cw_stat_find_meaning (CwStatProgram program, const char *format)
{
  static const char *const names[][3] = {
    [CW_SPSS] = { " DATE ADATE EDATE JDATE SDATE QYR MOYR WKYR ", " DATETIME YMDHMS ",
                  " TIME DTIME MTIME " },
    [CW_SAS] = { " DATE DAY DOWNAME JULDAY JULIAN MINGUO MONNAME MONTH MONYY NENGO QTR QTRR WEEKDATE"
                 " WEEKDATX WEEKDAY WEEKU WEEKV WEEKW WORDDATE WORDDATX YEAR YYMMDD YYMON B8601DA E8601DA"
                 " IS8601DA EURDFDD EURDFDE EURDFMY EURDFWDX EURDFWKX NLDATE NLDATEL NLDATEM NLDATES"
                 " NLDATEW NLDATEYM ",
                 " DATETIME DATEAMPM DTDATE DTMONYY DTWKDATX DTYEAR DTYYQC MDYAMPM B8601DN B8601DT"
                 " B8601DX B8601DZ E8601DN E8601DT E8601DX E8601DZ IS8601DN IS8601DT IS8601DZ"
                 " EURDFDT NLDATM NLDATMAP NLDATML NLDATMM NLDATMS ",
                 " TIME TIMEAMPM TOD HHMM HOUR MMSS B8601TM B8601TZ E8601TM E8601TZ IS8601TM NLTIME"
                 " NLTIMAP " },
  };
  if (format == NULL)
    return CW_STAT_NUMBER;
  if (program == CW_STATA)
    return find_stata_meaning (format);

  g_autofree char *name = g_ascii_strup (format, -1);
  gsize len = strlen (name);
  while (len > 0 && (g_ascii_isdigit (name[len - 1]) || name[len - 1] == '.'))
    len--;
  for (int i = 0; i < 3; i++)
    if (is_among (name, len, names[program][i]))
      return CW_STAT_DATE + i;

  /* These of SAS may end in a letter that chooses the separator. */
  len -= len > 0 && strchr ("BCDNPS", name[len - 1]) != NULL;
  return is_among (name, len, " DDMMYY MMDDYY MMYY YYMM YYMMDD YYQ YYQR ") ? CW_STAT_DATE
                                                                           : CW_STAT_NUMBER;
}

/* Numbers */

static char *
write_digits (char *out, guint64 number, int least_digits)
{
  int n = 1;
  for (guint64 rest = number / 10; rest > 0; rest /= 10)
    n++;
  n = MAX (n, least_digits);
  for (int i = n; i-- > 0; number /= 10)
    out[i] = (char) ('0' + number % 10);
  return out + n;
}

static gboolean
gives_back (double read, double number, gboolean single)
{
  return (single ? (float) read : read) == number;
}

/* Tries more and more decimals. Below 10^15 the division rounds just as reading the digits would.
 * Returns NULL for a number that needs more. */
static char *
write_short_number (char *out, double number, gboolean single, char decimal)
{
  double size = fabs (number), scale = 1;
  for (int n_decimals = 0; size * scale < 1e15 && (size >= 1e-7 || size == 0); n_decimals++)
    {
      guint64 digits = (guint64) (size * scale + 0.5);
      if (gives_back ((double) digits / scale, size, single))
        {
          if (number < 0)
            *out++ = '-';
          out = write_digits (out, digits, n_decimals + 1);
          memmove (out - n_decimals + 1, out - n_decimals, n_decimals);
          out[-n_decimals] = decimal;
          return out + (n_decimals > 0);
        }
      scale *= 10;
    }
  return NULL;
}

static char *
write_number (char *out, double number, gboolean single, char decimal)
{
  char *end = write_short_number (out, number, single, decimal), format[16];
  if (end != NULL)
    return end;

  int n_digits = single || fabs (number) < DBL_MIN ? 0 : DBL_DIG - 1;
  do
    {
      g_snprintf (format, sizeof format, "%%.%dg", ++n_digits);
      g_ascii_formatd (out, ROOM, format, number);
    }
  while (n_digits < DBL_DECIMAL_DIG && !gives_back (g_ascii_strtod (out, NULL), number, single));

  /* Only the very large and the very small keep an exponent. */
  const char *exponent = strchr (out, 'e');
  if (exponent != NULL && fabs (number) >= 1e-7 && fabs (number) < 1e21)
    {
      int n_decimals = n_digits - 1 - (int) g_ascii_strtoll (exponent + 1, NULL, 10);
      g_snprintf (format, sizeof format, "%%.%df", fabs (number) < 1 ? n_decimals : 0);
      g_ascii_formatd (out, ROOM, format, number);
    }
  return out + strlen (g_strdelimit (out, ".", decimal));
}

/* Dates and times */

/* Large counts of seconds are too coarse for microseconds, and would show noise. */
static gint64
to_microseconds (double seconds)
{
  double whole = floor (seconds), part = seconds - whole, rounded = round (part * 1e3) / 1e3;
  return (gint64) whole * G_USEC_PER_SEC +
         llround ((fabs (part - rounded) <= fabs (seconds) * DBL_EPSILON ? rounded : part) * 1e6);
}

static char *
write_time (char *out, gint64 microseconds)
{
  guint64 seconds = ABS (microseconds) / G_USEC_PER_SEC, part = ABS (microseconds) % G_USEC_PER_SEC;
  if (microseconds < 0)
    *out++ = '-';
  out = write_digits (out, seconds / 3600, 2);
  out = write_digits (stpcpy (out, ":"), seconds / 60 % 60, 2);
  out = write_digits (stpcpy (out, ":"), seconds % 60, 2);
  return part == 0 ? out : write_digits (stpcpy (out, "."), part, 6) - (part % 1000 == 0 ? 3 : 0);
}

/* Days from 1960 to the start of a month, which counts from 1960 too. NAN outside the calendar. */
static double
count_days_to_month (double month)
{
  double year = 1960 + floor (month / 12);
  if (!(year >= 1 && year <= 9999))
    return NAN;
  GDate date;
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, 1, (int) (month - (year - 1960) * 12) + 1, (GDateYear) year);
  return (double) g_date_get_julian (&date) - DAY_OF_1960;
}

static double
drop_leap_seconds (double seconds)
{
  /* The half-years, from 1960, that began after one. */
  static const guint8 halves[] = { 25, 26, 28, 30, 32, 34, 36, 38, 40, 43, 45,  47,  51, 56,
                                   60, 62, 65, 67, 69, 72, 75, 78, 92, 98, 105, 111, 114 };
  for (guint i = 0;
       i < G_N_ELEMENTS (halves) && seconds >= count_days_to_month (halves[i] * 6) * DAY_SECONDS;
       i++)
    seconds--;
  return seconds;
}

/* From the program's own day zero. */
static double
to_seconds (double number, CwStatProgram program, CwStatMeaning meaning)
{
  double period = floor (number), year = floor (period / 52);
  switch (meaning)
    {
    case CW_STAT_DATE:
      return program == CW_SPSS ? number : number * DAY_SECONDS;
    case CW_STAT_LEAP_TIME:
      return drop_leap_seconds (number / 1000);
    case CW_STAT_WEEK:
      return (count_days_to_month (year * 12) + (period - year * 52) * 7) * DAY_SECONDS;
    case CW_STAT_MONTH:
      return count_days_to_month (period) * DAY_SECONDS;
    case CW_STAT_QUARTER:
      return count_days_to_month (period * 3) * DAY_SECONDS;
    case CW_STAT_HALF_YEAR:
      return count_days_to_month (period * 6) * DAY_SECONDS;
    default:
      return program == CW_STATA ? number / 1000 : number;
    }
}

/* Returns NULL for a number that is outside the calendar. */
static char *
write_moment (char *out, double number, CwStatProgram program, CwStatMeaning meaning)
{
  double seconds = to_seconds (number, program, meaning);
  if (!(fabs (seconds) < (double) LAST_DAY * DAY_SECONDS))
    return NULL;
  gint64 time = to_microseconds (seconds);
  if (meaning == CW_STAT_TIME || (meaning == CW_STAT_CLOCK && time >= 0 && time < G_TIME_SPAN_DAY))
    return write_time (out, time);

  time += (program == CW_SPSS ? SPSS_DAY_ZERO : DAY_OF_1960) * G_TIME_SPAN_DAY;
  gint64 day = time / G_TIME_SPAN_DAY;
  if (day < 1 || day > LAST_DAY || (program == CW_SPSS && seconds < SPSS_FIRST_DATE))
    return NULL;
  GDate date;
  g_date_clear (&date, 1);
  g_date_set_julian (&date, day);
  out = write_digits (out, g_date_get_year (&date), 4);
  out = write_digits (stpcpy (out, "-"), g_date_get_month (&date), 2);
  out = write_digits (stpcpy (out, "-"), g_date_get_day (&date), 2);
  time %= G_TIME_SPAN_DAY;
  gboolean has_time = time != 0 || (meaning > CW_STAT_DATE && meaning < CW_STAT_WEEK);
  return has_time ? write_time (stpcpy (out, " "), time) : out;
}

CwText
cw_stat_spell (double number, CwStatProgram program, CwStatMeaning meaning, char decimal,
               CwArena *arena)
{
  char *out = cw_arena_reserve (arena, ROOM);
  char *end = meaning >= CW_STAT_DATE ? write_moment (out, number, program, meaning) : NULL;
  if (end == NULL)
    end = write_number (out, number, meaning == CW_STAT_FLOAT, decimal);
  return cw_arena_commit (arena, end - out);
}

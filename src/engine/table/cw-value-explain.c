/* Why a cell is not of its column's type, and the setting that would read it. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "table/cw-text-key.h"
#include "table/cw-value-date.h"
#include "table/cw-value-notation.h"
#include "table/cw-value-number.h"

#define MOST_READINGS 2

static const char *const orders[] = {
  [CW_DATE_ORDER_DMY] = "dmy",
  [CW_DATE_ORDER_MDY] = "mdy",
  [CW_DATE_ORDER_YMD] = "ymd",
};

static CwNumberOutcome
try_number (CwText text, char decimal, gunichar thousands)
{
  CwValue value;
  CwSpelling spelling;
  return cw_number_parse (text, &(CwNotation){ decimal, thousands }, &value, &spelling);
}

/* Finds the nearest notation that reads @text. */
static gboolean
find_notation (CwText text, const CwNotation *notation, CwNotation *found)
{
  CwNotation others[CW_MOST_NOTATIONS];
  for (guint i = 0, n = cw_notation_list_others (notation, CW_VALUE_REAL, others); i < n; i++)
    if (try_number (text, others[i].decimal, others[i].thousands) == CW_NUMBER_READ)
      {
        *found = others[i];
        return TRUE;
      }
  return FALSE;
}

static gboolean
is_priced_resource (const char *text)
{
  return g_regex_match_simple ("^-?[0-9.]+(:-?[0-9.]*){2}:([^:0-9][^:]*)?$", text, 0, 0);
}

static char *
explain_marks (CwText text, const char *shown, const CwNotation *notation, const CwNotation *found,
               const char **setting)
{
  const char *decimal = cw_key_label ("decimal"), *thousands = cw_key_label ("thousands");
  gboolean same_decimal = found->decimal == notation->decimal;

  *setting = same_decimal ? "thousands" : "decimal";
  if (!same_decimal && found->thousands != 0)
    return g_strdup_printf (
        _ ("“%s” is not a number as this file is read. Set “%s” to “%c” and “%s” to “%c”."), shown,
        decimal, found->decimal, thousands, (char) found->thousands);
  if (!same_decimal && try_number (text, notation->decimal, found->decimal) == CW_NUMBER_READ)
    return g_strdup_printf (
        _ ("“%s” is not a number as this file is read. Set “%s” or “%s” to “%c”, whichever it marks."),
        shown, decimal, thousands, found->decimal);
  return g_strdup_printf (_ ("“%s” is not a number as this file is read. Set “%s” to “%c”."), shown,
                          cw_key_label (*setting),
                          same_decimal ? (char) found->thousands : found->decimal);
}

static char *
explain_number (CwText text, const char *shown, const CwNotation *notation, const char **setting)
{
  const char *types = cw_key_label ("types");
  CwNumberOutcome outcome = try_number (text, notation->decimal, notation->thousands);
  CwNotation found;

  if (outcome == CW_NUMBER_READ)
    return g_strdup_printf (_ ("“%s” is not a whole number. Make the column real in “%s”."), shown,
                            types);
  if (outcome == CW_NUMBER_TOO_LONG)
    return g_strdup_printf (
        _ ("“%s” has too many digits to be compared exactly. Make the column text in “%s”."), shown,
        types);
  if (find_notation (text, notation, &found))
    return explain_marks (text, shown, notation, &found, setting);
  if (is_priced_resource (shown))
    return g_strdup_printf (
        _ ("“%s” is not a number but a CC Record’s quantity, cost, rate and unit. Make the column text in “%s”, and take out the part that you need with a pattern."),
        shown, types);
  return g_strdup_printf (_ ("“%s” is not a number. Correct it, or make the column text in “%s”."),
                          shown, types);
}

static gboolean
is_date (CwText text, CwNotation notation)
{
  CwMoment moment;
  return cw_date_parse (text, &notation, &moment) == CW_DATE_READ;
}

static char *
explain_missing_day (CwText text, const char *shown, CwNotation notation, const char **setting)
{
  for (guint order = CW_DATE_ORDER_DMY; order < G_N_ELEMENTS (orders); order++)
    {
      notation.date_order = order;
      if (!is_date (text, notation))
        continue;
      *setting = "date_order";
      return g_strdup_printf (_ ("“%s” is not a date in the declared order. Set “%s” to “%s”."),
                              shown, cw_key_label (*setting),
                              cw_key_value_label (*setting, orders[order]));
    }
  return g_strdup_printf (
      _ ("“%s” is not a day in the calendar. Correct it, or make the column text in “%s”."), shown,
      cw_key_label ("types"));
}

static char *
explain_malformed_date (CwText text, const char *shown, CwNotation notation, const char **setting)
{
  notation.serial_dates = TRUE;
  if (text.len >= 5 && is_date (text, notation))
    {
      *setting = "serial_dates";
      return g_strdup_printf (_ ("“%s” is not a date. If it is a spreadsheet’s day, turn on “%s”."),
                              shown, cw_key_label (*setting));
    }
  if (notation.language == NULL &&
      g_regex_match_simple ("^\\d\\d?\\W+(\\pL\\pL )?\\pL{3,}\\W+(\\pL\\pL )?\\d{2,4}\\b", shown, 0,
                            0))
    {
      *setting = "language";
      return g_strdup_printf (
          _ ("“%s” is not a date in English. Set “%s” to the month’s language."), shown,
          cw_key_label (*setting));
    }
  return g_strdup_printf (
      _ ("“%s” is not a date. Write it like 2024-03-31, or make the column text in “%s”."), shown,
      cw_key_label ("types"));
}

static char *
explain_date (CwText text, const char *shown, const CwNotation *notation, const char **setting)
{
  CwMoment moment;

  switch (cw_date_parse (text, notation, &moment))
    {
    case CW_DATE_NEEDS_ORDER:
      *setting = "date_order";
      return g_strdup_printf (
          _ ("“%s” is a date whose order must be declared. Set “%s” to “%s” (day first) or “%s” (month first)."),
          shown, cw_key_label (*setting), cw_key_value_label (*setting, "dmy"),
          cw_key_value_label (*setting, "mdy"));
    case CW_DATE_SHORT_YEAR:
      *setting = "first_year";
      return g_strdup_printf (
          _ ("“%s” does not say its century. Set “%s” to the earliest year that it can mean, such as 1950."),
          shown, cw_key_label (*setting));
    case CW_DATE_NO_SUCH_DAY:
      return explain_missing_day (text, shown, *notation, setting);
    default:
      return explain_malformed_date (text, shown, *notation, setting);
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
    return explain_date (text, shown, notation, setting);
  if (type == CW_VALUE_TIME)
    return g_strdup_printf (
        _ ("“%s” is not a time of day. Write it like 14:30 or 2:30 PM, or make the column text in “%s”."),
        shown, cw_key_label ("types"));
  if (type == CW_VALUE_BOOLEAN)
    return g_strdup_printf (
        _ ("“%s” is none of true, false, yes, no, y, n, 1 and 0. Correct it, or make the column text in “%s”."),
        shown, cw_key_label ("types"));
  return explain_number (text, shown, notation, setting);
}

static void
add_number_fix (GError *error, const CwNotation *now, const CwNotation *other)
{
  const char *label = other->decimal == now->decimal ? _ ("Use Thousands Mark")
                      : other->decimal == ','        ? _ ("Use Decimal Comma")
                                                     : _ ("Use Decimal Point");
  cw_error_add_fix (error, label, "thousands", NULL, (char[]){ (char) other->thousands, 0 });
  cw_error_add_fix (error, NULL, "decimal", NULL, (char[]){ other->decimal, 0 });
}

static void
add_date_fix (GError *error, const CwNotation *now, const CwNotation *other)
{
  const char *const labels[] = { [CW_DATE_ORDER_DMY] = _ ("Read Day First"),
                                 [CW_DATE_ORDER_MDY] = _ ("Read Month First"),
                                 [CW_DATE_ORDER_YMD] = _ ("Read Year First") };
  g_autofree char *year = g_strdup_printf ("%d", other->first_year);
  g_autofree char *century = g_strdup_printf (_ ("Use Years From %s"), year);
  if (other->serial_dates != now->serial_dates)
    cw_error_add_fix (error, _ ("Read Day Numbers"), "serial_dates", NULL, "true");
  else if (other->first_year != now->first_year)
    cw_error_add_fix (error, century, "first_year", NULL, year);
  else
    cw_error_add_fix (error, labels[other->date_order], "date_order", NULL,
                      orders[other->date_order]);
}

void
cw_value_add_fixes (GError *error, CwText text, CwValueType type, const CwNotation *notation)
{
  CwNotation others[CW_MOST_NOTATIONS];
  CwValue value, first = 0;
  if (type == CW_VALUE_INTEGER && cw_value_parse (text, CW_VALUE_REAL, notation, &value))
    {
      cw_error_add_fix (error, _ ("Allow Fractions"), "types", NULL, "real");
      return;
    }

  guint n = cw_notation_list_others (notation, type, others), n_added = 0;
  for (guint i = 0; i < n && n_added < MOST_READINGS; i++)
    {
      /* Offer each order of day and month even where they agree on this date, but a century
       * once. */
      if (!cw_value_parse (text, type, &others[i], &value) ||
          (n_added > 0 &&
           (type == CW_VALUE_DATE ? others[i].first_year != notation->first_year ||
                                        others[i].serial_dates != notation->serial_dates
                                  : value == first)))
        continue;
      (type == CW_VALUE_DATE ? add_date_fix : add_number_fix) (error, notation, &others[i]);
      first = value;
      n_added++;
    }
}

GError *
cw_value_explain_with_fixes (CwText text, CwValueType type, const CwNotation *notation)
{
  const char *setting;
  GError *error = NULL;
  g_autofree char *why = cw_value_explain (text, type, notation, &setting);
  cw_fail (&error, CW_ERROR_DATA, setting, "%s", why);
  cw_value_add_fixes (error, text, type, notation);
  return error;
}

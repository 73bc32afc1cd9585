#include "config.h"

#include "table/cw-value-notation.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "table/cw-value-language.h"
#include "table/cw-value.h"

#define EARLIEST_FIRST_YEAR 1000
#define LATEST_FIRST_YEAR 9900
#define USUAL_FIRST_YEAR 1950

gboolean
cw_notation_complete (CwNotation *notation, const char *decimal, const char *thousands,
                      const char *language, GError **error)
{
  decimal = decimal != NULL ? decimal : ".";
  thousands = thousands != NULL ? thousands : "";
  notation->decimal = decimal[0];
  notation->thousands = g_utf8_get_char (thousands);

  if (!g_str_equal (decimal, ".") && !g_str_equal (decimal, ","))
    return cw_fail (error, CW_ERROR_PROJECT, "decimal",
                    _ ("“%s” cannot be the decimal mark. Set “%s” to a point or a comma."), decimal,
                    cw_key_label ("decimal"));
  if (g_utf8_strlen (thousands, -1) > 1 || g_str_equal (thousands, decimal) ||
      g_ascii_isalnum (thousands[0]) || thousands[0] == '-' || thousands[0] == '+')
    return cw_fail (
        error, CW_ERROR_PROJECT, "thousands",
        _ ("“%s” cannot be the thousands mark. Set “%s” to one mark that differs from the decimal mark."),
        thousands, cw_key_label ("thousands"));
  if (notation->first_year != 0 &&
      (notation->first_year < EARLIEST_FIRST_YEAR || notation->first_year > LATEST_FIRST_YEAR))
    return cw_fail (error, CW_ERROR_PROJECT, "first_year",
                    _ ("Set “%s” to a year of four digits, such as 1950."),
                    cw_key_label ("first_year"));

  if (language == NULL || language[0] == '\0')
    return TRUE;
  notation->language = cw_language_get (language);
  return notation->language != NULL ||
         cw_fail (error, CW_ERROR_PROJECT, "language",
                  _ ("“%s” is not the code of a language. Set “%s” to one such as fr or pt-BR."),
                  language, cw_key_label ("language"));
}

gboolean
cw_notation_equal (const CwNotation *a, const CwNotation *b)
{
  return a->decimal == b->decimal && a->thousands == b->thousands &&
         a->date_order == b->date_order && a->from_1904 == b->from_1904 &&
         a->first_year == b->first_year && a->serial_dates == b->serial_dates &&
         a->language == b->language;
}

void
cw_notation_append_fingerprint (const CwNotation *notation, GString *out)
{
  g_string_append_printf (out, "%c %u %d %d %d %d %d %p ", notation->decimal, notation->thousands,
                          notation->date_order, notation->from_1904, notation->first_year,
                          notation->serial_dates, notation->omits_midnight,
                          (gconstpointer) notation->language);
}

static guint
list_for_numbers (const CwNotation *notation, CwNotation *others)
{
  static const gunichar marks[] = { 0, ',', '.', ' ', '\'' };
  guint n = 0;
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    for (guint swapped = 0; swapped < 2; swapped++)
      {
        others[n] = (CwNotation){ (notation->decimal == '.') == swapped ? ',' : '.', marks[i] };
        n += marks[i] != (gunichar) others[n].decimal;
      }
  return n;
}

guint
cw_notation_list_others (const CwNotation *notation, CwValueType type, CwNotation *others)
{
  if (type != CW_VALUE_DATE)
    return cw_value_type_is_number (type) ? list_for_numbers (notation, others) : 0;

  guint n = 0;
  for (guint with_century = 0; with_century <= (notation->first_year == 0); with_century++)
    for (guint order = CW_DATE_ORDER_DMY; order <= CW_DATE_ORDER_YMD; order++, n++)
      {
        others[n] = *notation;
        others[n].date_order = order;
        others[n].first_year += with_century ? USUAL_FIRST_YEAR : 0;
      }
  others[n] = *notation;
  others[n].serial_dates = TRUE;
  return n + 1;
}

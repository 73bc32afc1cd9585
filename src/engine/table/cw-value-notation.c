#include "config.h"

#include "table/cw-value-notation.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "table/cw-value-language.h"

#define EARLIEST_FIRST_YEAR 1000
#define LATEST_FIRST_YEAR 9900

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
  if (!cw_languages_load (error))
    return FALSE;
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
         a->date_order == b->date_order && a->amounts == b->amounts &&
         a->first_year == b->first_year && a->serial_dates == b->serial_dates &&
         a->language == b->language;
}

void
cw_notation_append_fingerprint (const CwNotation *notation, GString *out)
{
  g_string_append_printf (out, "%c %u %d %d %d %d %p ", notation->decimal, notation->thousands,
                          notation->date_order, notation->amounts, notation->first_year,
                          notation->serial_dates, (gconstpointer) notation->language);
}

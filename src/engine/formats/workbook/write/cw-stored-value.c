#include "config.h"

#include "formats/workbook/write/cw-stored-value.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/sheet/cw-cell-range.h"
#include "formats/workbook/sheet/cw-cell-text.h"
#include "table/cw-value.h"

#define MOST_DIGITS 15
#define DECIMALS 18 /* of a CwValue */

/* From the first digit that is not 0 to the last, before any exponent. */
static guint
count_significant_digits (CwText text)
{
  guint n_digits = 0, n_significant = 0;
  for (gsize i = 0; i < text.len && g_ascii_tolower (text.data[i]) != 'e'; i++)
    if (g_ascii_isdigit (text.data[i]) && (n_digits > 0 || text.data[i] != '0'))
      {
        n_digits++;
        n_significant = text.data[i] != '0' ? n_digits : n_significant;
      }
  return n_significant;
}

static gboolean
spell_number (CwText text, CwValue value, char *number)
{
  CwValue size = value < 0 ? -value : value;
  if (size / CW_VALUE_ONE > G_MAXINT64)
    return FALSE;
  int len = g_snprintf (number, CW_STORED_NUMBER_SIZE, "%s%" G_GINT64_FORMAT ".%0*" G_GINT64_FORMAT,
                        value < 0 ? "-" : "", (gint64) (size / CW_VALUE_ONE), DECIMALS,
                        (gint64) (size % CW_VALUE_ONE));
  while (number[len - 1] == '0')
    len--;
  number[number[len - 1] == '.' ? len - 1 : len] = '\0';

  /* The text may have had more decimals than a CwValue has. */
  guint n_digits = count_significant_digits (cw_text (number));
  return n_digits <= MOST_DIGITS && count_significant_digits (text) <= n_digits;
}

/* The seconds in "13:30" or "13:30:00" at the end of @text; -1 for a time with more to it. */
static int
read_time (CwText text, const char *colon)
{
  const char *end = text.data + text.len;
  if (colon - text.data < 3 || (end - colon != 3 && end - colon != 6))
    return -1;
  int seconds = 0;
  for (int i = 0; i < 3; i++)
    {
      const char *at = colon - 2 + (gssize) 3 * i;
      int part = 0;
      if (at < end)
        {
          if (!g_ascii_isdigit (at[0]) || !g_ascii_isdigit (at[1]) ||
              strchr (i == 0 ? " T" : ":", at[-1]) == NULL)
            return -1;
          part = (at[0] - '0') * 10 + at[1] - '0';
        }
      if (part >= (i == 0 ? 24 : 60))
        return -1;
      seconds = seconds * 60 + part;
    }
  return seconds;
}

/* The time of day in a day number such as 45400.5, or 0. */
static double
read_day_fraction (CwText text, const CwNotation *notation)
{
  CwValue days;
  return notation->serial_dates && cw_value_parse_plain (text, CW_VALUE_REAL, notation, &days)
             ? (double) (days % CW_VALUE_ONE) / (double) CW_VALUE_ONE
             : 0;
}

static CwStoreAs
spell_date (CwText text, gint64 julian, const CwNotation *notation, gboolean from_1904,
            char *number)
{
  const char *colon = memchr (text.data, ':', text.len);
  int seconds = colon != NULL ? read_time (text, colon) : 0;
  gint64 day = julian - cw_day_zero (from_1904);

  /* Programs disagree on the days before March 1900. */
  if (seconds < 0 || day < (from_1904 ? 1 : 61))
    return CW_STORE_TEXT;
  double fraction = colon != NULL ? seconds / 86400.0 : read_day_fraction (text, notation);
  g_ascii_formatd (number, CW_STORED_NUMBER_SIZE, "%.16g", (double) day + fraction);
  return colon != NULL || fraction > 0 ? CW_STORE_DATE_TIME : CW_STORE_DATE;
}

CwStoreAs
cw_choose_storage (CwText text, CwValueType type, const CwNotation *notation, gboolean from_1904,
                   char number[CW_STORED_NUMBER_SIZE], gunichar *currency)
{
  CwValue value;
  CwSpelling spelling = { 0 };
  if (currency != NULL)
    *currency = 0;
  if (text.len == 0)
    return CW_STORE_NOTHING;
  if (type == CW_VALUE_TEXT || type == CW_VALUE_UNSET ||
      !cw_value_parse_spelled (text, type, notation, &value, &spelling))
    return CW_STORE_TEXT;
  if (type == CW_VALUE_DATE)
    return spell_date (text, (gint64) value, notation, from_1904, number);
  if (type == CW_VALUE_BOOLEAN)
    {
      g_strlcpy (number, value != 0 ? "1" : "0", CW_STORED_NUMBER_SIZE);
      return CW_STORE_BOOLEAN;
    }
  if (!spell_number (text, value, number))
    return CW_STORE_TEXT;
  if (currency != NULL)
    *currency = spelling.currency;
  return CW_STORE_NUMBER;
}

CwValueType
cw_recall_value_type (CwText text)
{
  if (text.len < 2)
    return CW_VALUE_REAL;
  if (text.data[0] == 'T' || text.data[0] == 'F')
    return CW_VALUE_BOOLEAN;
  if (text.len >= 10 && text.data[4] == '-')
    return CW_VALUE_DATE;
  gboolean padded = text.data[0] == '0' && g_ascii_isdigit (text.data[1]);
  return padded || text.data[0] == '#' || memchr (text.data, ':', text.len) != NULL ? CW_VALUE_TEXT
                                                                                    : CW_VALUE_REAL;
}

CwValueType
cw_choose_cell_type (const CwOutputRows *out, guint column, guint row, CwText text)
{
  const CwOutputLayout *layout = out->layout;
  CwValueType type = layout->schema->columns[column].type;
  int from = layout->made_from != NULL ? layout->made_from[column] : -1;
  if (from < 0 || cw_workbook_source_from (layout->source) == NULL)
    return type;
  const CwCellRows *cells = cw_cell_rows_from (out->rows);
  gsize at = (gsize) row * cells->width + from;
  if (!(cells->marks[at] & CW_MARK_VALUE) || !cw_text_equal (text, cells->cells[at]))
    return type;

  /* A type given to the source's own column holds, so that a day number becomes a date. */
  CwValue value;
  gboolean is_typed = layout->columns[column].source >= 0 && type != CW_VALUE_TEXT &&
                      type != CW_VALUE_UNSET &&
                      cw_value_parse (text, type, &layout->schema->notation, &value);
  return is_typed ? type : cw_recall_value_type (text);
}

gboolean
cw_check_cell_length (CwText text, const char *path, guint32 row, guint32 column, GError **error)
{
  /* Excel counts in UTF-16. */
  gsize n_units = 0;
  for (gsize i = 0; text.len > CW_SHEET_CELL_CHARACTERS && i < text.len; i++)
    n_units += ((text.data[i] & 0xc0) != 0x80) + ((guchar) text.data[i] >= 0xf0);
  if (n_units <= CW_SHEET_CELL_CHARACTERS)
    return TRUE;
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GString) cell = g_string_new (NULL);
  cw_append_cell_name (cell, row, column);
  return cw_fail (
      error, CW_ERROR_LIMIT, "path",
      _ ("%s, %s: a workbook’s cell holds at most 32,767 characters. Write CSV instead."), name,
      cell->str);
}

gboolean
cw_fail_sheet_full (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  return cw_fail (
      error, CW_ERROR_LIMIT, "path",
      _ ("%s: a sheet holds at most 1,048,576 rows and 16,384 columns. Write CSV instead."), name);
}

#include "config.h"

#include "formats/workbook/write/cw-stored-value.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/sheet/cw-cell-range.h"
#include "formats/workbook/sheet/cw-cell-text.h"
#include "table/cw-tidy.h"
#include "table/cw-value-date.h"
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

static CwStoreAs
spell_date (CwText text, const CwNotation *notation, gboolean from_1904, char *number)
{
  CwMoment moment;
  if (!cw_moment_parse (text, notation, &moment) || moment.has_zone || moment.too_fine ||
      moment.nanoseconds % CW_NANOSECONDS_IN_SECOND != 0)
    return CW_STORE_TEXT;

  /* Programs disagree on the days before March 1900. */
  gint64 day = (gint64) moment.day - cw_day_zero (from_1904);
  if (day < (from_1904 ? 1 : 61))
    return CW_STORE_TEXT;
  g_ascii_formatd (number, CW_STORED_NUMBER_SIZE, "%.16g",
                   (double) day + (double) moment.nanoseconds / (double) CW_NANOSECONDS_IN_DAY);
  return moment.has_time ? CW_STORE_DATE_TIME : CW_STORE_DATE;
}

/* A date with a time keeps its day. 24:00 would show as midnight. */
static CwStoreAs
spell_time (CwText text, const CwNotation *notation, gboolean from_1904, char *number)
{
  CwMoment moment;
  if (!cw_time_parse (cw_text_trim (text), &moment))
    return spell_date (text, notation, from_1904, number);
  if (moment.too_fine || moment.nanoseconds % CW_NANOSECONDS_IN_SECOND != 0 ||
      moment.nanoseconds == CW_NANOSECONDS_IN_DAY)
    return CW_STORE_TEXT;
  g_ascii_formatd (number, CW_STORED_NUMBER_SIZE, "%.17f",
                   (double) moment.nanoseconds / (double) CW_NANOSECONDS_IN_DAY);
  return CW_STORE_TIME;
}

static gsize
count_digits (CwText text, gsize from)
{
  gsize end = from;
  while (end < text.len && g_ascii_isdigit (text.data[end]))
    end++;
  return end - from;
}

static guint
count_padded (CwText text)
{
  return text.len > 1 && text.data[0] == '0' && count_digits (text, 0) == text.len ? text.len : 0;
}

/* Stores @text as @type where a workbook can hold that exactly, and else as text. */
static void
choose_storage (CwText text, CwValueType type, const CwNotation *notation, gboolean from_1904,
                CwStoredValue *stored)
{
  CwValue value;
  CwSpelling spelling = { 0 };
  stored->store_as = text.len > 0 ? CW_STORE_TEXT : CW_STORE_NOTHING;
  stored->currency = stored->n_padded = 0;
  if (text.len == 0 || type == CW_VALUE_TEXT || type == CW_VALUE_UNSET)
    return;
  if (type == CW_VALUE_DATE)
    stored->store_as = spell_date (text, notation, from_1904, stored->number);
  else if (type == CW_VALUE_TIME)
    stored->store_as = spell_time (text, notation, from_1904, stored->number);
  else if (!cw_value_parse_spelled (text, type, notation, &value, &spelling))
    return;
  else if (type == CW_VALUE_BOOLEAN)
    {
      stored->store_as = CW_STORE_BOOLEAN;
      g_strlcpy (stored->number, value != 0 ? "1" : "0", CW_STORED_NUMBER_SIZE);
    }
  else if (spell_number (text, value, stored->number))
    {
      stored->store_as = CW_STORE_NUMBER;
      stored->currency = spelling.currency;
      stored->n_padded = count_padded (cw_text_trim (text));
    }
}

/* The kind of a workbook's cell that was not text, and reads as @text. Errors count as text. */
static CwValueType
recall_type (CwText text)
{
  if (text.len < 2)
    return CW_VALUE_REAL;
  if (text.data[0] == 'T' || text.data[0] == 'F')
    return CW_VALUE_BOOLEAN;
  if (text.len >= 10 && text.data[4] == '-')
    return CW_VALUE_DATE;
  if (text.data[0] == '#')
    return CW_VALUE_TEXT;
  return memchr (text.data, ':', text.len) != NULL ? CW_VALUE_TIME : CW_VALUE_REAL;
}

/* Whether @text is a number with no sign but a minus, and no zeros in front. It may have a point in
 * place of the @decimal mark, as rules do, unless that could part thousands.
 * @decimal: (inout) */
static gboolean
is_plain_number (CwText text, char *decimal)
{
  gsize start = text.data[0] == '-', n_whole = count_digits (text, start), mark = start + n_whole;
  if (n_whole == 0 || (n_whole > 1 && text.data[start] == '0'))
    return FALSE;
  if (mark == text.len)
    return TRUE;
  gsize n_decimals = count_digits (text, mark + 1);
  if (text.data[mark] == '.' && n_decimals != 3)
    *decimal = '.';
  return text.data[mark] == *decimal && n_decimals > 0 && mark + 1 + n_decimals == text.len;
}

/* Whether @text, which is not empty, is spelt as a workbook's cell of @type reads.
 * @notation: (out): in which it does */
static gboolean
is_plainly (CwText text, CwValueType type, const CwNotation *data, CwNotation *notation)
{
  *notation = CW_NOTATION_PLAIN;
  if (type == CW_VALUE_BOOLEAN)
    return (text.len == 4 && g_ascii_strncasecmp (text.data, "true", 4) == 0) ||
           (text.len == 5 && g_ascii_strncasecmp (text.data, "false", 5) == 0);
  if (type == CW_VALUE_DATE)
    return text.len >= 10 && count_digits (text, 0) == 4 && text.data[4] == '-';
  if (type == CW_VALUE_TIME)
    return text.len == strlen ("13:30:00") && text.data[2] == ':' && text.data[5] == ':';
  notation->decimal = data->decimal;
  return type == CW_VALUE_REAL && is_plain_number (text, &notation->decimal);
}

/* Returns: the cell that @column was made from, if a workbook held it and not as text; or empty */
static CwText
find_old_value (const CwOutputRows *out, guint column, guint row)
{
  const CwOutputLayout *layout = out->layout;
  int from = layout->made_from != NULL ? layout->made_from[column] : -1;
  if (from < 0 || cw_workbook_source_from (layout->source) == NULL)
    return cw_text (NULL);
  const CwCellRows *cells = cw_cell_rows_from (out->rows);
  gsize at = (gsize) cw_row_map_get (out->map, row) * cells->width + from;
  return cells->marks[at] & CW_MARK_VALUE ? cells->cells[at] : cw_text (NULL);
}

static gboolean
fail_on_currencies (const CwOutputLayout *layout, guint column, gunichar first, CwText text,
                    GError **error)
{
  char sign[8] = "";
  g_unichar_to_utf8 (first, sign);
  g_autofree char *shown = cw_text_excerpt (text);
  const char *name = layout->schema->columns[column].name;
  const char *key = layout->columns[column].type_declared ? "new_type" : "types";
  cw_fail (
      error, CW_ERROR_DATA, key,
      _ ("The column “%s” has amounts in %s, and “%s” is in another currency. A workbook would store them all as plain numbers. To keep the signs, make the column text in “%s”."),
      name, sign, shown, cw_key_label (key));
  int from = layout->made_from != NULL ? layout->made_from[column] : -1;
  if (error != NULL && from >= 0 && !layout->columns[column].type_declared)
    cw_error_add_fix (*error, _ ("Read as Text"), key, layout->source->schema->columns[from].name,
                      "text");
  return FALSE;
}

gboolean
cw_choose_cell_storage (const CwOutputRows *out, guint column, guint row, CwText text,
                        gboolean from_1904, gunichar *currency, CwStoredValue *stored,
                        GError **error)
{
  const CwOutputColumn *from = &out->layout->columns[column];
  const CwNotation *notation = &out->layout->schema->notation;
  CwText old = find_old_value (out, column, row);
  gboolean unchanged = old.len > 0 && cw_text_equal (text, old);

  /* A type that is given to the source's own column holds, so that a day number becomes a date. */
  choose_storage (text,
                  unchanged && from->source < 0 ? CW_VALUE_TEXT
                                                : out->layout->schema->columns[column].type,
                  notation, from_1904, stored);
  if ((from->is_padded && cw_text_is_digits (text)) ||
      (stored->n_padded > 0 && !from->type_declared && cw_output_rows_is_new (out, column, row)))
    stored->store_as = CW_STORE_TEXT;
  else if (stored->store_as == CW_STORE_TEXT && old.len > 0 && (unchanged || !from->type_declared))
    {
      CwNotation plain;
      if (is_plainly (text, recall_type (old), notation, &plain))
        choose_storage (text, recall_type (old), &plain, from_1904, stored);
    }

  stored->is_unchanged = unchanged;
  if (*currency == 0)
    *currency = stored->currency;
  return stored->currency == 0 || stored->currency == *currency ||
         fail_on_currencies (out->layout, column, *currency, text, error);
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

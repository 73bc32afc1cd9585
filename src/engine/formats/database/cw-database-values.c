#include "config.h"

#include "formats/database/cw-database-values.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "table/cw-value.h"

#define NUMBER_ROOM 48
#define DECIMALS 18
#define DATE_ROOM 64

static CwText
spell_number (CwValue value, CwArena *arena)
{
  char digits[NUMBER_ROOM], *end = digits + sizeof digits, *start = end;
  CwValue rest = value < 0 ? -value : value;
  for (int place = 0; rest > 0 || place <= DECIMALS; place++, rest /= 10)
    {
      if (place == DECIMALS && start < end)
        *--start = '.';
      if (place >= DECIMALS || start < end || rest % 10 != 0)
        *--start = (char) ('0' + rest % 10);
    }
  if (value < 0)
    *--start = '-';
  return cw_arena_copy (arena, (CwText){ start, end - start });
}

static gboolean
read_number (CwText cell, CwValueType type, const CwNotation *notation, CwArena *arena,
             CwDatabaseValue *value)
{
  /* What needs no respelling may have more digits than a CwValue holds. */
  CwDigits *digits = &value->digits;
  gboolean plain = cw_digits_scan (cell, notation->decimal, digits) ||
                   cw_digits_scan (cw_text_trim (cell), notation->decimal, digits);
  if (plain && (digits->only_digits || type == CW_VALUE_REAL))
    {
      if (notation->decimal != '.' && !digits->only_digits)
        {
          digits->text = cw_arena_copy (arena, digits->text);
          cw_swap_decimal_mark ((char *) digits->text.data, digits->text.len, notation->decimal,
                                '.');
        }
      value->text = digits->text;
      return TRUE;
    }

  CwValue number;
  CwSpelling spelling;
  if (!cw_value_parse_spelled (cell, CW_VALUE_REAL, notation, &number, &spelling))
    return plain && read_number (cell, CW_VALUE_REAL, notation, arena, value);
  value->currency = spelling.currency;
  value->text = spell_number (number, arena);
  return cw_digits_scan (value->text, '.', digits);
}

/* Steps over what fits @shape, in which 0 stands for any digit. */
static gboolean
take_shape (CwText *text, const char *shape)
{
  gsize i = 0;
  for (; shape[i] != '\0'; i++)
    if (i == text->len ||
        (shape[i] == '0' ? !g_ascii_isdigit (text->data[i]) : text->data[i] != shape[i]))
      return FALSE;
  *text = (CwText){ text->data + i, text->len - i };
  return TRUE;
}

gboolean
cw_text_starts_as_iso_date (CwText text)
{
  return take_shape (&text, "0000-00-00");
}

/* Whether both databases read it as it stands. */
static gboolean
is_iso_time (CwText text)
{
  if (!take_shape (&text, "0000-00-00") ||
      !(take_shape (&text, " 00:00") || take_shape (&text, "T00:00")))
    return FALSE;
  if (take_shape (&text, ":00") && take_shape (&text, ".0"))
    while (take_shape (&text, "0"))
      ;
  return text.len == 0 || ((take_shape (&text, "Z") || take_shape (&text, "+00:00") ||
                            take_shape (&text, "-00:00")) &&
                           text.len == 0);
}

static char *
put_digits (char *out, char before, guint number, int n)
{
  *out++ = before;
  for (int i = n; i-- > 0; number /= 10)
    out[i] = (char) ('0' + number % 10);
  return out + n;
}

static char *
put_clock (char *out, char before, guint seconds, gboolean whole)
{
  out = put_digits (put_digits (out, before, seconds / 3600, 2), ':', seconds / 60 % 60, 2);
  return whole || seconds % 60 != 0 ? put_digits (out, ':', seconds % 60, 2) : out;
}

static char *
put_time (char *out, gint64 nanoseconds)
{
  out = put_clock (out, ' ', nanoseconds / CW_NANOSECONDS_IN_SECOND, TRUE);
  if (nanoseconds % CW_NANOSECONDS_IN_SECOND != 0)
    for (out = put_digits (out, '.', nanoseconds % CW_NANOSECONDS_IN_SECOND, 9); out[-1] == '0';)
      out--;
  return out;
}

static CwText
spell_moment (const CwMoment *moment, CwArena *arena)
{
  GDate date;
  g_date_clear (&date, 1);
  g_date_set_julian (&date, moment->day);
  char text[DATE_ROOM], *out = put_digits (text, ' ', g_date_get_year (&date), 4);
  out = put_digits (put_digits (out, '-', g_date_get_month (&date), 2), '-', g_date_get_day (&date),
                    2);
  if (moment->has_time)
    out = put_time (out, moment->nanoseconds);
  if (moment->has_zone)
    out = put_clock (out, moment->zone < 0 ? '-' : '+', ABS (moment->zone), FALSE);
  return cw_arena_copy (arena, (CwText){ text + 1, out - text - 1 });
}

static gboolean
read_date (CwText cell, const CwNotation *notation, CwArena *arena, CwDatabaseValue *value)
{
  if (cell.len == CW_ISO_DATE_LEN && cw_text_starts_as_iso_date (cell))
    return TRUE;
  if (!cw_moment_parse (cell, notation, &value->moment))
    return FALSE;
  if (!value->moment.too_fine && !is_iso_time (cell))
    value->text = spell_moment (&value->moment, arena);
  return TRUE;
}

static gboolean
read_time (CwText cell, CwArena *arena, CwDatabaseValue *value)
{
  char text[DATE_ROOM];
  if (!cw_time_parse (cw_text_trim (cell), &value->moment) || value->moment.too_fine)
    return FALSE;
  const char *end = put_time (text, value->moment.nanoseconds);
  value->text = cw_arena_copy (arena, (CwText){ text + 1, end - text - 1 });
  return TRUE;
}

gboolean
cw_database_spell (CwText cell, CwValueType type, const CwNotation *notation, CwArena *arena,
                   CwDatabaseValue *value)
{
  value->text = cell;
  value->currency = 0;
  value->moment = (CwMoment){ 0 };
  if (type == CW_VALUE_DATE)
    return read_date (cell, notation, arena, value);
  if (type == CW_VALUE_TIME)
    return read_time (cell, arena, value);
  if (type != CW_VALUE_BOOLEAN)
    return read_number (cell, type, notation, arena, value);

  CwValue truth;
  if (!cw_value_parse (cell, type, notation, &truth))
    return FALSE;
  value->text = cw_text (truth != 0 ? "true" : "false");
  return TRUE;
}

CwText
cw_database_spell_bytes (CwText bytes, CwArena *arena)
{
  static const char digits[] = "0123456789abcdef";
  char *out = cw_arena_reserve (arena, 2 + 2 * bytes.len), *at = mempcpy (out, "\\x", 2);
  for (gsize i = 0; i < bytes.len; i++)
    {
      *at++ = digits[(guchar) bytes.data[i] >> 4];
      *at++ = digits[bytes.data[i] & 0xf];
    }
  return cw_arena_commit (arena, at - out);
}

gboolean
cw_text_spells_bytes (CwText text)
{
  if (text.len % 2 != 0 || !take_shape (&text, "\\x"))
    return FALSE;
  for (gsize i = 0; i < text.len; i++)
    if (!g_ascii_isxdigit (text.data[i]))
      return FALSE;
  return TRUE;
}

CwText
cw_database_read_bytes (CwText text, CwArena *arena)
{
  char *out = cw_arena_reserve (arena, text.len / 2), *at = out;
  for (gsize i = 2; i < text.len; i += 2)
    *at++ =
        (char) (g_ascii_xdigit_value (text.data[i]) * 16 + g_ascii_xdigit_value (text.data[i + 1]));
  return cw_arena_commit (arena, at - out);
}

gboolean
cw_database_check_cell (CwText cell, const CwSource *source, guint column, guint64 row,
                        GError **error)
{
  if (G_LIKELY (cell.len <= CW_MAX_CELL_BYTES && g_utf8_validate_len (cell.data, cell.len, NULL)))
    return TRUE;
  g_autofree char *place = cw_origin_describe (&source->origin, row, (int) column);
  const char *name = source->schema->columns[column].name;
  if (cell.len > CW_MAX_CELL_BYTES)
    return cw_fail (
        error, CW_ERROR_LIMIT, "table",
        _ ("%s: the cell in “%s” is longer than the limit of %u MiB. Leave the column out with a query."),
        place, name, (guint) (CW_MAX_CELL_BYTES / CW_MIB));
  return cw_fail (
      error, CW_ERROR_FILE, "table",
      _ ("%s: the cell in “%s” is not UTF-8 text. Correct it, or leave the column out with a query."),
      place, name);
}

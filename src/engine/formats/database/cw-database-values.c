#include "config.h"

#include "formats/database/cw-database-values.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "table/cw-value.h"

#define NUMBER_ROOM 48
#define DECIMALS 18
#define DAY_SECONDS 86400

static gboolean
is_plain_number (CwText cell, CwValueType type, const CwNotation *notation)
{
  gboolean may_have_point = type == CW_VALUE_REAL && notation->decimal == '.';
  gsize i = cell.len > 0 && cell.data[0] == '-', n_digits = 0;
  for (; i < cell.len; i++)
    if (g_ascii_isdigit (cell.data[i]))
      n_digits++;
    else if (cell.data[i] == '.' && may_have_point)
      may_have_point = FALSE;
    else
      return FALSE;
  return n_digits > 0;
}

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

/* The time of day in a spreadsheet's day number, such as 45400.5; empty where there is none. */
static CwText
spell_day_fraction (CwText cell, const CwNotation *notation, CwArena *arena)
{
  CwValue days;
  if (!notation->serial_dates || !cw_value_parse_plain (cell, CW_VALUE_REAL, notation, &days) ||
      days % CW_VALUE_ONE == 0)
    return cw_text (NULL);
  int second = (int) MIN ((days % CW_VALUE_ONE * DAY_SECONDS + CW_VALUE_ONE / 2) / CW_VALUE_ONE,
                          DAY_SECONDS - 1);
  char *out = cw_arena_reserve (arena, NUMBER_ROOM);
  return cw_arena_commit (arena, g_snprintf (out, NUMBER_ROOM, "%02d:%02d:%02d", second / 3600,
                                             second / 60 % 60, second % 60));
}

static CwText
spell_date (CwText cell, guint32 day, const CwNotation *notation, CwArena *arena)
{
  CwText fraction = spell_day_fraction (cell, notation, arena);
  if (fraction.len > 0)
    cell = fraction;

  const char *end = cell.data + cell.len, *time = memchr (cell.data, ':', cell.len);
  for (int i = 0; i < 2 && time != NULL && time > cell.data && g_ascii_isdigit (time[-1]); i++)
    time--;
  gsize time_len = time != NULL ? end - time : 0;

  GDate date;
  g_date_clear (&date, 1);
  g_date_set_julian (&date, day);
  char *out = cw_arena_reserve (arena, NUMBER_ROOM + time_len);
  int len = g_snprintf (out, NUMBER_ROOM, "%04d-%02d-%02d ", g_date_get_year (&date),
                        g_date_get_month (&date), g_date_get_day (&date));
  if (time == NULL)
    return cw_arena_commit (arena, len - 1);
  memcpy (out + len, time, time_len);
  return cw_arena_commit (arena, len + time_len);
}

static gboolean
starts_as_iso_date (CwText cell)
{
  static const char shape[] = "0000-00-00";
  for (gsize i = 0; i < sizeof shape - 1; i++)
    if (i == cell.len || (shape[i] == '-' ? cell.data[i] != '-' : !g_ascii_isdigit (cell.data[i])))
      return FALSE;
  return TRUE;
}

gboolean
cw_database_spell (CwText *cell, CwValueType type, const CwNotation *notation, CwArena *arena)
{
  /* What is spelt so already may have more digits than a CwValue holds. */
  if (type == CW_VALUE_TEXT || (type == CW_VALUE_DATE && starts_as_iso_date (*cell)) ||
      (cw_value_type_is_number (type) && is_plain_number (*cell, type, notation)))
    return TRUE;

  CwValue value;
  if (!cw_value_parse (*cell, type, notation, &value))
    return FALSE;
  if (type == CW_VALUE_BOOLEAN)
    *cell = cw_arena_copy (arena, cw_text (value != 0 ? "true" : "false"));
  else if (type == CW_VALUE_DATE)
    *cell = spell_date (*cell, (guint32) value, notation, arena);
  else
    *cell = spell_number (value, arena);
  return TRUE;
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

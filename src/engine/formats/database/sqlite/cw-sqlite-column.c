#include "formats/database/sqlite/cw-sqlite-column.h"

#include "formats/database/postgres/cw-postgres-source.h"
#include "formats/database/sqlite/cw-sqlite-source.h"
#include "table/cw-value.h"

static gboolean
mentions (const char *declared, const char *pattern)
{
  return sqlite3_strlike (pattern, declared, 0) == 0;
}

/* SQLite's own rule, by which a type that it does not know, such as STRING, is numeric. */
static CwAffinity
find_affinity (const char *declared)
{
  if (mentions (declared, "%INT%"))
    return CW_AFFINITY_NUMERIC;
  if (mentions (declared, "%CHAR%") || mentions (declared, "%CLOB%") ||
      mentions (declared, "%TEXT%"))
    return CW_AFFINITY_TEXT;
  if (*declared == '\0' || mentions (declared, "%BLOB%"))
    return CW_AFFINITY_NONE;
  return mentions (declared, "%REAL%") || mentions (declared, "%FLOA%") ||
                 mentions (declared, "%DOUB%")
             ? CW_AFFINITY_REAL
             : CW_AFFINITY_NUMERIC;
}

CwSqliteColumn
cw_sqlite_column_describe (const char *declared, const CwOutputLayout *layout, guint column)
{
  const CwSqliteSource *source = cw_sqlite_source_from (layout->source);
  int from = cw_database_find_source (layout, column);
  CwSqliteColumn self = { find_affinity (declared), cw_sqlite_type_of (declared) };
  self.like_source =
      source != NULL && from >= 0 && cw_sqlite_type_of (source->declared[from]) == self.type;
  self.takes_bytes =
      self.affinity != CW_AFFINITY_TEXT &&
      (mentions (declared, "%BLOB%") || cw_postgres_source_has_bytes (layout->source, from));
  if (self.type == CW_VALUE_TEXT && self.affinity == CW_AFFINITY_NUMERIC &&
      cw_value_type_is_number (layout->schema->columns[column].type))
    self.type = layout->schema->columns[column].type;
  return self;
}

static gboolean
fits_real (gint64 integer)
{
  return (__int128_t) (double) integer == integer;
}

/* Returns FALSE where it is too long. */
static gboolean
read_integer (CwText text, gint64 *integer)
{
  int sign = text.data[0] == '-' ? -1 : 1;
  for (gsize i = text.data[0] < '0'; i < text.len; i++)
    if (__builtin_mul_overflow (*integer, 10, integer) ||
        __builtin_add_overflow (*integer, sign * (text.data[i] - '0'), integer))
      return FALSE;
  return TRUE;
}

/* Returns FALSE where the column would round the number. */
static gboolean
store_number (const CwSqliteColumn *column, const CwDigits *digits, CwSqliteValue *value)
{
  *value = (CwSqliteValue){ SQLITE_INTEGER, .integer = 0 };
  if (digits->only_digits && read_integer (digits->text, &value->integer))
    return column->affinity != CW_AFFINITY_REAL || fits_real (value->integer);
  *value = (CwSqliteValue){ SQLITE_FLOAT, .real = cw_digits_to_double (digits) };
  return cw_digits_fit_binary (digits, FALSE);
}

/* Whether SQLite would make a number of @text. */
static gboolean
turns_number (const CwSqliteColumn *column, CwText text, CwDigits *digits)
{
  gboolean is_date = text.len >= CW_ISO_DATE_LEN && text.data[4] == '-' && text.data[7] == '-';
  if (column->affinity < CW_AFFINITY_NUMERIC || is_date)
    return FALSE;
  for (; text.len > 0 && (guchar) text.data[0] <= ' '; text.len--)
    text.data++;
  while (text.len > 0 && (guchar) text.data[text.len - 1] <= ' ')
    text.len--;
  return cw_digits_scan (text, '.', digits);
}

/* Any column of SQLite's can hold a text, so a cell that is not of its type stays one. */
static gboolean
store_text (const CwSqliteColumn *column, const CwDatabaseCell *cell, CwText text,
            CwSqliteValue *value, GError **error)
{
  CwDigits digits;
  *value = (CwSqliteValue){ SQLITE_TEXT, text.len, .bytes = text.data };
  if (column->takes_bytes && cw_text_spells_bytes (text))
    {
      CwText bytes = cw_database_read_bytes (text, cell->out->arena);
      *value = (CwSqliteValue){ SQLITE_BLOB, bytes.len, .bytes = bytes.data };
    }
  if (!turns_number (column, text, &digits))
    return TRUE;
  if (cw_value_type_is_number (column->type))
    return cw_database_cell_refuse_unreadable (cell, text, CW_VALUE_REAL, error);
  return (store_number (column, &digits, value) &&
          cw_text_equal (text, cw_sqlite_value_spell (value, '.', cell->out->arena))) ||
         cw_database_cell_refuse (cell, text, CW_LOSS_SPELLING, error);
}

static gboolean
store (const CwSqliteColumn *column, const CwDatabaseCell *cell, CwText text, CwSqliteValue *value,
       GError **error)
{
  CwDatabaseValue read;
  if (cw_database_takes_as_null (text, column->type, cell->out->layout->source))
    {
      *value = (CwSqliteValue){ SQLITE_NULL };
      return TRUE;
    }
  CwCellReading reading = column->type != CW_VALUE_TEXT
                              ? cw_database_cell_read (cell, text, column->type, &read, error)
                              : CW_CELL_UNREADABLE;
  if (reading != CW_CELL_READ)
    return reading == CW_CELL_UNREADABLE && store_text (column, cell, text, value, error);

  if (column->type == CW_VALUE_DATE || column->type == CW_VALUE_TIME)
    *value = (CwSqliteValue){ SQLITE_TEXT, read.text.len, .bytes = read.text.data };
  else if (column->type == CW_VALUE_BOOLEAN)
    *value = (CwSqliteValue){ SQLITE_INTEGER, .integer = read.text.data[0] == 't' };
  else if (!store_number (column, &read.digits, value))
    return cw_database_cell_refuse (cell, text, CW_LOSS_DIGITS, error);
  return TRUE;
}

/* Whether the column keeps a value of SQLite's own as it is. It would keep only 15 digits of a real
 * that it turned into text itself. */
static gboolean
goes_as_stored (const CwSqliteColumn *column, const CwSqliteValue *value)
{
  CwDigits digits;
  if (value->kind == SQLITE_TEXT)
    return column->affinity < CW_AFFINITY_NUMERIC || value->len == 0 ||
           ((column->like_source || column->type == CW_VALUE_TEXT) &&
            !turns_number (column, (CwText){ value->bytes, value->len }, &digits)) ||
           !g_utf8_validate_len (value->bytes, value->len, NULL);
  if (value->kind == SQLITE_INTEGER)
    return column->affinity != CW_AFFINITY_REAL || fits_real (value->integer);
  return value->kind != SQLITE_FLOAT || column->affinity != CW_AFFINITY_TEXT;
}

gboolean
cw_sqlite_column_store (const CwSqliteColumn *column, CwDatabaseCell *cell, CwSqliteValue *values,
                        guint stride, GError **error)
{
  const CwOutputRows *out = cell->out;
  int from = cw_database_find_source (out->layout, cell->column);
  const CwSqliteRows *stored = from >= 0 ? cw_sqlite_rows_from (out->rows) : NULL;
  const CwText *texts =
      out->layout->columns[cell->column].source < 0 ? cw_database_cell_fetch (cell) : NULL;
  for (guint row = 0; row < out->map.n; row++, values += stride)
    {
      cell->row = row;
      if (stored != NULL && !cw_database_cell_is_new (cell))
        {
          *values = *cw_sqlite_rows_get (stored, cw_row_map_get (out->map, row), from);
          if (goes_as_stored (column, values))
            continue;
        }
      if (texts == NULL)
        texts = cw_database_cell_fetch (cell);
      if (column->affinity == CW_AFFINITY_TEXT && texts[row].len > 0)
        *values = (CwSqliteValue){ SQLITE_TEXT, texts[row].len, .bytes = texts[row].data };
      else if (!store (column, cell, texts[row], values, error))
        return FALSE;
    }
  return TRUE;
}

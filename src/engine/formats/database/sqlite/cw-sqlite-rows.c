#include "formats/database/sqlite/cw-sqlite-rows.h"

#include "formats/database/cw-database-values.h"

#define NUMBER_ROOM (G_ASCII_DTOSTR_BUF_SIZE + 2)

static CwText
spell_integer (gint64 value, CwArena *arena)
{
  char digits[NUMBER_ROOM], *end = digits + sizeof digits, *start = end;
  guint64 rest = value < 0 ? -(guint64) value : (guint64) value;
  do
    *--start = (char) ('0' + rest % 10);
  while ((rest /= 10) > 0);
  if (value < 0)
    *--start = '-';
  return cw_arena_copy (arena, (CwText){ start, end - start });
}

/* The fewest digits that read back as @value. */
static CwText
spell_real (double value, char decimal, CwArena *arena)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char *out = cw_arena_reserve (arena, NUMBER_ROOM);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (out, NUMBER_ROOM, formats[i], value), NULL) == value)
      break;
  gsize len = strlen (out);
  cw_swap_decimal_mark (out, len, '.', decimal);
  return cw_arena_commit (arena, len);
}

static inline CwText
spell (const CwSqliteValue *value, char decimal, CwArena *arena)
{
  switch (value->kind)
    {
    case SQLITE_INTEGER:
      return spell_integer (value->integer, arena);
    case SQLITE_FLOAT:
      return spell_real (value->real, decimal, arena);
    case SQLITE_BLOB:
      return cw_database_spell_bytes ((CwText){ value->bytes, value->len }, arena);
    case SQLITE_TEXT:
      /* In a column that matters, the reading has stopped before such a cell. */
      if (g_utf8_validate_len (value->bytes, value->len, NULL))
        return (CwText){ value->bytes, value->len };
      return CW_TEXT_NULL;
    default:
      return CW_TEXT_NULL;
    }
}

CwText
cw_sqlite_value_spell (const CwSqliteValue *value, char decimal, CwArena *arena)
{
  return spell (value, decimal, arena);
}

static void
get_column (const CwRows *rows, guint column, guint first, guint n, CwText *cells, guint8 *marks,
            CwArena *arena)
{
  const CwSqliteRows *self = (const CwSqliteRows *) rows;
  for (guint i = 0; i < n; i++)
    cells[i] = spell (cw_sqlite_rows_get (self, first + i, column), self->decimal, arena);
  if (marks != NULL)
    memset (marks, CW_MARK_QUOTED, n);
}

static void
get_lines (const CwRows *rows, guint n, guint64 *lines)
{
  for (guint i = 0; i < n; i++)
    lines[i] = ((const CwSqliteRows *) rows)->first_row + i;
}

static void
free_rows (CwRows *rows)
{
  CwSqliteRows *self = (CwSqliteRows *) rows;
  g_array_unref (self->values);
  cw_arena_clear (&self->arena);
  g_free (self);
}

static const CwRowsClass rows_class = { .free = free_rows,
                                        .get_column = get_column,
                                        .get_lines = get_lines };

CwRows *
cw_sqlite_rows_new (guint width, char decimal)
{
  CwSqliteRows *self = g_new (CwSqliteRows, 1);
  *self = (CwSqliteRows){
    { &rows_class }, width, decimal, .values = g_array_new (FALSE, FALSE, sizeof (CwSqliteValue))
  };
  return &self->rows;
}

CwSqliteRows *
cw_sqlite_rows_from (const CwRows *rows)
{
  return rows->class == &rows_class ? (CwSqliteRows *) rows : NULL;
}

void
cw_sqlite_rows_add (CwSqliteRows *self, sqlite3_stmt *statement)
{
  gsize first = (gsize) self->rows.n++ * self->width;
  if (first + self->width > self->values->len)
    g_array_set_size (self->values, 2 * (first + self->width));

  for (guint i = 0; i < self->width; i++)
    {
      CwSqliteValue *value = &g_array_index (self->values, CwSqliteValue, first + i);
      sqlite3_value *stored = sqlite3_column_value (statement, (int) i);
      *value = (CwSqliteValue){ sqlite3_value_type (stored) };
      if (value->kind == SQLITE_INTEGER)
        value->integer = sqlite3_value_int64 (stored);
      else if (value->kind == SQLITE_FLOAT)
        value->real = sqlite3_value_double (stored);
      else if (value->kind != SQLITE_NULL)
        {
          const void *bytes = value->kind == SQLITE_TEXT ? sqlite3_value_text (stored)
                                                         : sqlite3_value_blob (stored);
          value->len = bytes != NULL ? sqlite3_value_bytes (stored) : 0;
          value->bytes =
              cw_arena_copy (&self->arena, (CwText){ bytes != NULL ? bytes : "", value->len }).data;
        }
      self->rows.n_bytes += sizeof (gint64) + value->len;
    }
}

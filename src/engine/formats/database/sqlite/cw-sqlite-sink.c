#include "config.h"

#include "formats/database/sqlite/cw-sqlite-sink.h"

#include <errno.h>
#include <float.h>
#include <glib/gi18n-lib.h>

#include "formats/database/cw-database-values.h"
#include "formats/database/cw-sql.h"
#include "formats/database/sqlite/cw-sqlite-rows.h"
#include "formats/database/sqlite/cw-sqlite-source.h"
#include "formats/database/sqlite/cw-sqlite-target.h"
#include "io/bytes/cw-output-file.h"
#include "table/cw-value.h"

typedef struct
{
  CwSink sink;
  const CwWriteOptions *options;
  CwSqlite *sqlite;
  CwSqliteTarget target;
  CwValueType *types; /* of the table, by the output's column */
  sqlite3_stmt *insert;
  guint64 n_orphans;
} Sink;

static void
clear (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  sqlite3_finalize (self->insert);
  /* The sources may hold the connection for longer. */
  if (self->sqlite != NULL && !sqlite3_get_autocommit (self->sqlite->db))
    sqlite3_exec (self->sqlite->db, "ROLLBACK", NULL, NULL, NULL);
  g_clear_pointer (&self->sqlite, cw_sqlite_unref);
  cw_sqlite_target_clear (&self->target);
  g_free (self->types);
}

static gboolean
check (const CwSink *sink, GCancellable *cancellable, GError **error)
{
  if (!cw_output_file_check (sink->path, error))
    return FALSE;
  if (!g_file_test (sink->path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autoptr (CwSqlite) sqlite = cw_sqlite_open (sink->path, FALSE, cancellable, error);
  g_auto (CwSqliteTarget) target = { 0 };
  return sqlite != NULL && cw_sqlite_target_find (&target, sqlite, ((const Sink *) sink)->options,
                                                  sink->layout, error);
}

/* All the tables that a run writes in one file are one transaction. */
static gboolean
connect_once (Sink *self, CwSinkContext *context, GError **error)
{
  g_autoptr (CwSqlite) own = cw_sqlite_open (self->sink.path, TRUE, context->cancellable, error);
  if (own == NULL)
    return FALSE;
  g_autofree char *key = g_strconcat ("sqlite ", own->identity, NULL);
  CwSqlite *shared = g_datalist_get_data (&context->shared, key);
  self->sqlite = cw_sqlite_ref (shared != NULL ? shared : own);
  if (shared == NULL)
    g_datalist_set_data_full (&context->shared, key, cw_sqlite_ref (own),
                              (GDestroyNotify) cw_sqlite_unref);
  return shared != NULL || cw_sqlite_execute (own, "BEGIN IMMEDIATE", error);
}

static gboolean
share_with_sources (Sink *self, CwSinkContext *context, GError **error)
{
  g_autofree char *table = g_ascii_strdown (self->options->table, -1);
  for (guint i = 0; i < context->sources->len; i++)
    {
      CwSqliteSource *source = cw_sqlite_source_from (context->sources->pdata[i]);
      if (source == NULL || g_strcmp0 (source->sqlite->identity, self->sqlite->identity) != 0)
        continue;
      if (g_hash_table_contains (source->reads, table))
        return cw_database_reads_table (self->options->table, error);
      cw_sqlite_source_use (source, self->sqlite);
    }
  return TRUE;
}

static gboolean
prepare_insert (Sink *self, GError **error)
{
  guint n = self->sink.layout->schema->n_columns;
  self->types = g_new (CwValueType, n);
  /* The table's own ON CONFLICT clause might drop rows in silence. */
  g_autoptr (GString) sql = g_string_new ("INSERT OR ABORT INTO ");
  cw_sql_append_name (sql, self->options->table);
  cw_sql_append_columns (sql, (const char *const *) self->target.names, NULL);
  for (guint i = 0; i < n; i++)
    {
      self->types[i] = cw_sqlite_type_of (self->target.declared[i]);
      g_string_append (sql, i == 0 ? " VALUES (?" : ", ?");
    }
  g_string_append_c (sql, ')');
  return sqlite3_prepare_v2 (self->sqlite->db, sql->str, -1, &self->insert, NULL) == SQLITE_OK ||
         cw_sqlite_fail (self->sqlite, CW_ERROR_OUTPUT, "table", error);
}

static gboolean
open_sink (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  return connect_once (self, context, error) && share_with_sources (self, context, error) &&
         cw_sqlite_target_find (&self->target, self->sqlite, self->options, sink->layout, error) &&
         cw_sqlite_count_orphans (self->sqlite, self->options->table, &self->n_orphans, error) &&
         cw_sqlite_target_make_ready (&self->target, self->sqlite, self->options, error) &&
         prepare_insert (self, error);
}

static guint
count_significant_digits (CwText number)
{
  guint n = 0, zeros = 0;
  for (gsize i = 0; i < number.len; i++)
    if (number.data[i] == '0')
      zeros += n > 0;
    else if (g_ascii_isdigit (number.data[i]))
      {
        n += zeros + 1;
        zeros = 0;
      }
  return n;
}

/* Returns one of no kind where SQLite would round the number. */
static CwSqliteValue
store_number (CwText cell)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE] = { 0 }, *end = NULL;
  if (cell.len < sizeof text)
    memcpy (text, cell.data, cell.len);
  errno = 0;
  gint64 integer = g_ascii_strtoll (text, &end, 10);
  if (end == text + cell.len && errno == 0)
    return (CwSqliteValue){ SQLITE_INTEGER, .integer = integer };
  if (count_significant_digits (cell) > DBL_DECIMAL_DIG)
    return (CwSqliteValue){ 0 };
  if (*end == '.')
    return (CwSqliteValue){ SQLITE_FLOAT, .real = g_ascii_strtod (text, NULL) };
  return (CwSqliteValue){ SQLITE_TEXT, cell.len, .bytes = cell.data };
}

/* Any column of SQLite's can hold a text, so a cell that is not of its type stays one. */
static CwSqliteValue
store (CwText cell, CwValueType type, const CwOutputRows *out)
{
  if (cw_database_takes_as_null (cell, type, out->layout->source))
    return (CwSqliteValue){ SQLITE_NULL };
  gboolean typed = type != CW_VALUE_TEXT &&
                   cw_database_spell (&cell, type == CW_VALUE_INTEGER ? CW_VALUE_REAL : type,
                                      &out->layout->schema->notation, out->arena);
  if (typed && type == CW_VALUE_BOOLEAN)
    return (CwSqliteValue){ SQLITE_INTEGER, .integer = cell.data[0] == 't' };
  if (typed && cw_value_type_is_number (type))
    return store_number (cell);
  return (CwSqliteValue){ SQLITE_TEXT, cell.len, .bytes = cell.data };
}

static gboolean
refuse_number (CwText cell, CwOutputRows *out, guint row, guint column, GError **error)
{
  g_autofree char *shown = cw_text_excerpt (cell);
  out->row = row;
  return cw_fail (
      error, CW_ERROR_OUTPUT, "table",
      _ ("“%s” has more digits than a number in SQLite keeps. Give the column “%s” the type text."),
      shown, out->layout->schema->columns[column].name);
}

/* SQLite would keep only 15 digits of a real that it turned into text itself. */
static gboolean
goes_as_stored (const Sink *self, guint column, const CwSqliteValue *value)
{
  return value->kind != SQLITE_FLOAT || self->types[column] != CW_VALUE_TEXT ||
         *self->target.declared[column] == '\0' ||
         g_ascii_strcasecmp (self->target.declared[column], "BLOB") == 0;
}

/* The bytes are CwSqliteValues, row after row, which point into the batch. */
static gboolean
encode (const CwSink *sink, CwOutputRows *out, GError **error)
{
  const Sink *self = (const Sink *) sink;
  const CwSqliteRows *stored = cw_sqlite_rows_from (out->rows);
  guint width = out->layout->schema->n_columns, n = out->rows->n;
  g_string_set_size (out->bytes, (gsize) n * width * sizeof (CwSqliteValue));

  for (guint column = 0; column < width; column++)
    {
      int from = out->layout->columns[column].source;
      const CwText *cells = NULL;
      CwSqliteValue *value = (CwSqliteValue *) out->bytes->str + column;
      for (guint row = 0; row < n; row++, value += width)
        {
          if (stored != NULL && from >= 0 && !cw_output_rows_is_new (out, column, row))
            {
              *value = *cw_sqlite_rows_get (stored, row, from);
              if (goes_as_stored (self, column, value))
                continue;
            }
          if (cells == NULL)
            cells = cw_output_rows_get_column (out, column);
          *value = store (cells[row], self->types[column], out);
          if (value->kind == 0)
            return refuse_number (cells[row], out, row, column, error);
        }
    }
  out->row = n;
  return TRUE;
}

static void
bind (sqlite3_stmt *statement, int place, const CwSqliteValue *value)
{
  if (value->kind == SQLITE_TEXT)
    sqlite3_bind_text (statement, place, value->bytes, (int) value->len, SQLITE_STATIC);
  else if (value->kind == SQLITE_INTEGER)
    sqlite3_bind_int64 (statement, place, value->integer);
  else if (value->kind == SQLITE_FLOAT)
    sqlite3_bind_double (statement, place, value->real);
  else if (value->kind == SQLITE_BLOB)
    sqlite3_bind_blob (statement, place, value->bytes, (int) value->len, SQLITE_STATIC);
  else
    sqlite3_bind_null (statement, place);
}

static gboolean
write_rows (CwSink *sink, CwOutputRows *out, GError **error)
{
  Sink *self = (Sink *) sink;
  const CwSqliteValue *value = (const CwSqliteValue *) out->bytes->str;
  const CwSqliteValue *end = value + out->bytes->len / sizeof *value;
  int width = (int) sink->layout->schema->n_columns;
  gboolean ok = TRUE;

  pthread_mutex_lock (&self->sqlite->lock);
  for (guint row = 0; ok && value < end; row++)
    {
      for (int place = 1; place <= width; place++)
        bind (self->insert, place, value++);
      ok = sqlite3_step (self->insert) == SQLITE_DONE ||
           cw_sqlite_fail (self->sqlite, CW_ERROR_OUTPUT, "table", error);
      if (!ok && sqlite3_errcode (self->sqlite->db) == SQLITE_CONSTRAINT)
        {
          g_autofree char *place = cw_origin_describe (&out->layout->source->origin,
                                                       cw_rows_get_line (out->rows, row), -1);
          g_prefix_error (error, "%s: ", place);
        }
      sqlite3_reset (self->insert);
    }
  pthread_mutex_unlock (&self->sqlite->lock);
  return ok;
}

static gboolean
finish (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  g_clear_pointer (&self->insert, sqlite3_finalize);
  guint64 n_orphans = 0;
  if (!cw_sqlite_count_orphans (self->sqlite, self->options->table, &n_orphans, error))
    return FALSE;
  return n_orphans <= self->n_orphans ||
         cw_fail (error, CW_ERROR_OUTPUT, "table",
                  _ ("Writing the table “%s” would break a foreign key, so %s is as it was."),
                  self->options->table, self->sqlite->name);
}

static gboolean
commit (CwSink *sink, GError **error)
{
  CwSqlite *sqlite = ((Sink *) sink)->sqlite;
  return sqlite3_get_autocommit (sqlite->db) || cw_sqlite_execute (sqlite, "COMMIT", error);
}

static const CwSinkClass sink_class = {
  .clear = clear,
  .check = check,
  .open = open_sink,
  .encode = encode,
  .write = write_rows,
  .finish = finish,
  .commit = commit,
  .is_transaction = TRUE,
};

CwSink *
cw_sqlite_sink_new (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
                    GError **error)
{
  if (!cw_database_check_target (options, error))
    return NULL;
  Sink *self = cw_sink_alloc (&sink_class, sizeof *self, path, layout);
  self->options = options;
  self->sink.copies_source = cw_sqlite_source_from (layout->source) != NULL;
  return &self->sink;
}

#include "config.h"

#include <glib/gi18n-lib.h>

#include "formats/database/cw-sql.h"
#include "formats/database/sqlite/cw-sqlite-column.h"
#include "formats/database/sqlite/cw-sqlite-source.h"
#include "formats/database/sqlite/cw-sqlite-target.h"
#include "io/bytes/cw-output-file.h"

typedef struct
{
  CwSink sink;
  const CwWriteOptions *options;
  CwSqlite *sqlite;
  CwSqliteTarget target;
  CwSqliteColumn *columns; /* by the output's column */
  gunichar *units;         /* likewise */
  sqlite3_stmt *insert;
  guint64 n_orphans;
  gboolean may_drop_rows;
  guint64 n_rows; /* that the table must then have */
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
  g_free (self->columns);
  g_free (self->units);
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
  self->sink.transaction = self->sqlite = cw_sqlite_ref (shared != NULL ? shared : own);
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

/* A table's own ON CONFLICT clause might drop rows in silence. OR ABORT overrides it, but would
 * override the clauses in its triggers too, so a table that has those gets its rows counted.
 * Returns: (nullable) */
static const char *
choose_verb (Sink *self, GError **error)
{
  g_auto (GStrv) found = cw_sqlite_list (
      self->sqlite,
      "SELECT max(sql) FILTER (WHERE type = 'table'), max(type = 'trigger') FROM sqlite_master"
      " WHERE tbl_name = ?1 COLLATE NOCASE",
      self->options->table, error);
  if (found == NULL)
    return NULL;
  if (*found[1] != '1' ||
      g_regex_match_simple ("NULL\\s+ON\\s+CONFLICT\\s+REPLACE", found[0], G_REGEX_CASELESS, 0))
    return "INSERT OR ABORT INTO ";
  self->may_drop_rows = sqlite3_strlike ("%CONFLICT%", found[0], 0) == 0;
  return !self->may_drop_rows ||
                 cw_sqlite_count_rows (self->sqlite, self->options->table, &self->n_rows, error)
             ? "INSERT INTO "
             : NULL;
}

static gboolean
prepare_insert (Sink *self, GError **error)
{
  const char *verb = choose_verb (self, error);
  if (verb == NULL)
    return FALSE;
  guint n = self->sink.layout->schema->n_columns;
  self->columns = g_new (CwSqliteColumn, n);
  self->units = g_new0 (gunichar, n);
  g_autoptr (GString) sql = g_string_new (verb);
  cw_sql_append_name (sql, self->options->table);
  cw_sql_append_columns (sql, (const char *const *) self->target.names, NULL);
  for (guint i = 0; i < n; i++)
    {
      self->columns[i] = cw_sqlite_column_describe (self->target.declared[i], self->sink.layout, i);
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

/* The bytes are CwSqliteValues, row after row, which point into the batch. */
static gboolean
encode (const CwSink *sink, CwOutputRows *out, GError **error)
{
  const Sink *self = (const Sink *) sink;
  guint width = out->layout->schema->n_columns, n = out->map.n;
  g_string_set_size (out->bytes, (gsize) n * width * sizeof (CwSqliteValue));
  cw_database_begin_batch (out);

  for (guint column = 0; column < width; column++)
    {
      CwDatabaseCell cell = { out, column, .in_new_table = !self->target.exists };
      if (!cw_sqlite_column_store (&self->columns[column], &cell,
                                   (CwSqliteValue *) out->bytes->str + column, width, error))
        {
          out->row = cell.row;
          return FALSE;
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
  gboolean ok = cw_database_check_units (out, self->units, !self->target.exists, error);
  self->n_rows += out->map.n;

  pthread_mutex_lock (&self->sqlite->lock);
  for (guint row = 0; ok && value < end; row++)
    {
      for (int place = 1; place <= width; place++)
        bind (self->insert, place, value++);
      ok = sqlite3_step (self->insert) == SQLITE_DONE ||
           cw_sqlite_fail (self->sqlite, CW_ERROR_OUTPUT, "table", error);
      if (!ok && sqlite3_errcode (self->sqlite->db) == SQLITE_CONSTRAINT)
        cw_database_place_error (out, row, error);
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
  guint64 n_rows = self->n_rows;
  if (self->may_drop_rows &&
      !cw_sqlite_count_rows (self->sqlite, self->options->table, &n_rows, error))
    return FALSE;
  return n_rows >= self->n_rows ||
         cw_fail (
             error, CW_ERROR_OUTPUT, "table",
             _ ("Some rows break a constraint of the table “%s”, whose ON CONFLICT clause would drop them. Correct them, or write to another table."),
             self->options->table);
}

/* A foreign key may lead to another of the run's tables, and all are complete by now. */
static gboolean
prepare (CwSink *sink, GError **error)
{
  Sink *self = (Sink *) sink;
  guint64 n_orphans = 0;
  if (!cw_sqlite_count_orphans (self->sqlite, self->options->table, &n_orphans, error))
    return FALSE;
  if (n_orphans > self->n_orphans)
    return cw_fail (error, CW_ERROR_OUTPUT, "table",
                    _ ("Writing the table “%s” would break a foreign key, so %s is as it was."),
                    self->options->table, self->sqlite->name);
  return cw_sqlite_lock_out_readers (self->sqlite, error);
}

/* A cancel that came now would leave only some of the run's outputs written. */
static gboolean
commit (CwSink *sink, GError **error)
{
  CwSqlite *sqlite = ((Sink *) sink)->sqlite;
  g_clear_object (&sqlite->cancellable);
  return sqlite3_get_autocommit (sqlite->db) || cw_sqlite_execute (sqlite, "COMMIT", error);
}

static const CwSinkClass sink_class = {
  .clear = clear,
  .check = check,
  .open = open_sink,
  .encode = encode,
  .write = write_rows,
  .finish = finish,
  .prepare = prepare,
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

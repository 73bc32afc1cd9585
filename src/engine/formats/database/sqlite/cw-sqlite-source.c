#include "config.h"

#include "formats/database/sqlite/cw-sqlite-source.h"

#include <stdlib.h>

#include "formats/database/cw-database-values.h"
#include "formats/database/cw-sql.h"
#include "formats/database/sqlite/cw-sqlite-rows.h"
#include "io/bytes/cw-file-stamp.h"

static void
end (CwSource *source)
{
  CwSqliteSource *self = (CwSqliteSource *) source;
  g_clear_pointer (&self->cursor, sqlite3_finalize);
}

static void
clear (CwSource *source)
{
  CwSqliteSource *self = (CwSqliteSource *) source;
  end (source);
  g_clear_pointer (&self->sqlite, cw_sqlite_unref);
  g_hash_table_unref (self->reads);
  g_strfreev (self->declared);
  g_free (self->select);
}

static CwRows *
new_rows (const CwSource *source)
{
  return cw_sqlite_rows_new (source->schema->n_columns, source->schema->notation.decimal);
}

static gboolean
begin (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  CwSqliteSource *self = (CwSqliteSource *) source;
  end (source);
  self->reading = *reading;
  self->n_fetched = 0;
  return sqlite3_prepare_v2 (self->sqlite->db, self->select, -1, &self->cursor, NULL) ==
             SQLITE_OK ||
         cw_sqlite_fail (self->sqlite, CW_ERROR_FILE, self->setting, error);
}

static gboolean
read_rows (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  CwSqliteSource *self = (CwSqliteSource *) source;
  CwSqliteRows *own = cw_sqlite_rows_from (rows);
  if (self->cursor == NULL)
    return FALSE;
  cw_arena_reset (&own->arena);
  own->first_row = self->n_fetched + 1;

  pthread_mutex_lock (&self->sqlite->lock);
  int outcome = SQLITE_ROW;
  /* One row past the most tells the reader that there are more. */
  while (outcome == SQLITE_ROW && rows->n_bytes < size &&
         (self->reading.max_rows == 0 || rows->n == 0 || self->n_fetched <= self->reading.max_rows))
    {
      outcome = sqlite3_step (self->cursor);
      if (outcome == SQLITE_ROW && sqlite3_column_count (self->cursor) != (int) own->width)
        outcome = SQLITE_SCHEMA;
      if (outcome != SQLITE_ROW)
        break;
      cw_sqlite_rows_add (own, self->cursor);
      self->n_fetched++;
    }
  if (outcome == SQLITE_SCHEMA)
    cw_database_table_changed (source->origin.name, &rows->error);
  else if (outcome != SQLITE_ROW && outcome != SQLITE_DONE)
    cw_sqlite_fail (self->sqlite, CW_ERROR_FILE, self->setting, &rows->error);
  rows->last = outcome != SQLITE_ROW;
  if (rows->last)
    end (source);
  pthread_mutex_unlock (&self->sqlite->lock);

  source->position = MIN (self->n_fetched, source->size);
  return TRUE;
}

/* SQLite stores whatever bytes it is given as text. */
static void
parse (const CwSource *source, CwRows *rows)
{
  const gboolean *used = ((const CwSqliteSource *) source)->reading.used;
  const CwSqliteRows *own = cw_sqlite_rows_from (rows);
  for (guint column = 0; column < own->width; column++)
    for (guint row = 0; row < rows->n && (used == NULL || used[column]); row++)
      {
        const CwSqliteValue *value = cw_sqlite_rows_get (own, row, column);
        GError *error = NULL;
        if (value->kind != SQLITE_TEXT ||
            cw_database_check_cell ((CwText){ value->bytes, value->len }, source, column,
                                    own->first_row + row, &error))
          continue;
        g_clear_error (&rows->error);
        rows->error = error;
        rows->n = row;
      }
}

static const CwSourceClass source_class = {
  .clear = clear,
  .new_rows = new_rows,
  .begin = begin,
  .read = read_rows,
  .parse = parse,
  .end = end,
};

CwSqliteSource *
cw_sqlite_source_from (const CwSource *source)
{
  return source->class == &source_class ? (CwSqliteSource *) source : NULL;
}

void
cw_sqlite_source_use (CwSqliteSource *self, CwSqlite *sqlite)
{
  end (&self->source);
  g_autoptr (CwSqlite) previous = self->sqlite;
  self->sqlite = cw_sqlite_ref (sqlite);
}

static int
authorize_cb (void *data, int action, const char *table, const char *column, const char *database,
              const char *view)
{
  if (action == SQLITE_READ)
    g_hash_table_add (((CwSqliteSource *) data)->reads, g_ascii_strdown (table, -1));
  /* A pragma may act while it is being prepared. These are what virtual tables ask as they start.
   */
  return action != SQLITE_PRAGMA || (column == NULL && (g_str_equal (table, "data_version") ||
                                                        g_str_equal (table, "page_size")))
             ? SQLITE_OK
             : SQLITE_DENY;
}

static gboolean
is_blank_sql (sqlite3 *db, const char *sql)
{
  g_autoptr (sqlite3_stmt) statement = NULL;
  return sqlite3_prepare_v2 (db, sql, -1, &statement, NULL) == SQLITE_OK && statement == NULL;
}

static sqlite3_stmt *
prepare_read_only (CwSqliteSource *self, GError **error)
{
  sqlite3 *db = self->sqlite->db;
  g_autoptr (sqlite3_stmt) statement = NULL;
  const char *rest = NULL;

  sqlite3_set_authorizer (db, authorize_cb, self);
  int outcome = sqlite3_prepare_v2 (db, self->select, -1, &statement, &rest);
  gboolean only_reads = statement != NULL && sqlite3_stmt_readonly (statement) &&
                        sqlite3_column_count (statement) > 0 && is_blank_sql (db, rest);
  if (outcome != SQLITE_OK && outcome != SQLITE_AUTH)
    cw_sqlite_fail (self->sqlite, CW_ERROR_FILE, self->setting, error);
  else if (!only_reads)
    cw_database_refuses_query (error);
  sqlite3_set_authorizer (db, NULL, NULL);
  return only_reads ? g_steal_pointer (&statement) : NULL;
}

static void
describe_columns (CwSqliteSource *self, sqlite3_stmt *statement, CwNotation notation)
{
  int n = sqlite3_column_count (statement);
  self->source.schema = cw_schema_new (self->source.origin.name, notation);
  self->declared = g_new0 (char *, n + 1);
  for (int i = 0; i < n; i++)
    {
      const char *declared = sqlite3_column_decltype (statement, i);
      g_autofree char *name = g_utf8_make_valid (sqlite3_column_name (statement, i), -1);
      /* Outside a strict table, ANY would turn the text 007 into a number. */
      self->declared[i] =
          g_strdup (declared != NULL && g_ascii_strcasecmp (declared, "ANY") != 0 ? declared : "");
      cw_schema_add (self->source.schema, name, NULL, cw_sqlite_type_of (declared));
    }
}

/* Changes may wait in the log beside the file. An empty log comes and goes with the readers. */
static char *
make_stamp (const char *path)
{
  g_autofree char *key = cw_file_stamp_to_key (cw_file_stamp_get_for_path (path), path);
  g_autofree char *log_path = g_strconcat (path, "-wal", NULL);
  CwFileStamp log = cw_file_stamp_get_for_path (log_path);
  return log.size > 0 ? cw_file_stamp_to_key (log, key) : g_steal_pointer (&key);
}

/* A view or a query may depend on the time, so only a table has a stamp. */
static void
describe_table (CwSqliteSource *self, const char *table, const char *quoted)
{
  g_auto (GStrv) found = cw_sqlite_list (
      self->sqlite, "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?1 COLLATE NOCASE",
      table, NULL);
  if (found == NULL || found[0] == NULL)
    return;

  self->source.stamp = make_stamp (sqlite3_db_filename (self->sqlite->db, "main"));

  /* Near enough to the number of rows for a progress bar, and known at once. */
  g_autofree char *sql = g_strdup_printf (
      "SELECT (SELECT max(rowid) FROM %s) - (SELECT min(rowid) FROM %s) + 1", quoted, quoted);
  cw_sqlite_count (self->sqlite, sql, NULL, &self->source.size, NULL);
}

static gboolean
choose_select (CwSqliteSource *self, const CwReadOptions *options, GError **error)
{
  g_auto (GStrv) tables = cw_sqlite_list_tables (self->sqlite, error);
  if (tables == NULL ||
      !cw_database_check_choice (options, self->sqlite->name, (const char *const *) tables, error))
    return FALSE;
  self->setting = options->query != NULL ? "query" : "table";
  if (options->query != NULL)
    {
      self->select = g_strdup (options->query);
      return TRUE;
    }

  guint i = 0;
  while (tables[i] != NULL && g_ascii_strcasecmp (tables[i], options->table) != 0)
    i++;
  if (tables[i] == NULL)
    return cw_database_lacks_table (self->sqlite->name, options->table,
                                    (const char *const *) tables, error);
  g_autofree char *quoted = cw_sql_quote (NULL, options->table);
  /* An index that holds every column would give the rows in its own order. */
  self->select = g_strconcat ("SELECT * FROM ", quoted, " NOT INDEXED", NULL);
  describe_table (self, options->table, quoted);
  return TRUE;
}

CwSource *
cw_sqlite_source_open (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                       GCancellable *cancellable, GError **error)
{
  g_autofree char *file = g_filename_display_basename (path);
  CwSqliteSource *self = cw_source_alloc (&source_class, sizeof *self,
                                          options->table != NULL ? options->table : file, options);
  g_autoptr (CwSource) source = &self->source;
  self->reads = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  source->has_nulls = source->origin.no_lines = TRUE;

  CwNotation notation;
  if (!cw_read_options_get_notation (options, &notation, error))
    return NULL;
  self->sqlite = cw_sqlite_open (path, FALSE, cancellable, error);
  if (self->sqlite == NULL || !choose_select (self, options, error))
    return NULL;
  g_autoptr (sqlite3_stmt) statement = prepare_read_only (self, error);
  if (statement == NULL)
    return NULL;
  describe_columns (self, statement, notation);
  return g_steal_pointer (&source);
}

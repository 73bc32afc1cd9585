#include "formats/database/postgres/cw-postgres-source.h"

#include <stdlib.h>

#include "cw-limits.h"
#include "formats/database/cw-database-values.h"
#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-copy-text.h"
#include "io/cw-cell-rows.h"
#include "io/cw-servers.h"

/* Rows as they came from the server. */
typedef struct
{
  GString *text;
  guint n;
  guint64 first_row; /* from 1 */
} Block;

static void
block_free (gpointer data)
{
  g_string_free (((Block *) data)->text, TRUE);
  g_free (data);
}

/* Hanging up is the one way to be rid of the rest of a COPY. */
static void
end (CwSource *source)
{
  CwPostgresSource *self = (CwPostgresSource *) source;
  if (self->copying)
    g_clear_pointer (&self->postgres, cw_postgres_free);
  self->copying = FALSE;
}

static void
clear (CwSource *source)
{
  CwPostgresSource *self = (CwPostgresSource *) source;
  g_clear_pointer (&self->postgres, cw_postgres_free);
  for (guint i = 0; self->types != NULL && self->types[i].name != NULL; i++)
    g_free (self->types[i].name);
  g_free (self->types);
  g_strfreev (self->reads);
  g_free (self->select);
  g_free (self->identity);
  g_free (self->address);
}

static gboolean
begin (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  CwPostgresSource *self = (CwPostgresSource *) source;
  end (source);
  if (self->postgres == NULL)
    self->postgres = cw_postgres_connect (self->address, FALSE, cancellable, error);
  else if (!cw_postgres_begin (self->postgres, error))
    g_clear_pointer (&self->postgres, cw_postgres_free);
  if (self->postgres == NULL)
    return FALSE;
  self->postgres->setting = self->setting;
  self->n_fetched = 0;

  /* The query may end in a comment. One row past the most tells the reader that there are more. */
  g_autofree char *limit = reading->max_rows > 0
                               ? g_strdup_printf ("%" G_GUINT64_FORMAT, reading->max_rows + 1)
                               : g_strdup ("ALL");
  g_autofree char *sql =
      g_strdup_printf ("COPY (SELECT * FROM (%s\n) q LIMIT %s) TO STDOUT", self->select, limit);
  self->copying = TRUE;
  return cw_postgres_execute (self->postgres, sql, error);
}

static gboolean
read_rows (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  CwPostgresSource *self = (CwPostgresSource *) source;
  CwCellRows *cells = cw_cell_rows_from (rows);
  if (!self->copying)
    return FALSE;
  if (cells->data == NULL)
    {
      cells->data = g_memdup2 (&(Block){ g_string_new (NULL) }, sizeof (Block));
      cells->destroy = block_free;
    }

  Block *block = cells->data;
  *block = (Block){ g_string_truncate (block->text, 0), 0, self->n_fetched + 1 };
  /* Empty cells take a byte here, and many more once they are cut apart. */
  gsize least = cells->width * sizeof (CwText) / 4;
  while (!rows->last && MAX (block->text->len, block->n * least) < size)
    if (cw_postgres_take_row (self->postgres, block->text, &rows->error))
      block->n++;
    else
      rows->last = TRUE;

  if (rows->error != NULL ||
      (rows->last && !cw_postgres_execute (self->postgres, "ROLLBACK", NULL)))
    end (source);
  self->copying = !rows->last;
  self->n_fetched += block->n;
  source->position = MIN (self->n_fetched, source->size);
  return TRUE;
}

static void
respell_columns (const CwPostgresSource *self, CwCellRows *cells)
{
  static const char truths[2][CW_TEXT_SLACK + 8] = { "false", "true" };
  char decimal = self->source.schema->notation.decimal;
  for (guint column = 0; column < cells->width; column++)
    {
      CwValueType type = cw_postgres_type_of (self->types[column].type);
      if (type != CW_VALUE_BOOLEAN && (type != CW_VALUE_REAL || decimal == '.'))
        continue;
      CwText *cell = cells->cells + column;
      for (guint row = 0; row < cells->rows.n; row++, cell += cells->width)
        if (type == CW_VALUE_REAL)
          cw_swap_decimal_mark ((char *) cell->data, cell->len, '.', decimal);
        else if (cell->len > 0)
          *cell = cw_text (truths[cell->data[0] == 't']);
    }
}

static void
parse (const CwSource *source, CwRows *rows)
{
  CwCellRows *cells = cw_cell_rows_from (rows);
  Block *block = cells->data;
  gsize len = block->text->len;
  char *at = g_string_set_size (block->text, len + CW_TEXT_SLACK)->str, *stop = at + len;
  /* A database in SQL_ASCII may hold any bytes. */
  gboolean suspect = len > CW_MAX_CELL_BYTES || !g_utf8_validate_len (at, len, NULL);
  GError *error = NULL;

  for (guint row = 0; row < block->n && error == NULL; row++)
    {
      CwText *cell = cw_cell_rows_add (cells, block->first_row + row);
      if (!cw_copy_text_take_row (&at, stop, cell, cells->width))
        cw_database_table_changed (source->origin.name, &error);
      for (guint i = 0; suspect && error == NULL && i < cells->width; i++)
        cw_database_check_cell (cell[i], source, i, block->first_row + row, &error);
    }
  if (error != NULL)
    {
      g_clear_error (&rows->error);
      rows->error = error;
      rows->n--;
    }
  if (rows->n > 0)
    memset (cells->marks, CW_MARK_QUOTED, (gsize) rows->n * cells->width);
  rows->n_bytes = len;
  respell_columns ((const CwPostgresSource *) source, cells);
}

static const CwSourceClass source_class = {
  .clear = clear,
  .begin = begin,
  .read = read_rows,
  .parse = parse,
  .end = end,
};

const CwPostgresSource *
cw_postgres_source_from (const CwSource *source)
{
  return source->class == &source_class ? (const CwPostgresSource *) source : NULL;
}

gboolean
cw_postgres_source_has_bytes (const CwSource *source, int column)
{
  const CwPostgresSource *self = cw_postgres_source_from (source);
  return self != NULL && column >= 0 && self->types[column].type == CW_POSTGRES_BYTEA;
}

/* The snapshot stays the same until somebody commits a write. A view or a query may depend on more
 * than that, and so has no stamp. */
static gboolean
select_table (CwPostgresSource *self, const CwReadOptions *options, GError **error)
{
  g_autofree char *name = cw_sql_quote (options->schema, options->table);
  g_autoptr (PGresult) found = cw_postgres_query (
      self->postgres,
      "SELECT greatest(reltuples, 0)::bigint, CASE WHEN relkind IN ('r', 'p', 'm')"
      " THEN concat_ws(' ', oid, current_user, txid_current_snapshot()) END"
      " FROM pg_class WHERE oid = to_regclass($1) AND relname::text = $2",
      (const char *[]){ name, options->table, NULL }, error);
  if (found == NULL)
    return FALSE;
  if (PQntuples (found) == 0)
    {
      g_auto (GStrv) tables = cw_postgres_list_tables (self->postgres, options->schema, error);
      return tables != NULL && cw_database_lacks_table (self->postgres->name, options->table,
                                                        (const char *const *) tables, error);
    }
  self->source.size = g_ascii_strtoull (PQgetvalue (found, 0, 0), NULL, 10);
  if (!PQgetisnull (found, 0, 1))
    self->source.stamp = g_strjoin (" ", self->identity, PQgetvalue (found, 0, 1), NULL);
  self->select = g_strconcat ("SELECT * FROM ", name, NULL);
  return TRUE;
}

static gboolean
choose_select (CwPostgresSource *self, const CwReadOptions *options, GError **error)
{
  g_auto (GStrv) tables = NULL;
  if (options->table == NULL && options->query == NULL)
    {
      tables = cw_postgres_list_tables (self->postgres, options->schema, error);
      if (tables == NULL)
        return FALSE;
    }
  if (!cw_database_check_choice (options, self->postgres->name, (const char *const *) tables,
                                 error))
    return FALSE;
  self->postgres->setting = self->setting = options->query != NULL ? "query" : "table";
  if (options->query == NULL)
    return select_table (self, options, error);

  self->select = g_strdup (options->query);
  for (gsize len = strlen (self->select);
       len > 0 && strchr ("; \t\r\n", self->select[len - 1]) != NULL; len--)
    self->select[len - 1] = '\0';
  return TRUE;
}

static gboolean
describe_columns (CwPostgresSource *self, CwNotation notation, GError **error)
{
  /* By itself first: only a whole statement is safe to put in brackets. */
  g_autoptr (PGresult) columns = cw_postgres_describe (self->postgres, self->select, error);
  if (columns == NULL)
    return FALSE;
  if (PQnfields (columns) == 0)
    return cw_database_refuses_query (error);

  g_autoptr (GString) types = g_string_new (NULL);
  for (int i = 0; i < PQnfields (columns); i++)
    g_string_append_printf (types, "%c%u", i == 0 ? '{' : ',', PQftype (columns, i));
  g_auto (GStrv) names = cw_postgres_list (
      self->postgres,
      "SELECT format_type(t, -1) FROM unnest($1::oid[]) WITH ORDINALITY u(t, i) ORDER BY i",
      (const char *[]){ g_string_append_c (types, '}')->str, NULL }, error);
  if (names == NULL)
    return FALSE;

  self->source.schema = cw_schema_new (self->source.origin.name, notation);
  self->types = g_new0 (CwPostgresType, PQnfields (columns) + 1);
  for (int i = 0; i < PQnfields (columns) && names[i] != NULL; i++)
    {
      g_autofree char *name = g_utf8_make_valid (PQfname (columns, i), -1);
      self->types[i] =
          (CwPostgresType){ PQftype (columns, i), g_strdup (names[i]), PQfmod (columns, i) };
      cw_schema_add (self->source.schema, name, NULL, cw_postgres_type_of (self->types[i].type));
    }
  return TRUE;
}

/* Planning a query locks each table that it would read. */
static gboolean
find_tables_read (CwPostgresSource *self, GError **error)
{
  g_autofree char *sql = g_strdup_printf ("EXPLAIN SELECT * FROM (%s\n) q", self->select);
  if (!cw_postgres_execute (self->postgres, sql, error))
    return FALSE;
  self->reads = cw_postgres_list (
      self->postgres,
      "SELECT relation FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'relation'", NULL,
      error);
  return self->reads != NULL && cw_postgres_execute (self->postgres, "ROLLBACK", error);
}

CwSource *
cw_postgres_source_open (const char *address, const CwReadOptions *options,
                         const CwSourceNeeds *needs, GCancellable *cancellable, GError **error)
{
  g_autofree char *server = cw_server_describe (address);
  CwPostgresSource *self = cw_source_alloc (
      &source_class, sizeof *self, options->table != NULL ? options->table : server, options);
  g_autoptr (CwSource) source = &self->source;
  source->has_nulls = source->origin.no_lines = TRUE;
  self->address = g_strdup (address);

  CwNotation notation;
  if (!cw_read_options_get_notation (options, &notation, error))
    return NULL;
  self->postgres = cw_postgres_connect (address, FALSE, cancellable, error);
  if (self->postgres == NULL)
    return NULL;
  self->identity = g_strdup (self->postgres->identity);
  if (!choose_select (self, options, error) || !describe_columns (self, notation, error) ||
      !find_tables_read (self, error))
    return NULL;
  return g_steal_pointer (&source);
}

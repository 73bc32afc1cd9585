#include "config.h"

#include "formats/database/postgres/cw-postgres-sink.h"

#include <glib/gi18n-lib.h>

#include "formats/database/cw-database-values.h"
#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-copy-text.h"
#include "formats/database/postgres/cw-postgres-source.h"
#include "formats/database/postgres/cw-postgres-target.h"
#include "io/bytes/cw-address.h"

typedef struct
{
  CwSink sink;
  char *address;
  const CwWriteOptions *options;
  CwPostgres *postgres;
  CwPostgresTarget target;
} Sink;

static void
clear (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  g_clear_pointer (&self->postgres, cw_postgres_free);
  cw_postgres_target_clear (&self->target);
  g_free (self->address);
}

static gboolean
check (const CwSink *sink, GCancellable *cancellable, GError **error)
{
  const Sink *self = (const Sink *) sink;
  g_autoptr (CwPostgres) postgres = cw_postgres_connect (self->address, FALSE, cancellable, error);
  g_auto (CwPostgresTarget) target = { 0 };
  return postgres != NULL &&
         cw_postgres_target_find (&target, postgres, self->options, sink->layout, error);
}

static gboolean
open_sink (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  CwPostgres *postgres = self->postgres =
      cw_postgres_connect (self->address, TRUE, context->cancellable, error);
  if (postgres == NULL || !cw_postgres_execute (postgres, "BEGIN", error) ||
      !cw_postgres_target_find (&self->target, postgres, self->options, sink->layout, error) ||
      !cw_postgres_target_check_unread (&self->target, postgres, self->options, context->sources,
                                        error) ||
      !cw_postgres_target_make_ready (&self->target, postgres, self->options, sink->layout, error))
    return FALSE;

  g_autoptr (GString) sql = g_string_append (g_string_new ("COPY "), self->target.quoted);
  cw_sql_append_columns (sql, (const char *const *) self->target.names, NULL);
  return cw_postgres_execute (postgres, g_string_append (sql, " FROM STDIN")->str, error);
}

static gboolean
has_time_of_day (CwText date)
{
  for (gsize i = strlen ("0000-00-00"); i < date.len && date.data[i] != '+' && date.data[i] != '-';
       i++)
    if (date.data[i] >= '1' && date.data[i] <= '9')
      return TRUE;
  return FALSE;
}

/* The server would read 01/02/03 in an order of its own, and drop a time in silence. What is no
 * number to us, such as NaN, is for it to judge. */
static gboolean
spell (CwText *cell, Oid stored, const CwOutputRows *out, guint column, GError **error)
{
  CwValueType type = cw_postgres_type_of (stored);
  CwText given = *cell;
  gboolean read = cw_database_spell (cell, type, &out->layout->schema->notation, out->arena);
  if (type != CW_VALUE_DATE || (read && (stored != CW_POSTGRES_DATE || !has_time_of_day (*cell))))
    return TRUE;
  g_autofree char *shown = cw_text_excerpt (given);
  return cw_fail (
      error, CW_ERROR_OUTPUT, "table",
      read
          ? _ ("“%s” has a time, which the date column “%s” would lose. Write to a table that has it as a timestamp or as text.")
          : _ ("“%s” is no date, and the column “%s” holds only dates. Correct it, or write to a table that has it as text."),
      shown, out->layout->schema->columns[column].name);
}

/* Returns: (transfer none) (nullable): the column's cells as the server is to get them */
static const CwText *
prepare_column (const Sink *self, CwOutputRows *out, guint column, GError **error)
{
  const CwOutputLayout *layout = out->layout;
  const CwPostgresSource *source = cw_postgres_source_from (layout->source);
  int from = layout->columns[column].source;
  Oid stored = self->target.types[column];
  CwValueType type = cw_postgres_type_of (stored);
  gboolean same_type = source != NULL && from >= 0 && source->types[from].type == stored;
  char decimal = layout->schema->notation.decimal;
  CwText *cells = (CwText *) cw_output_rows_get_column (out, column);
  if (source != NULL &&
      (type == CW_VALUE_TEXT || (same_type && layout->columns[column].slot < 0 && decimal == '.')))
    return cells;

  for (guint row = 0; row < out->rows->n; row++)
    if (cw_database_takes_as_null (cells[row], type, layout->source))
      cells[row] = CW_TEXT_NULL;
    else if (same_type && !cw_output_rows_is_new (out, column, row))
      {
        cells[row] = cw_arena_copy (out->arena, cells[row]);
        cw_swap_decimal_mark ((char *) cells[row].data, cells[row].len, decimal, '.');
      }
    else if (!spell (&cells[row], stored, out, column, error))
      {
        out->row = row;
        return NULL;
      }
  return cells;
}

static gboolean
encode (const CwSink *sink, CwOutputRows *out, GError **error)
{
  guint width = out->layout->schema->n_columns, n = out->rows->n;
  g_autofree const CwText **columns = g_new (const CwText *, width);
  gsize room = 0;
  for (guint column = 0; column < width && n > 0; column++)
    {
      columns[column] = prepare_column ((const Sink *) sink, out, column, error);
      if (columns[column] == NULL)
        return FALSE;
      for (guint row = 0; row < n; row++)
        room += 2 * columns[column][row].len + 3;
    }

  char *at = g_string_set_size (out->bytes, room)->str;
  for (guint row = 0; row < n; row++)
    for (guint column = 0; column < width; column++)
      {
        at = cw_copy_text_put_cell (at, columns[column][row]);
        *at++ = column + 1 < width ? '\t' : '\n';
      }
  g_string_truncate (out->bytes, at - out->bytes->str);
  out->row = n;
  return TRUE;
}

static gboolean
write_rows (CwSink *sink, CwOutputRows *out, GError **error)
{
  return cw_postgres_put_rows (((Sink *) sink)->postgres,
                               (CwText){ out->bytes->str, out->bytes->len }, error);
}

static gboolean
finish (CwSink *sink, GPtrArray *problems, GError **error)
{
  CwPostgres *postgres = ((Sink *) sink)->postgres;
  return cw_postgres_end_rows (postgres, error) &&
         cw_postgres_execute (postgres, "SET CONSTRAINTS ALL IMMEDIATE", error);
}

/* A cancel that came now could not tell whether the commit went through. */
static gboolean
commit (CwSink *sink, GError **error)
{
  Sink *self = (Sink *) sink;
  g_clear_object (&self->postgres->cancellable);
  if (cw_postgres_execute (self->postgres, "COMMIT", error))
    return TRUE;
  if (cw_pq.PQstatus (self->postgres->connection) == CONNECTION_OK)
    return FALSE;
  g_clear_error (error);
  return cw_fail (
      error, CW_ERROR_OUTPUT, "path",
      _ ("The connection to %s was lost at the very end. The table “%s” has either all the new rows or none: look before you run again."),
      self->postgres->name, self->options->table);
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
cw_postgres_sink_new (const char *address, const CwWriteOptions *options,
                      const CwOutputLayout *layout, GError **error)
{
  if (!cw_database_check_target (options, error))
    return NULL;
  g_autofree char *shown = cw_path_without_password (address);
  Sink *self = cw_sink_alloc (&sink_class, sizeof *self, shown, layout);
  self->address = g_strdup (address);
  self->options = options;
  return &self->sink;
}

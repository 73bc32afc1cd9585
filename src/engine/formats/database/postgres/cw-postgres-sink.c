#include "config.h"

#include <glib/gi18n-lib.h>

#include "formats/database/cw-sql.h"
#include "formats/database/postgres/cw-copy-text.h"
#include "formats/database/postgres/cw-postgres-cells.h"
#include "formats/database/postgres/cw-postgres-target.h"
#include "formats/database/postgres/cw-postgres-transaction.h"
#include "io/bytes/cw-address.h"

typedef struct
{
  CwSink sink;
  char *address;
  CwPostgresTransaction *transaction;
  CwPostgresTarget target;
  gunichar *units;        /* by column */
  gboolean *widened;      /* by column: whether a date has had to become a timestamp */
  GString *alterations;   /* for those that the server has not been told of */
  GFileIOStream *waiting; /* (nullable): rows that came while another table had the connection */
} Sink;

static void
clear (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  g_clear_object (&self->waiting);
  g_string_free (self->alterations, TRUE);
  g_free (self->widened);
  g_free (self->units);
  cw_postgres_target_clear (&self->target);
  g_free (self->address);
}

static gboolean
check (const CwSink *sink, GCancellable *cancellable, GError **error)
{
  const Sink *self = (const Sink *) sink;
  g_autoptr (CwPostgres) postgres = cw_postgres_connect (self->address, FALSE, cancellable, error);
  g_auto (CwPostgresTarget) target = { postgres, self->target.options, sink->layout };
  return postgres != NULL && cw_postgres_target_find (&target, error);
}

static const CwPostgresColumn *
get_column (const Sink *self, guint column)
{
  return &g_array_index (self->target.columns, CwPostgresColumn, column);
}

static gboolean
open_sink (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  sink->transaction = self->transaction =
      cw_postgres_transaction_join (self->address, context, error);
  if (self->transaction == NULL)
    return FALSE;
  self->target.postgres = self->transaction->postgres;
  if (!cw_postgres_target_find (&self->target, error) ||
      !cw_postgres_target_check_unread (&self->target, context->sources, error) ||
      !cw_postgres_target_make_ready (&self->target, error))
    return FALSE;

  for (guint i = 0; i < self->target.columns->len; i++)
    self->units[i] = get_column (self, i)->currency;
  return g_hash_table_add (self->transaction->tables, g_strdup (self->target.oid)) ||
         cw_fail (error, CW_ERROR_PROJECT, "table",
                  _ ("Two outputs go to %s. Give each its own name."), self->target.options->table);
}

static gboolean
encode (const CwSink *sink, CwOutputRows *out, GError **error)
{
  const Sink *self = (const Sink *) sink;
  guint width = out->layout->schema->n_columns, n = out->map.n;
  g_autofree const CwText **columns = g_new (const CwText *, width);
  gsize room = 0;
  cw_database_begin_batch (out);
  for (guint column = 0; column < width && n > 0; column++)
    {
      CwDatabaseCell cell = { out, column, .in_new_table = self->target.is_new };
      columns[column] = cw_postgres_spell_cells (get_column (self, column), &cell, error);
      if (columns[column] == NULL)
        {
          out->row = cell.row;
          return FALSE;
        }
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

/* Only its cells can tell whether a new column of dates has times. */
static void
widen_dates (Sink *self, const CwColumnTally *tallies)
{
  for (guint i = 0; i < self->target.columns->len; i++)
    {
      gboolean zoned = self->units[i] == CW_UNIT_ZONED_TIME;
      if (self->widened[i] || !(zoned || tallies[i].has_time))
        continue;
      self->widened[i] = TRUE;
      g_string_append (self->alterations, self->alterations->len > 0 ? ", ALTER " : " ALTER ");
      cw_sql_append_name (self->alterations, self->target.names[i]);
      g_string_append (self->alterations, zoned ? " TYPE timestamptz" : " TYPE timestamp");
    }
}

static gboolean
end_copy (CwPostgresTransaction *transaction, GError **error)
{
  return g_steal_pointer (&transaction->copier) == NULL ||
         cw_postgres_end_rows (transaction->postgres, error);
}

/* Makes the table ready for more rows. */
static gboolean
resume_copy (Sink *self, GError **error)
{
  CwPostgres *postgres = self->transaction->postgres;
  if (self->transaction->copier == self && self->alterations->len == 0)
    return TRUE;
  g_autofree char *alter =
      g_strconcat ("ALTER TABLE ", self->target.quoted, self->alterations->str, NULL);
  if (!end_copy (self->transaction, error) ||
      (self->alterations->len > 0 && !cw_postgres_execute (postgres, alter, error)))
    return FALSE;
  g_string_truncate (self->alterations, 0);

  g_autoptr (GString) sql = g_string_append (g_string_new ("COPY "), self->target.quoted);
  cw_sql_append_columns (sql, (const char *const *) self->target.names, NULL);
  self->transaction->copier = self;
  return cw_postgres_execute (postgres, g_string_append (sql, " FROM STDIN")->str, error);
}

static gboolean
refuse_waiting (const Sink *self, const GError *cause, GError **error)
{
  g_autofree char *folder = g_filename_display_name (g_get_tmp_dir ());
  return cw_fail (
      error, CW_ERROR_OUTPUT, "path",
      _ ("Cannot keep the rows of “%s” in the temporary folder %s: %s. Make room there, or set TMPDIR to another."),
      self->target.options->table, folder, cause->message);
}

/* Tables cannot take turns, since constraints are checked at the end of each COPY. */
static gboolean
keep_waiting (Sink *self, const GString *rows, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFile) file =
      self->waiting == NULL ? g_file_new_tmp ("crosswalk-XXXXXX", &self->waiting, &cause) : NULL;
  if (file != NULL)
    g_file_delete (file, NULL, &cause);
  if (cause == NULL)
    g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (self->waiting)),
                               rows->str, rows->len, NULL, NULL, &cause);
  return cause == NULL || refuse_waiting (self, cause, error);
}

static gboolean
send_waiting (Sink *self, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileIOStream) waiting = g_steal_pointer (&self->waiting);
  g_autofree char *block = g_malloc (CW_BLOCK_BYTES);
  GInputStream *rows = g_io_stream_get_input_stream (G_IO_STREAM (waiting));
  gssize len = g_seekable_seek (G_SEEKABLE (waiting), 0, G_SEEK_SET, NULL, &cause);
  while (len > 0 && (len = g_input_stream_read (rows, block, CW_BLOCK_BYTES, NULL, &cause)) > 0)
    if (!cw_postgres_put_rows (self->transaction->postgres, (CwText){ block, len }, error))
      return FALSE;
  return cause == NULL || refuse_waiting (self, cause, error);
}

static gboolean
write_rows (CwSink *sink, CwOutputRows *out, GError **error)
{
  Sink *self = (Sink *) sink;
  CwPostgresTransaction *transaction = self->transaction;
  if (!cw_database_check_units (out, self->units, self->target.is_new, error))
    return FALSE;
  widen_dates (self, out->data);
  if (self->waiting != NULL || (transaction->copier != NULL && transaction->copier != self))
    return keep_waiting (self, out->bytes, error);
  return resume_copy (self, error) &&
         cw_postgres_put_rows (transaction->postgres, (CwText){ out->bytes->str, out->bytes->len },
                               error);
}

static gboolean
finish (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  return resume_copy (self, error) && (self->waiting == NULL || send_waiting (self, error)) &&
         end_copy (self->transaction, error);
}

/* Checks the constraints that would otherwise wait for the commit. */
static gboolean
prepare (CwSink *sink, GError **error)
{
  return cw_postgres_execute (((Sink *) sink)->target.postgres, "SET CONSTRAINTS ALL IMMEDIATE",
                              error);
}

static gboolean
commit (CwSink *sink, GError **error)
{
  return cw_postgres_transaction_commit (((Sink *) sink)->transaction, error);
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
cw_postgres_sink_new (const char *address, const CwWriteOptions *options,
                      const CwOutputLayout *layout, GError **error)
{
  if (!cw_database_check_target (options, error))
    return NULL;
  g_autofree char *shown = cw_path_without_password (address);
  Sink *self = cw_sink_alloc (&sink_class, sizeof *self, shown, layout);
  self->address = g_strdup (address);
  self->target = (CwPostgresTarget){ NULL, options, layout };
  self->units = g_new0 (gunichar, layout->schema->n_columns);
  self->widened = g_new0 (gboolean, layout->schema->n_columns);
  self->alterations = g_string_new (NULL);
  return &self->sink;
}

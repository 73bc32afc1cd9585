#include "io/cw-table-writer.h"

#include "cw-error.h"
#include "io/bytes/cw-encoding.h"
#include "io/cw-cell-rows.h"

struct CwTableWriter
{
  CwSource *source;
  CwWriteOptions options;
  CwOutputLayout *layout;
  CwSinkContext context;
  CwSink *sink;
  CwRows *rows;
  CwOutputRows out;
  CwArena arena;
  guint64 n_rows;
};

CwTableWriter *
cw_table_writer_open (const char *path, CwSchema *schema, CwAudience audience, GError **error)
{
  static const CwSourceClass rows_as_they_come = { 0 };
  g_autoptr (CwTableWriter) writer = g_new0 (CwTableWriter, 1);
  writer->source = cw_source_alloc (&rows_as_they_come, sizeof (CwSource), schema->origin,
                                    &CW_READ_OPTIONS_DEFAULT);
  writer->source->schema = cw_schema_ref (schema);
  writer->options = (CwWriteOptions){
    .format = cw_path_has_extension (path, ".ccr") ? "csv" : NULL,
    .delimiter = ",",
  };
  CwOutputColumn *columns = g_new (CwOutputColumn, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[i] = (CwOutputColumn){ i, -1, -1 };
  writer->layout = cw_output_layout_new (writer->source, schema, columns);
  writer->context.sources = g_ptr_array_new ();
  writer->rows = cw_source_new_rows (writer->source);
  writer->out = (CwOutputRows){ writer->layout, writer->rows, NULL, &writer->arena };

  writer->sink = cw_sink_new (path, &writer->options, writer->layout, error);
  if (writer->sink == NULL)
    return NULL;
  writer->sink->audience = audience;
  if (!writer->sink->class->open (writer->sink, &writer->context, error) ||
      !cw_sink_begin (writer->sink, writer->layout, error))
    return NULL;
  return g_steal_pointer (&writer);
}

static gboolean
flush (CwTableWriter *writer, GError **error)
{
  writer->out.map.n = writer->rows->n;
  writer->out.row = writer->out.count = 0;
  do
    if (!cw_sink_encode (writer->sink, &writer->out, error) ||
        !writer->sink->class->write (writer->sink, &writer->out, error))
      return FALSE;
  while (writer->out.row < writer->rows->n);
  cw_cell_rows_reset (cw_cell_rows_from (writer->rows));
  cw_arena_reset (&writer->arena);
  return TRUE;
}

gboolean
cw_table_writer_add (CwTableWriter *writer, const CwText *cells, GError **error)
{
  CwCellRows *rows = cw_cell_rows_from (writer->rows);
  cw_cell_rows_add (rows, ++writer->n_rows + 1);
  for (guint column = 0; column < rows->width; column++)
    cw_cell_rows_set (rows, column, cells[column], 0);
  return writer->rows->n_bytes < CW_BLOCK_BYTES / 4 || flush (writer, error);
}

CwSink *
cw_table_writer_finish (CwTableWriter *writer, GError **error)
{
  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  writer->rows->last = TRUE;
  return flush (writer, error) && writer->sink->class->finish (writer->sink, remarks, error)
             ? writer->sink
             : NULL;
}

void
cw_table_writer_free (CwTableWriter *writer)
{
  cw_output_rows_clear (&writer->out);
  g_clear_pointer (&writer->sink, cw_sink_free);
  g_datalist_clear (&writer->context.shared);
  g_ptr_array_unref (writer->context.sources);
  cw_rows_free (writer->rows);
  cw_arena_clear (&writer->arena);
  cw_output_layout_free (writer->layout);
  cw_source_free (writer->source);
  g_free (writer);
}

gboolean
cw_table_export (const CwTable *table, const char *path, CwAudience audience, GError **error)
{
  g_autoptr (CwTableWriter) writer = cw_table_writer_open (path, table->schema, audience, error);
  g_autofree CwText *cells = g_new (CwText, table->schema->n_columns);
  for (guint row = 0; writer != NULL && row < table->n_rows; row++)
    {
      for (guint column = 0; column < table->schema->n_columns; column++)
        cells[column] = cw_table_get (table, row, column);
      if (!cw_table_writer_add (writer, cells, error))
        return FALSE;
    }
  return writer != NULL && cw_table_writer_finish (writer, error) != NULL &&
         cw_sink_commit (writer->sink, error);
}

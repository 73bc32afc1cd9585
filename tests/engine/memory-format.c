#include "memory-format.h"

#include "io/cw-cell-rows.h"
#include "io/cw-formats.h"

static GHashTable *tables;

void
memory_format_put (const char *path, CwTable *table)
{
  g_hash_table_insert (tables, g_path_get_basename (path), cw_table_ref (table));
}

CwTable *
memory_format_get (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  return g_hash_table_lookup (tables, name);
}

void
memory_format_forget_all (void)
{
  g_hash_table_remove_all (tables);
}

typedef struct
{
  CwSource source;
  const CwTable *table;
} Source;

static gboolean
source_begin (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  source->position = 0;
  return TRUE;
}

static gboolean
source_read (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  const CwTable *table = ((Source *) source)->table;
  CwCellRows *cells = cw_cell_rows_from (rows);
  for (; source->position < table->n_rows && rows->n_bytes < size; source->position++)
    {
      guint row = source->position;
      cw_cell_rows_add (cells, row + 1);
      for (guint column = 0; column < cells->width; column++)
        cw_cell_rows_set (cells, column, cw_table_get (table, row, column),
                          cw_table_is_quoted (table, row, column) ? CW_MARK_QUOTED : 0);
    }
  return rows->n > 0;
}

static CwSource *
open_source (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
             GCancellable *cancellable, GError **error)
{
  static const CwSourceClass class = { .begin = source_begin, .read = source_read };
  Source *self = cw_source_alloc (&class, sizeof (Source), "memory", options);
  self->table = memory_format_get (path);
  self->source.schema = cw_schema_copy (self->table->schema);
  self->source.origin.no_lines = TRUE;
  return &self->source;
}

typedef struct
{
  CwSink sink;
  GPtrArray *columns;
  CwTable *table;
} Sink;

static void
sink_clear (CwSink *sink)
{
  g_clear_pointer (&((Sink *) sink)->columns, g_ptr_array_unref);
  g_clear_pointer (&((Sink *) sink)->table, cw_table_unref);
}

static gboolean
sink_open (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  self->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_column_unref);
  for (guint i = 0; i < sink->layout->schema->n_columns; i++)
    g_ptr_array_add (self->columns, cw_column_new ());
  return TRUE;
}

static gboolean
sink_write (CwSink *sink, CwOutputRows *out, GError **error)
{
  GPtrArray *columns = ((Sink *) sink)->columns;
  for (guint i = 0; i < columns->len; i++)
    {
      const CwText *cells = cw_output_rows_get_column (out, i);
      for (guint row = 0; row < out->map.n; row++)
        cw_column_append (columns->pdata[i], cells[row], FALSE);
    }
  return TRUE;
}

static gboolean
sink_finish (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  g_autofree gpointer *columns = g_ptr_array_steal (self->columns, NULL);
  self->table = cw_table_new (sink->layout->schema, (CwColumn **) columns, NULL);
  return TRUE;
}

static gboolean
sink_commit (CwSink *sink, GError **error)
{
  memory_format_put (sink->path, ((Sink *) sink)->table);
  return TRUE;
}

static CwSink *
new_sink (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
          GError **error)
{
  static const CwSinkClass class = { sink_clear, .open = sink_open, .write = sink_write,
                                     .finish = sink_finish, .commit = sink_commit };
  return cw_sink_alloc (&class, sizeof (Sink), path, layout);
}

void
memory_format_register (void)
{
  static const char *const suffixes[] = { ".memory", NULL };
  static const CwFormatClass format = { .suffixes = suffixes,
                                        .open = open_source,
                                        .new_sink = new_sink };
  tables = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cw_table_unref);
  cw_formats_add (&format);
}

#include "io/cw-sink.h"

#include "io/cw-formats.h"

CwOutputLayout *
cw_output_layout_new (const CwSource *source, CwSchema *schema, CwOutputColumn *columns)
{
  CwOutputLayout *layout = g_new (CwOutputLayout, 1);
  *layout = (CwOutputLayout){ source, cw_schema_ref (schema), columns };
  return layout;
}

void
cw_output_layout_free (CwOutputLayout *layout)
{
  cw_schema_unref (layout->schema);
  g_free (layout->columns);
  g_free (layout->made_from);
  g_clear_pointer (&layout->lineages, g_ptr_array_unref);
  g_free (layout);
}

int
cw_output_layout_find_left_out (const CwOutputLayout *layout)
{
  guint width = layout->source->schema->n_columns;
  g_autofree gboolean *written = g_new0 (gboolean, width);
  for (guint column = 0; column < layout->schema->n_columns; column++)
    if (layout->columns[column].source >= 0)
      written[layout->columns[column].source] = TRUE;
  for (guint column = 0; column < width; column++)
    if (!written[column])
      return column;
  return -1;
}

gboolean
cw_output_layout_is_renamed (const CwOutputLayout *layout, guint column)
{
  int source = layout->columns[column].source;
  return source >= 0 && !g_str_equal (layout->schema->columns[column].label,
                                      layout->source->schema->columns[source].label);
}

const char **
cw_output_layout_place_aside (const CwOutputLayout *layout, const CwAside *aside)
{
  if (!aside->in_columns)
    return g_memdup2 (aside->cells, (g_strv_length (aside->cells) + 1) * sizeof (char *));
  const char **cells = g_new0 (const char *, layout->schema->n_columns + 1);
  for (guint column = 0; column < layout->schema->n_columns; column++)
    {
      int source = layout->columns[column].source;
      cells[column] = source >= 0 ? aside->cells[source] : "";
    }
  return cells;
}

void
cw_output_rows_clear (CwOutputRows *out)
{
  if (out->bytes != NULL)
    g_string_free (out->bytes, TRUE);
  if (out->data != NULL && out->destroy != NULL)
    out->destroy (out->data);
  *out = (CwOutputRows){ 0 };
}

CwText *
cw_output_rows_get_source_column (const CwOutputRows *out, guint column)
{
  CwText *cells = cw_arena_alloc (out->arena, out->rows->n * sizeof (CwText));
  cw_rows_get_column (out->rows, column, cells, out->arena);
  return cw_row_map_apply (out->map, cells, sizeof (CwText), out->arena);
}

const CwText *
cw_output_rows_get_column (const CwOutputRows *out, guint column)
{
  const CwOutputColumn *from = &out->layout->columns[column];
  if (from->slot < 0)
    return cw_output_rows_get_source_column (out, from->source);
  CwText *cells = cw_arena_alloc (out->arena, out->map.n * sizeof (CwText));
  for (guint row = 0; row < out->map.n; row++)
    {
      CwText value = out->slots[from->slot][row];
      if (!cw_output_rows_is_new (out, column, row))
        cells[row] = out->slots[from->old_slot][row];
      else
        cells[row] = value.len > 0 ? value : CW_TEXT_NULL;
    }
  return cells;
}

gpointer
cw_sink_alloc (const CwSinkClass *class, gsize size, const char *path, const CwOutputLayout *layout)
{
  CwSink *sink = g_malloc0 (size);
  *sink = (CwSink){ class, layout, g_strdup (path) };
  return sink;
}

void
cw_sink_free (CwSink *sink)
{
  sink->class->clear (sink);
  g_clear_pointer (&sink->file, cw_output_file_free);
  g_free (sink->path);
  g_free (sink);
}

CwSink *
cw_sink_new (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
             GError **error)
{
  return cw_formats_find_writer (path, options)->new_sink (path, options, layout, error);
}

gboolean
cw_sink_check_file (const CwSink *sink, GCancellable *cancellable, GError **error)
{
  return cw_output_file_check (sink->path, error);
}

gboolean
cw_sink_open_file (CwSink *sink, GError **error)
{
  sink->file = cw_output_file_new (sink->path, sink->audience, error);
  return sink->file != NULL;
}

gboolean
cw_sink_begin (CwSink *sink, const CwOutputLayout *layout, GError **error)
{
  return sink->class->begin == NULL || sink->class->begin (sink, layout, error);
}

gboolean
cw_sink_encode (const CwSink *sink, CwOutputRows *out, GError **error)
{
  if (out->bytes == NULL)
    out->bytes = g_string_new (NULL);
  g_string_truncate (out->bytes, 0);
  if (sink->class->encode != NULL)
    return sink->class->encode (sink, out, error);
  out->row = out->map.n;
  return TRUE;
}

gboolean
cw_sink_prepare (CwSink *sink, GError **error)
{
  return sink->class->prepare == NULL || sink->class->prepare (sink, error);
}

gboolean
cw_sink_commit (CwSink *sink, GError **error)
{
  return sink->file != NULL ? cw_output_file_commit (sink->file, error)
                            : sink->class->commit (sink, error);
}

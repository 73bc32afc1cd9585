#include "plan/cw-target.h"

#include "plan/cw-plan-lineage.h"
#include "project/cw-paths.h"

gboolean
cw_write_options_fill_folder (const CwWriteOptions *options, const char *path)
{
  return options->name != NULL && cw_path_is_local (path) &&
         (g_file_test (path, G_FILE_TEST_IS_DIR) || !g_file_test (path, G_FILE_TEST_EXISTS));
}

typedef struct
{
  guint column;
  int rank; /* the part's column that it is or follows */
} Placing;

static int
compare_placings (gconstpointer a, gconstpointer b)
{
  return ((const Placing *) a)->rank - ((const Placing *) b)->rank;
}

static gboolean
is_joined (const CwTarget *target)
{
  return target->folder == NULL && cw_source_count_parts (target->stream->origin->source) > 1;
}

/* A file that has an output of its own keeps its order of columns. */
static GArray *
place_columns (const CwTarget *target, const CwSourcePart *part)
{
  const CwStream *stream = target->stream;
  GArray *placings = g_array_new (FALSE, FALSE, sizeof (Placing));
  for (Placing placing = { 0, -1 }; placing.column < stream->schema->n_columns; placing.column++)
    {
      int source = stream->source_columns[placing.column];
      if (source >= 0)
        placing.rank = part->columns[source] >= 0 ? part->columns[source] : G_MAXINT16;
      g_array_append_val (placings, placing);
    }
  if (!is_joined (target))
    g_array_sort (placings, compare_placings);
  return placings;
}

CwOutputLayout *
cw_target_lay_out (const CwTarget *target, const CwSourcePart *part)
{
  const CwStream *stream = target->stream;
  const CwSchema *whole = stream->origin->schema;
  g_autoptr (GArray) placings = place_columns (target, part);
  g_autoptr (CwSchema) schema = cw_schema_new (part->source->origin.name, stream->schema->notation);
  CwOutputColumn *columns = g_new (CwOutputColumn, placings->len);
  int *made_from = g_new (int, placings->len);
  GPtrArray *lineages =
      target->options->table != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;
  for (guint i = 0; i < placings->len; i++)
    {
      guint column = g_array_index (placings, Placing, i).column;
      const CwColumnInfo *info = &stream->schema->columns[column];
      int source = stream->source_columns[column], slot = stream->slots[column];
      int own = source >= 0 ? part->columns[source] : -1;
      gboolean recoded = own >= 0 && slot != source;
      columns[i] =
          (CwOutputColumn){ own, own < 0 || recoded ? slot : -1, recoded ? source : -1,
                            cw_stream_declares_type (stream, slot), cw_stream_pads (stream, slot) };
      int traced = cw_stream_trace_column (stream, slot);
      made_from[i] = traced >= 0 ? part->columns[traced] : -1;
      if (lineages != NULL)
        g_ptr_array_add (lineages, cw_stream_trace_lineage (stream, slot));

      gboolean keeps_label = own >= 0 && g_str_equal (info->label, whole->columns[source].label);
      cw_schema_add (schema, keeps_label ? part->source->schema->columns[own].label : info->label,
                     info->name, info->type);
    }
  CwOutputLayout *layout = cw_output_layout_new (part->source, schema, columns);
  layout->joined = is_joined (target);
  layout->maps_rows = stream->rows_out != NULL;
  layout->made_from = made_from;
  layout->lineages = lineages;
  return layout;
}

CwDestination *
cw_target_make_destination (const CwTarget *target, guint index, const CwSourcePart *part,
                            GError **error)
{
  g_autoptr (CwDestination) output = g_new0 (CwDestination, 1);
  output->node = target->node;
  CwSourcePart whole = { target->stream->origin->source, part->columns };
  output->layout = cw_target_lay_out (target, is_joined (target) ? &whole : part);
  output->sink = cw_sink_new (target->paths->pdata[index], target->options, output->layout, error);
  return output->sink != NULL ? g_steal_pointer (&output) : NULL;
}

void
cw_destination_free (CwDestination *output)
{
  g_clear_pointer (&output->sink, cw_sink_free);
  g_clear_pointer (&output->layout, cw_output_layout_free);
  g_free (output);
}

void
cw_target_free (CwTarget *target)
{
  g_clear_pointer (&target->first, cw_destination_free);
  g_ptr_array_unref (target->paths);
  g_free (target->folder);
  g_free (target);
}

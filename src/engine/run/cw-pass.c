#include "run/cw-pass.h"

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-closing-lines.h"
#include "io/cw-edge-rows.h"
#include "plan/cw-executor.h"
#include "plan/cw-line-checks.h"
#include "run/cw-pipeline.h"

/* Bounds a job's columns of values where rows are short and columns many. */
#define MOST_BLOCK_BYTES_TIMES_SLOTS (32 * CW_MIB)

/* Bounds a job's new text where short cells have long results. */
#define MOST_NEW_BYTES (8 * CW_MIB)

/* Bounds a job's parts where records are split. Until a batch has shown how long the rows are, they
 * count as the shortest. The longest bounds the harm of shorter rows after long ones. */
#define MOST_PARTS (128 * 1024)
#define SHORTEST_ROW 4
#define LONGEST_ROW 64

/* Bounds the threads' working memory where there are thousands of fields. */
#define MOST_THREADS_TIMES_STEPS 4096

typedef struct
{
  CwPass *pass;
  CwSource *source;
  GArray *fetched;         /* (element-type guint): the source's columns that something reads */
  CwRecoderState **states; /* by thread, then step */
  gsize block_size;
  gsize most_records;        /* whose parts fit in a job; 0 where none is split */
  int row_size;              /* (atomic): in the last batch that was parsed */
  GCancellable *cancellable; /* the caller's cancel, or the end of the pass after an error */
  guint64 position;
  GError *error;
} Reader;

typedef struct
{
  CwRows *rows;
  guint64 bytes;
  gsize block_size;
  CwExecutor *executor;
  CwOutputRows *outputs;
} Job;

static gpointer
new_job (gpointer data)
{
  const CwPass *pass = ((Reader *) data)->pass;
  Job *job = g_new0 (Job, 1);
  job->rows = cw_source_new_rows (pass->part->source);
  job->executor = cw_executor_new (pass->steps, pass->origin->n_slots, FALSE);
  job->outputs = g_new (CwOutputRows, pass->outputs->len);
  for (guint i = 0; i < pass->outputs->len; i++)
    {
      const CwPassOutput *output = &g_array_index (pass->outputs, CwPassOutput, i);
      job->outputs[i] = (CwOutputRows){ output->layout, job->rows,
                                        cw_executor_get_slots (job->executor, output->mapper),
                                        &job->executor->arena };
    }
  return job;
}

static void
free_job (gpointer item, gpointer data)
{
  Job *job = item;
  for (guint i = 0; i < ((Reader *) data)->pass->outputs->len; i++)
    cw_output_rows_clear (&job->outputs[i]);
  cw_rows_free (job->rows);
  cw_executor_free (job->executor);
  g_free (job->outputs);
  g_free (job);
}

static gboolean
fill (gpointer item, gpointer data)
{
  Reader *reader = data;
  Job *job = item;
  job->block_size = reader->block_size;
  if (reader->most_records > 0)
    job->block_size =
        MIN (job->block_size, reader->most_records * g_atomic_int_get (&reader->row_size));
  gboolean filled =
      cw_source_read (reader->source, job->rows, job->block_size, reader->cancellable);

  /* A folder measures its files in bytes, whatever they do. */
  const CwSource *source = reader->source;
  guint64 position = source->size > 0
                         ? (__uint128_t) source->position * reader->pass->part->size / source->size
                         : source->position;
  job->bytes = position - reader->position;
  reader->position = position;
  return filled;
}

static void
encode_rows (Job *job, const CwDestination *destination, CwOutputRows *out)
{
  GError *error = NULL;
  if (cw_sink_encode (destination->sink, out, &error))
    return;
  cw_error_locate (error, destination->node, NULL);
  cw_executor_fail (
      job->executor,
      out->row < out->map.n ? cw_row_map_get (out->map, out->row) : job->executor->n_rows, error);
}

static void
start_output (Job *job, const CwPassOutput *output, CwOutputRows *out)
{
  out->map = cw_executor_get_rows (job->executor, output->mapper);
  out->row = out->count = 0;
  for (guint i = 0; output->mapper != NULL && i < out->layout->schema->n_columns; i++)
    {
      const CwOutputColumn *column = &out->layout->columns[i];
      if (column->slot >= 0)
        cw_executor_get_column (job->executor, output->mapper, column->slot);
      if (column->old_slot >= 0)
        cw_executor_get_column (job->executor, output->mapper, column->old_slot);
    }
  encode_rows (job, output->destination, out);
}

static void
process (gpointer item, guint thread, gpointer data)
{
  Reader *reader = data;
  const CwPass *pass = reader->pass;
  Job *job = item;
  cw_source_parse (reader->source, job->rows);
  if (reader->most_records > 0 && job->rows->n > 0)
    g_atomic_int_set (&reader->row_size,
                      CLAMP (job->block_size / job->rows->n, SHORTEST_ROW, LONGEST_ROW));
  cw_executor_start (job->executor, job->rows->n);
  for (guint i = 0; i < reader->fetched->len; i++)
    {
      guint column = g_array_index (reader->fetched, guint, i);
      cw_source_part_get_column (pass->part, job->rows, column,
                                 cw_executor_reserve_column (job->executor, column), NULL,
                                 &job->executor->arena);
    }
  cw_executor_run (job->executor, reader->states + (gsize) thread * pass->steps->len,
                   reader->cancellable);
  for (guint i = 0; i < pass->outputs->len; i++)
    start_output (job, &g_array_index (pass->outputs, CwPassOutput, i), &job->outputs[i]);
}

static gboolean
check_failure (const Reader *reader, Job *job, GError **error)
{
  CwFailure *failure = job->executor->failures;
  if (failure->error == NULL)
    return TRUE;
  int column = cw_failure_get_source_column (failure);
  guint64 line = cw_rows_get_line (job->rows, failure->row);
  g_autofree char *where = cw_origin_describe (
      &reader->source->origin, line, column >= 0 ? reader->pass->part->columns[column] : -1);
  cw_failure_locate (failure, where, line, reader->pass->n_rows + failure->row + 1);
  g_propagate_error (error, g_steal_pointer (&failure->error));
  return FALSE;
}

static gboolean
scan_rows (const Reader *reader, const Job *job)
{
  const CwPass *pass = reader->pass;
  g_autofree const CwText **columns = g_new (const CwText *, pass->scanned_slots->len + 1);
  for (guint i = 0; i < pass->scanned_slots->len; i++)
    columns[i] = cw_executor_get_column (job->executor, pass->scanned_mapper,
                                         g_array_index (pass->scanned_slots, guint, i));
  CwRowMap map = cw_executor_get_rows (job->executor, pass->scanned_mapper);
  CwScannedRows rows = { map.n, columns, reader->source->origin.name, job->rows, map.from };
  return pass->scan (&rows, pass->scan_data);
}

static gboolean
write_rows (const Reader *reader, Job *job, guint index, GError **error)
{
  CwDestination *destination =
      g_array_index (reader->pass->outputs, CwPassOutput, index).destination;
  CwOutputRows *out = &job->outputs[index];
  destination->n_rows += out->map.n;
  while (destination->sink->class->write (destination->sink, out, error))
    {
      if (out->row == out->map.n)
        return TRUE;
      encode_rows (job, destination, out);
      if (!check_failure (reader, job, error) ||
          g_cancellable_set_error_if_cancelled (reader->cancellable, error))
        return FALSE;
    }
  cw_error_locate (*error, destination->node, NULL);
  return FALSE;
}

/* Whether the cell that failed may be a label or a footnote: no rule is at fault, no setting is
 * known that would read it, and it is not just a misspelt number. */
static gboolean
may_be_no_record (const CwFailure *failure)
{
  if (failure->step == NULL || !g_error_matches (failure->error, CW_ERROR, CW_ERROR_DATA))
    return FALSE;
  const CwPlace *place = cw_error_get_place (failure->error);
  return place->rule == 0 && g_strcmp0 (place->setting, "several") != 0 &&
         (place->n_fixes == 0 || g_str_equal (place->fixes[0].key, "unreadable")) &&
         (failure->step->n_read > 1 || !cw_text_is_mostly_digits (failure->cell));
}

static void
advise_on_failure (const CwSource *source, const CwRows *rows, const CwFailure *failure)
{
  const CwClosingLine *line = rows->closing_lines != NULL
                                  ? cw_closing_lines_find (rows->closing_lines, failure->row)
                                  : NULL;
  if (line != NULL && line->footer > 0)
    cw_closing_line_offer_footer (line, failure->error);
  else
    cw_edge_rows_advise_on_row (failure->error, source, rows, failure->row);
}

typedef struct
{
  const CwSourcePart *part;
  const CwRows *rows;
} PartRows;

static guint
find_short_row (gconstpointer data, guint column, guint row)
{
  const CwRows *rows = ((const PartRows *) data)->rows;
  int cell = ((const PartRows *) data)->part->columns[column];
  for (; cell >= (int) rows->fewest_cells && row < rows->n; row++)
    if (cell >= (int) rows->class->count_cells (rows, row))
      return row;
  return G_MAXUINT;
}

/* A row that failed is reported rather than a fault in the file below it. */
static gboolean
check_batch (Reader *reader, Job *job, GError **error)
{
  CwRows *rows = job->rows;
  g_autoptr (GError) fault = NULL;
  cw_source_settle (reader->source, rows, &fault);
  if (!cw_edge_rows_fault_precedes (rows))
    {
      if (reader->source->may_have_totals && may_be_no_record (job->executor->failures))
        advise_on_failure (reader->source, rows, job->executor->failures);
      if (!reader->pass->only_counts)
        cw_executor_check_odd_rows (job->executor,
                                    &(CwOddRows){ rows->closing_lines, 0,
                                                  rows->fewest_cells > 0 ? find_short_row : NULL,
                                                  &(PartRows){ reader->pass->part, rows } });
      if (!check_failure (reader, job, error))
        return FALSE;
    }
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return rows->error == NULL;
}

static gboolean
finish_batch (Reader *reader, Job *job, GError **error)
{
  CwPass *pass = reader->pass;
  if (g_cancellable_set_error_if_cancelled (reader->cancellable, error) ||
      !check_batch (reader, job, error))
    return FALSE;

  for (guint i = 0; i < pass->steps->len; i++)
    {
      const CwStep *step = pass->steps->pdata[i];
      const CwStepWork *work = &job->executor->works[i];
      cw_field_stats_add (pass->stats->pdata[i], work);
      pass->refused |= step->options->other == CW_OTHER_STOP && work->other > 0;
    }
  if (pass->changes != NULL &&
      !cw_changes_add (pass->changes, job->executor, reader->source->origin.name,
                       reader->source->n_rows - job->rows->n, error))
    return FALSE;
  for (guint i = 0; !pass->refused && i < pass->outputs->len; i++)
    if (!write_rows (reader, job, i, error))
      return FALSE;

  pass->n_rows += job->rows->n;
  __atomic_add_fetch (&pass->progress->rows, job->rows->n, __ATOMIC_RELAXED);
  __atomic_add_fetch (&pass->progress->bytes, job->bytes, __ATOMIC_RELAXED);
  pass->scan_over = pass->scan != NULL && !scan_rows (reader, job);
  return !pass->scan_over;
}

static gboolean
drain (gpointer job, gpointer data)
{
  Reader *reader = data;
  if (finish_batch (reader, job, &reader->error))
    return TRUE;
  g_cancellable_cancel (reader->cancellable);
  return FALSE;
}

static GArray *
list_fetched_columns (const CwPass *pass)
{
  g_autofree gboolean *read = g_new0 (gboolean, pass->origin->n_slots);
  for (guint i = 0; i < pass->steps->len; i++)
    {
      const CwStep *step = pass->steps->pdata[i];
      for (guint k = 0; k < step->n_read + step->n_measures; k++)
        read[step->read_slots[k]] = TRUE;
    }
  for (guint i = 0; pass->scan != NULL && i < pass->scanned_slots->len; i++)
    if (g_array_index (pass->scanned_slots, guint, i) != CW_BLANK_COLUMN)
      read[g_array_index (pass->scanned_slots, guint, i)] = TRUE;

  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint column = 0; column < pass->origin->schema->n_columns; column++)
    if (read[column] || pass->part->columns[column] < 0)
      g_array_append_val (columns, column);
  return columns;
}

/* Returns: (transfer full): for CwReading */
static gboolean *
list_used_columns (const CwPass *pass, GArray *fetched)
{
  gboolean *used = g_new0 (gboolean, pass->part->source->schema->n_columns);
  for (guint i = 0; i < fetched->len; i++)
    {
      int column = pass->part->columns[g_array_index (fetched, guint, i)];
      if (column >= 0)
        used[column] = TRUE;
    }
  for (guint i = 0; i < pass->outputs->len; i++)
    {
      const CwPassOutput *output = &g_array_index (pass->outputs, CwPassOutput, i);
      for (guint k = 0;
           !output->destination->sink->copies_source && k < output->layout->schema->n_columns; k++)
        if (output->layout->columns[k].source >= 0)
          used[output->layout->columns[k].source] = TRUE;
    }
  return used;
}

/* Joined files and databases leave them out, and a copy has them already. */
static gboolean
writes_asides (const CwPass *pass)
{
  for (guint i = 0; i < pass->outputs->len; i++)
    {
      const CwPassOutput *output = &g_array_index (pass->outputs, CwPassOutput, i);
      const CwSink *sink = output->destination->sink;
      if (!output->layout->joined && !sink->class->is_transaction && !sink->copies_source)
        return TRUE;
    }
  return FALSE;
}

static gsize
choose_block_size (const CwPass *pass, const GArray *fetched)
{
  gsize n_filled_slots = pass->origin->n_slots - pass->origin->schema->n_columns + fetched->len;
  gsize size = MOST_BLOCK_BYTES_TIMES_SLOTS / MAX (n_filled_slots, 1), growth = 1;
  for (guint i = 0; i < pass->steps->len; i++)
    growth += cw_recoder_get_growth (((CwStep *) pass->steps->pdata[i])->recoder,
                                     pass->part->source->schema->n_columns);
  size = MIN (size, MOST_NEW_BYTES / growth);
  return CLAMP (size, 1, pass->block_size);
}

static gsize
count_most_records (const CwPass *pass)
{
  gsize n = MOST_PARTS;
  for (guint i = 0; i < pass->steps->len; i++)
    if (((CwStep *) pass->steps->pdata[i])->splits)
      n /= cw_recoder_get_most_parts (((CwStep *) pass->steps->pdata[i])->recoder);
  return n < MOST_PARTS ? MAX (n, 1) : 0;
}

static void
cancelled_cb (GCancellable *from, gpointer to)
{
  g_cancellable_cancel (to);
}

gboolean
cw_pass_run (CwPass *pass, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) fetched = list_fetched_columns (pass);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  guint n_threads =
      MIN (pass->n_threads, MAX (2, MOST_THREADS_TIMES_STEPS / MAX (pass->steps->len, 1)));
  gsize n_states = (gsize) n_threads * pass->steps->len;
  g_autofree CwRecoderState **states = g_new0 (CwRecoderState *, n_states + 1);
  Reader reader = {
    pass,
    pass->part->source,
    fetched,
    states,
    choose_block_size (pass, fetched),
    count_most_records (pass),
    SHORTEST_ROW,
    stop,
  };

  gulong handler = cancellable != NULL
                       ? g_cancellable_connect (cancellable, G_CALLBACK (cancelled_cb), stop, NULL)
                       : 0;
  static const CwPipeline stages = { new_job, free_job, fill, process, drain };
  g_autofree gboolean *used = list_used_columns (pass, fetched);
  CwReading reading = { used, .writes_asides = writes_asides (pass) };
  if (cw_source_begin (reader.source, &reading, stop, &reader.error))
    cw_pipeline_run (&stages, n_threads, &reader);
  cw_source_end (reader.source);
  g_cancellable_disconnect (cancellable, handler);

  for (gsize i = 0; i < n_states; i++)
    g_clear_pointer (&states[i], cw_recoder_state_free);
  for (guint i = 0; reader.error == NULL && !pass->only_counts && i < pass->stats->len; i++)
    cw_field_stats_check_closing_lines (pass->stats->pdata[i], &reader.error);
  if (reader.error == NULL)
    return TRUE;
  g_propagate_error (error, reader.error);
  return FALSE;
}

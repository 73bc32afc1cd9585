#include "config.h"

#include "run/cw-pass.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-closing-lines.h"
#include "io/cw-margins.h"
#include "plan/cw-line-checks.h"
#include "run/cw-pipeline.h"

/* Bounds a job's columns of values where rows are short and columns many. */
#define MOST_BLOCK_BYTES_TIMES_SLOTS (32 * CW_MIB)

/* Bounds a job's new text where short cells have long results. */
#define MOST_NEW_BYTES (8 * CW_MIB)

/* Bounds the threads' working memory where there are thousands of fields. */
#define MOST_THREADS_TIMES_STEPS 4096

typedef struct
{
  CwPass *pass;
  CwSource *source;
  GArray *fetched;         /* (element-type guint): the source's columns that something reads */
  CwRecoderState **states; /* by thread, then step */
  gsize block_size;
  GCancellable *cancellable; /* the caller's cancel, or the end of the pass after an error */
  guint64 position;
  GError *error;
} Reader;

typedef struct
{
  CwRows *rows;
  guint n_parsed;
  guint64 bytes;
  CwArena arena;
  CwText **slots;
  CwText *cells; /* the fetched columns, end to end */
  gsize cells_room;
  CwStepWork *works;
  CwOutputRows *writings;

  /* The first row that failed, in a step or else in an output. The batch ends before it. */
  GError *error;
  const CwStep *failed_step;
  const CwOutlet *failed_output;
} Job;

static gpointer
new_job (gpointer data)
{
  const CwPass *pass = ((Reader *) data)->pass;
  Job *job = g_new0 (Job, 1);
  job->rows = cw_source_new_rows (pass->part->source);
  job->slots = g_new0 (CwText *, pass->origin->n_slots);
  job->works = g_new0 (CwStepWork, pass->steps->len);
  job->writings = g_new0 (CwOutputRows, pass->outputs->len);
  for (guint i = 0; i < pass->outputs->len; i++)
    job->writings[i] = (CwOutputRows){ g_array_index (pass->outputs, CwPassOutput, i).layout,
                                       job->rows, job->slots, &job->arena };
  return job;
}

static void
free_job (gpointer item, gpointer data)
{
  const CwPass *pass = ((Reader *) data)->pass;
  Job *job = item;
  for (guint i = 0; i < pass->steps->len; i++)
    cw_step_work_clear (&job->works[i]);
  for (guint i = 0; i < pass->outputs->len; i++)
    cw_output_rows_clear (&job->writings[i]);
  cw_rows_free (job->rows);
  cw_arena_clear (&job->arena);
  g_clear_error (&job->error);
  g_free (job->slots);
  g_free (job->cells);
  g_free (job->works);
  g_free (job->writings);
  g_free (job);
}

static gboolean
fill (gpointer item, gpointer data)
{
  Reader *reader = data;
  Job *job = item;
  gboolean filled =
      cw_source_read (reader->source, job->rows, reader->block_size, reader->cancellable);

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
fetch_columns (const Reader *reader, Job *job)
{
  gsize n = job->rows->n;
  if (n * reader->fetched->len >= job->cells_room)
    {
      job->cells_room = (n + n / 8) * reader->fetched->len + 1;
      job->cells = g_renew (CwText, job->cells, job->cells_room);
    }
  for (guint i = 0; i < reader->fetched->len; i++)
    {
      guint column = g_array_index (reader->fetched, guint, i);
      job->slots[column] = job->cells + i * n;
      cw_source_part_get_column (reader->pass->part, job->rows, column, job->slots[column], NULL,
                                 &job->arena);
    }
}

/* Whatever runs after this sees only the rows before @row, so a later failure is an earlier row. */
static void
fail_at (Job *job, guint row, GError *error, const CwStep *step, const CwOutlet *output)
{
  g_clear_error (&job->error);
  job->error = error;
  job->failed_step = step;
  job->failed_output = output;
  job->rows->n = row;
}

static void
run_step (Reader *reader, Job *job, guint index, guint thread)
{
  const CwStep *step = reader->pass->steps->pdata[index];
  CwRecoderState **state = &reader->states[thread * reader->pass->steps->len + index];
  if (*state == NULL)
    *state = cw_recoder_state_new (step->recoder);

  CwStepWork *work = &job->works[index];
  GError *error = NULL;
  if (!cw_step_recode (step, *state, job->slots, job->rows->n, work, &job->arena,
                       reader->cancellable, &error))
    fail_at (job, work->n, error, step, NULL);
  for (guint i = 0; i < step->n_made; i++)
    job->slots[step->first_made_slot + i] = cw_step_work_column (work, i);
}

static CwOutlet *
output_at (const Reader *reader, guint index)
{
  return g_array_index (reader->pass->outputs, CwPassOutput, index).output;
}

static void
encode_rows (const Reader *reader, Job *job, guint index)
{
  GError *error = NULL;
  if (!cw_sink_encode (output_at (reader, index)->sink, &job->writings[index], &error))
    fail_at (job, job->writings[index].row, error, NULL, output_at (reader, index));
}

static void
process (gpointer item, guint thread, gpointer data)
{
  Reader *reader = data;
  Job *job = item;
  cw_arena_reset (&job->arena);
  cw_source_parse (reader->source, job->rows);
  job->n_parsed = job->rows->n;
  fetch_columns (reader, job);
  for (guint i = 0; i < reader->pass->steps->len; i++)
    run_step (reader, job, i, thread);
  for (guint i = 0; i < reader->pass->outputs->len; i++)
    {
      job->writings[i].row = job->writings[i].count = 0;
      encode_rows (reader, job, i);
    }
}

/* The column of the pass's file that @step recodes, or -1 for one that a node adds. */
static int
find_source_column (const CwPass *pass, const CwStep *step)
{
  guint slot = cw_steps_trace_slot (pass->steps, step->input_slot);
  return slot < pass->origin->schema->n_columns ? pass->part->columns[slot] : -1;
}

static gboolean
check_job (const Reader *reader, Job *job, GError **error)
{
  CwPlace *place = cw_error_get_place (job->error);
  if (place != NULL)
    {
      const CwStep *step = job->failed_step;
      place->line = cw_rows_get_line (job->rows, job->rows->n);
      place->row = reader->pass->n_rows + job->rows->n + 1;
      g_autofree char *where =
          cw_origin_describe (&reader->source->origin, place->line,
                              step != NULL ? find_source_column (reader->pass, step) : -1);
      if (step != NULL)
        /* Translators: a place such as "orders.csv, line 7"; what is wrong with the cell follows.
         */
        g_prefix_error (&job->error, _ ("%s, column “%s”: "), where, step->field);
      else
        g_prefix_error (&job->error, "%s: ", where);
      cw_error_locate (job->error, step != NULL ? step->node : job->failed_output->node,
                       step != NULL ? step->field : NULL);
    }
  if (job->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&job->error));
  return FALSE;
}

static gboolean
scan_rows (const Reader *reader, const Job *job)
{
  const CwPass *pass = reader->pass;
  g_autofree const CwText **columns = g_new (const CwText *, pass->scanned_slots->len + 1);
  for (guint i = 0; i < pass->scanned_slots->len; i++)
    columns[i] = job->slots[g_array_index (pass->scanned_slots, guint, i)];
  CwScannedRows rows = { job->rows->n, columns, reader->source->origin.name, job->rows };
  return pass->scan (&rows, pass->scan_data);
}

static gboolean
log_changes (const Reader *reader, const Job *job, GError **error)
{
  const CwPass *pass = reader->pass;
  guint64 rows_before = reader->source->n_rows - job->rows->n;
  for (guint row = 0; row < job->rows->n; row++)
    for (guint i = 0; i < pass->steps->len; i++)
      {
        const CwStep *step = pass->steps->pdata[i];
        CwText before = job->slots[step->input_slot][row];
        CwText after = job->slots[step->first_made_slot][row];
        if (cw_text_equal (before, after))
          continue;
        CwChange change = { step,  reader->source->origin.name, rows_before + row + 1, before,
                            after, job->works[i].causes[row] };
        if (!cw_changes_add (pass->changes, &change, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
write_rows (const Reader *reader, Job *job, guint index, GError **error)
{
  CwOutlet *output = output_at (reader, index);
  CwOutputRows *writing = &job->writings[index];
  output->n_rows += job->rows->n;
  while (output->sink->class->write (output->sink, writing, error))
    {
      if (writing->row == job->rows->n)
        return TRUE;
      encode_rows (reader, job, index);
      if (!check_job (reader, job, error) ||
          g_cancellable_set_error_if_cancelled (reader->cancellable, error))
        return FALSE;
    }
  cw_error_locate (*error, output->node, NULL);
  return FALSE;
}

/* Whether the cell that failed may be a label or a footnote: no rule is at fault, and it is no
 * number that is only misspelt. */
static gboolean
may_be_no_record (const Job *job, guint row)
{
  if (job->failed_step == NULL || !g_error_matches (job->error, CW_ERROR, CW_ERROR_DATA))
    return FALSE;
  const CwPlace *place = cw_error_get_place (job->error);
  return place->rule == 0 && g_strcmp0 (place->setting, "several") != 0 &&
         (job->failed_step->n_read > 1 ||
          !cw_text_is_mostly_digits (job->slots[job->failed_step->input_slot][row]));
}

/* Returns: @made, with what the step of @work made of @row */
static const CwText *
copy_made (const CwStep *step, const CwStepWork *work, guint row, CwText *made)
{
  for (guint i = 0; i < step->n_made; i++)
    made[i] = cw_step_work_column (work, i)[row];
  return made;
}

/* Ends the batch at a closing line that step @index changes, or at a lacking cell that it fills. */
static void
check_doubtful_rows (const Reader *reader, Job *job, guint index)
{
  const CwStep *step = reader->pass->steps->pdata[index];
  const CwStepWork *work = &job->works[index];
  const CwRows *rows = job->rows;
  g_autofree CwText *made = g_new (CwText, step->n_made);
  GError *error = NULL;
  for (guint i = 0; rows->closing_lines != NULL && i < rows->closing_lines->len; i++)
    {
      const CwClosingLine *line = &g_array_index (rows->closing_lines, CwClosingLine, i);
      if (line->row < rows->n &&
          !cw_step_check_closing_line (step, line, job->slots[step->input_slot][line->row],
                                       copy_made (step, work, line->row, made), &error))
        fail_at (job, line->row, g_steal_pointer (&error), step, NULL);
    }

  int column = rows->fewest_cells > 0 ? find_source_column (reader->pass, step) : -1;
  for (guint row = 0; column >= (int) rows->fewest_cells && row < rows->n; row++)
    if (column >= (int) rows->class->count_cells (rows, row) &&
        !cw_step_check_lacking_cell (step, copy_made (step, work, row, made), &error))
      fail_at (job, row, g_steal_pointer (&error), step, NULL);
}

/* A cell that fails may be that of a line which is no record. */
static void
advise_on_failed_row (const Reader *reader, const Job *job, guint row)
{
  const CwClosingLine *line = job->rows->closing_lines != NULL
                                  ? cw_closing_lines_find (job->rows->closing_lines, row)
                                  : NULL;
  if (line != NULL && line->footer > 0)
    cw_closing_line_offer_footer (line, job->error);
  else
    cw_margins_advise_on_row (job->error, reader->source, job->rows, row);
}

/* A row that failed comes before whatever ended the batch. */
static gboolean
settle (Reader *reader, Job *job, GError **error)
{
  CwRows *rows = job->rows;
  guint n_good = rows->n;
  rows->n = job->n_parsed;
  g_autoptr (GError) fault = NULL;
  cw_source_settle (reader->source, rows, &fault);
  if (cw_margins_fault_precedes (rows))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  if (reader->source->may_have_totals && may_be_no_record (job, n_good))
    advise_on_failed_row (reader, job, n_good);
  rows->n = n_good;

  gboolean in_doubt = rows->closing_lines != NULL || rows->fewest_cells > 0;
  for (guint i = 0; in_doubt && !reader->pass->only_counts && i < reader->pass->steps->len; i++)
    check_doubtful_rows (reader, job, i);
  if (!check_job (reader, job, error))
    return FALSE;
  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return rows->error == NULL;
}

static gboolean
take_in (Reader *reader, Job *job, GError **error)
{
  CwPass *pass = reader->pass;
  if (g_cancellable_set_error_if_cancelled (reader->cancellable, error) ||
      !settle (reader, job, error))
    return FALSE;

  for (guint i = 0; i < pass->steps->len; i++)
    {
      const CwStep *step = pass->steps->pdata[i];
      cw_field_stats_add (pass->stats->pdata[i], &job->works[i]);
      pass->refused |= step->options->other == CW_OTHER_STOP && job->works[i].other > 0;
    }
  if (pass->changes != NULL && !log_changes (reader, job, error))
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
  if (take_in (reader, job, &reader->error))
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
      for (guint k = 0; k < step->n_read; k++)
        read[step->read_slots[k]] = TRUE;
    }
  for (guint i = 0; pass->scan != NULL && i < pass->scanned_slots->len; i++)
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
      const CwPassOutput *taker = &g_array_index (pass->outputs, CwPassOutput, i);
      for (guint k = 0; !taker->output->sink->copies_source && k < taker->layout->schema->n_columns;
           k++)
        if (taker->layout->columns[k].source >= 0)
          used[taker->layout->columns[k].source] = TRUE;
    }
  return used;
}

/* Joined files and databases leave them out, and a copy has them already. */
static gboolean
writes_asides (const CwPass *pass)
{
  for (guint i = 0; i < pass->outputs->len; i++)
    {
      const CwPassOutput *taker = &g_array_index (pass->outputs, CwPassOutput, i);
      const CwSink *sink = taker->output->sink;
      if (!taker->layout->joined && !sink->class->is_transaction && !sink->copies_source)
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
  return CLAMP (MIN (size, MOST_NEW_BYTES / growth), 1, pass->block_size);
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
  g_autofree CwRecoderState **states = g_new0 (CwRecoderState *, n_states);
  Reader reader = {
    pass, pass->part->source, fetched, states, choose_block_size (pass, fetched), stop,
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

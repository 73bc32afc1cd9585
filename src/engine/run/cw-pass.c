#include "config.h"

#include "run/cw-pass.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "run/cw-pipeline.h"

/* Bounds a job's columns of values where rows are short and columns many. */
#define MOST_BLOCK_BYTES_TIMES_SLOTS (32 * CW_MIB)

typedef struct
{
  CwPass *pass;
  CwSource *source;
  GArray *fetched;         /* (element-type guint): the source's columns that something reads */
  CwRecoderState **states; /* by thread, then step */
  gsize block_size;
  GCancellable *cancellable; /* the caller's cancel, or the end of the pass after an error */
  guint64 position;
  gboolean writing;
  GError *error;
} Runner;

typedef struct
{
  CwBatch batch;
  guint64 bytes;
  CwArena arena;
  CwText **slots;
  CwText *cells; /* the fetched columns, end to end */
  gsize cells_room;
  CwStepWork *works;
  CwRowWriting *writings;

  /* The first row that failed, in a step or else in an output. The batch ends before it. */
  GError *error;
  const CwStep *failed_step;
  const CwTarget *failed_target;
} Job;

static gpointer
new_job (gpointer data)
{
  const CwPass *pass = ((Runner *) data)->pass;
  Job *job = g_new0 (Job, 1);
  job->slots = g_new0 (CwText *, pass->origin->n_slots);
  job->works = g_new0 (CwStepWork, pass->steps->len);
  job->writings = g_new0 (CwRowWriting, pass->outputs->len);
  for (guint i = 0; i < pass->outputs->len; i++)
    job->writings[i] = (CwRowWriting){ &job->batch, job->slots, g_string_new (NULL), &job->arena };
  return job;
}

static void
free_job (gpointer item, gpointer data)
{
  const CwPass *pass = ((Runner *) data)->pass;
  Job *job = item;
  for (guint i = 0; i < pass->steps->len; i++)
    cw_step_work_clear (&job->works[i]);
  for (guint i = 0; i < pass->outputs->len; i++)
    g_string_free (job->writings[i].text, TRUE);
  cw_batch_clear (&job->batch);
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
  Runner *controller = data;
  Job *job = item;
  gboolean filled = cw_source_read (controller->source, &job->batch, controller->block_size,
                                    controller->cancellable);
  guint64 position = cw_input_get_position (cw_source_get_input (controller->source));
  job->bytes = position - controller->position;
  controller->position = position;
  return filled;
}

static void
fetch_columns (const Runner *controller, Job *job)
{
  gsize n = job->batch.n_records;
  if (n * controller->fetched->len >= job->cells_room)
    {
      job->cells_room = (n + n / 8) * controller->fetched->len + 1;
      job->cells = g_renew (CwText, job->cells, job->cells_room);
    }
  for (guint i = 0; i < controller->fetched->len; i++)
    {
      guint column = g_array_index (controller->fetched, guint, i);
      job->slots[column] = job->cells + i * n;
      cw_batch_get_column (&job->batch, column, job->slots[column], &job->arena);
    }
}

/* Whatever runs after this sees only the rows before @row, so a later failure is an earlier row. */
static void
fail_at (Job *job, guint row, GError *error, const CwStep *step, const CwTarget *target)
{
  g_clear_error (&job->error);
  job->error = error;
  job->failed_step = step;
  job->failed_target = target;
  job->batch.n_records = row;
}

static void
run_step (Runner *controller, Job *job, guint index, guint thread)
{
  const CwStep *step = controller->pass->steps->pdata[index];
  CwRecoderState **state = &controller->states[thread * controller->pass->steps->len + index];
  if (*state == NULL)
    *state = cw_recoder_state_new (step->recoder);

  CwStepWork *work = &job->works[index];
  GError *error = NULL;
  if (!cw_step_run (step, *state, job->slots[step->input_slot],
                    step->day_slot >= 0 ? job->slots[step->day_slot] : NULL, job->batch.n_records,
                    work, &job->arena, controller->cancellable, &error))
    fail_at (job, work->n, error, step, NULL);
  for (guint i = 0; i < step->n_made; i++)
    job->slots[step->first_made_slot + i] = cw_step_work_column (work, i);
}

static void
format_rows (const Runner *controller, Job *job, guint index)
{
  const CwTarget *target = ((CwOpenOutput *) controller->pass->outputs->pdata[index])->target;
  GError *error = NULL;
  if (!cw_row_format_write (target->format, &job->writings[index], &error))
    fail_at (job, job->writings[index].row, error, NULL, target);
}

static void
process (gpointer item, guint thread, gpointer data)
{
  Runner *controller = data;
  Job *job = item;
  cw_arena_reset (&job->arena);
  cw_source_parse (controller->source, &job->batch);
  fetch_columns (controller, job);
  for (guint i = 0; i < controller->pass->steps->len; i++)
    run_step (controller, job, i, thread);
  for (guint i = 0; i < controller->pass->outputs->len; i++)
    {
      job->writings[i].row = 0;
      format_rows (controller, job, i);
    }
}

static gboolean
check_job (const Runner *controller, Job *job, const CwTally *before, GError **error)
{
  if (job->error == NULL)
    return TRUE;
  guint row = job->batch.n_records;
  guint64 line = cw_tally_line_at (before, &job->batch, job->batch.records[row].start);
  const char *origin = controller->source->schema->origin;
  if (job->failed_step != NULL)
    cw_step_locate_error (job->failed_step, origin, line, before->rows + row + 1, job->error);
  else
    {
      /* Translators: a file's name; what is wrong with the row follows. */
      g_prefix_error (&job->error, _ ("%s, line %lu: "), origin, (gulong) line);
      cw_error_locate (job->error, job->failed_target->node, NULL);
      cw_error_get_place (job->error)->line = line;
      cw_error_get_place (job->error)->row = before->rows + row + 1;
    }
  g_propagate_error (error, g_steal_pointer (&job->error));
  return FALSE;
}

static void
count_values (const CwPass *pass, const Job *job)
{
  const CwText *values = job->slots[pass->values_slot];
  g_autofree guint64 *hashes = g_new (guint64, job->batch.n_records);
  for (guint row = 0; row < job->batch.n_records; row++)
    hashes[row] = cw_text_hash (values[row]);
  cw_value_counts_add (pass->values, values, hashes, job->batch.n_records);
}

static gboolean
log_changes (const CwPass *pass, const Job *job, guint64 rows_before, GError **error)
{
  for (guint row = 0; row < job->batch.n_records; row++)
    for (guint i = 0; i < pass->steps->len; i++)
      {
        const CwStep *step = pass->steps->pdata[i];
        CwText before = job->slots[step->input_slot][row];
        CwText after = job->slots[step->first_made_slot][row];
        if (!cw_text_equal (before, after) &&
            !cw_changes_add (pass->changes, step, rows_before + row + 1, before, after,
                             job->works[i].rules[row], error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
write_text (CwOpenOutput *output, const GString *text, GError **error)
{
  if (cw_text_output_write (output->sink, (CwText){ text->str, text->len }, error))
    return TRUE;
  cw_error_locate (*error, output->target->node, NULL);
  return FALSE;
}

static gboolean
write_rows (const Runner *controller, Job *job, guint index, const CwTally *before, GError **error)
{
  CwOpenOutput *output = controller->pass->outputs->pdata[index];
  const CwRowWriting *writing = &job->writings[index];
  output->rows += job->batch.n_records;
  output->n_formulas += writing->n_formulas;
  while (write_text (output, writing->text, error))
    {
      if (writing->row == job->batch.n_records)
        return TRUE;
      format_rows (controller, job, index);
      if (!check_job (controller, job, before, error) ||
          g_cancellable_set_error_if_cancelled (controller->cancellable, error))
        break;
    }
  return FALSE;
}

static gboolean
take_in (Runner *controller, Job *job, GError **error)
{
  CwPass *pass = controller->pass;
  const CwTally before = pass->tally;
  if (g_cancellable_set_error_if_cancelled (controller->cancellable, error) ||
      !check_job (controller, job, &before, error) ||
      !cw_source_tally (controller->source, &job->batch, &pass->tally, error))
    return FALSE;

  for (guint i = 0; i < pass->steps->len; i++)
    {
      const CwStep *step = pass->steps->pdata[i];
      cw_field_stats_add (pass->stats->pdata[i], &job->works[i]);
      if (step->options->other == CW_OTHER_STOP && job->works[i].other > 0)
        controller->writing = FALSE;
    }
  if (pass->values != NULL)
    count_values (pass, job);
  if (pass->changes != NULL && !log_changes (pass, job, before.rows, error))
    return FALSE;
  for (guint i = 0; controller->writing && i < pass->outputs->len; i++)
    if (!write_rows (controller, job, i, &before, error))
      return FALSE;

  __atomic_add_fetch (&pass->progress->rows, job->batch.n_records, __ATOMIC_RELAXED);
  __atomic_add_fetch (&pass->progress->bytes, job->bytes, __ATOMIC_RELAXED);
  return TRUE;
}

static gboolean
drain (gpointer job, gpointer data)
{
  Runner *controller = data;
  if (take_in (controller, job, &controller->error))
    return TRUE;
  g_cancellable_cancel (controller->cancellable);
  return FALSE;
}

static GArray *
list_fetched_columns (const CwPass *pass)
{
  g_autofree gboolean *read = g_new0 (gboolean, pass->origin->n_slots);
  for (guint i = 0; i < pass->steps->len; i++)
    {
      const CwStep *step = pass->steps->pdata[i];
      read[step->input_slot] = TRUE;
      if (step->day_slot >= 0)
        read[step->day_slot] = TRUE;
    }
  if (pass->values != NULL)
    read[pass->values_slot] = TRUE;

  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint column = 0; column < pass->origin->schema->n_columns; column++)
    if (read[column])
      g_array_append_val (columns, column);
  return columns;
}

static gboolean
write_headers (const CwPass *pass, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < pass->outputs->len; i++)
    {
      CwOpenOutput *output = pass->outputs->pdata[i];
      if (!cw_row_format_write_header (output->target->format, text, &output->n_formulas, error) ||
          !write_text (output, text, error))
        {
          cw_error_locate (*error, output->target->node, NULL);
          return FALSE;
        }
    }
  return TRUE;
}

static void
pass_cancel_on (GCancellable *from, gpointer to)
{
  g_cancellable_cancel (to);
}

gboolean
cw_pass_run (CwPass *pass, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) fetched = list_fetched_columns (pass);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  gsize n_states = (gsize) pass->n_threads * pass->steps->len;
  g_autofree CwRecoderState **states = g_new0 (CwRecoderState *, n_states);
  gsize n_filled_slots = pass->origin->n_slots - pass->origin->schema->n_columns + fetched->len;
  Runner controller = {
    pass,
    pass->origin->source,
    fetched,
    states,
    CLAMP (MOST_BLOCK_BYTES_TIMES_SLOTS / MAX (n_filled_slots, 1), 1, pass->block_size),
    stop,
    .writing = TRUE,
  };

  gulong handler =
      cancellable != NULL
          ? g_cancellable_connect (cancellable, G_CALLBACK (pass_cancel_on), stop, NULL)
          : 0;
  static const CwPipeline stages = { new_job, free_job, fill, process, drain };
  if (cw_source_begin (controller.source, &pass->tally, &controller.error) &&
      write_headers (pass, &controller.error))
    cw_pipeline_run (&stages, pass->n_threads, &controller);
  g_cancellable_disconnect (cancellable, handler);

  for (gsize i = 0; i < n_states; i++)
    g_clear_pointer (&states[i], cw_recoder_state_free);
  if (controller.error == NULL)
    return TRUE;
  cw_error_locate (controller.error, cw_node_get_id (pass->origin->node), NULL);
  g_propagate_error (error, controller.error);
  return FALSE;
}

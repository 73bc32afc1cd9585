/* Feeds the executor from a table, and collects what it makes in new tables. */

#include "plan/cw-memory-pass.h"

#include "cw-error.h"
#include "plan/cw-executor.h"
#include "plan/cw-line-checks.h"

#define MOST_BATCH_ROWS 2048
#define MOST_BATCH_CELLS (256 * 1024)

typedef struct
{
  const CwStream *stream;
  CwTable *input;
  CwExecutor *executor;
  guint first_row;    /* of the batch */
  CwColumn **columns; /* by slot */
  GArray *input_rows; /* (element-type guint): for each row that is given */
  GPtrArray *fields;
  GError **errors; /* by step */
} Pass;

static void
field_preview_free (gpointer data)
{
  CwFieldPreview *field = data;
  g_free (field->rules);
  cw_field_stats_free (field->stats);
  g_free (field);
}

static void
add_field (Pass *pass, const CwStep *step)
{
  CwFieldPreview *field = g_new (CwFieldPreview, 1);
  *field =
      (CwFieldPreview){ step->input_column, step->output_column, step->n_made - step->n_divided - 1,
                        step->day_column, .stats = cw_field_stats_new (step) };
  g_ptr_array_add (pass->fields, field);
  for (guint i = 0; i < step->n_made; i++)
    pass->columns[step->first_made_slot + i] = cw_column_new ();
}

static const char *
name_source_column (const Pass *pass, int column)
{
  return column >= 0 ? pass->stream->origin->schema->columns[column].name : NULL;
}

static guint
find_short_row (gconstpointer data, guint column, guint row)
{
  const Pass *pass = data;
  for (; row < pass->executor->n_rows; row++)
    if (cw_row_places_lacks (pass->input->lines, pass->first_row + row,
                             name_source_column (pass, column)))
      return row;
  return G_MAXUINT;
}

static void
fetch_columns (Pass *pass, const CwStep *step)
{
  for (guint i = step->is_new; i < step->n_read + step->n_measures; i++)
    {
      CwText *cells = cw_executor_reserve_column (pass->executor, step->read_slots[i]);
      for (guint row = 0; row < pass->executor->n_rows; row++)
        cells[row] = cw_table_get (pass->input, pass->first_row + row, step->read_columns[i]);
    }
}

/* @rows are those that the node gives. */
static void
collect_step (Pass *pass, guint index, CwRowMap rows)
{
  const CwStep *step = pass->stream->steps->pdata[index];
  const CwStepWork *work = &pass->executor->works[index];
  CwFieldPreview *field = pass->fields->pdata[index];
  cw_field_stats_add (field->stats, work);

  guint n_before = pass->columns[step->first_made_slot]->n_rows;
  field->rules = g_renew (gint32, field->rules, (gsize) 1 << g_bit_storage (n_before + rows.n));
  gint32 *rules = field->rules + n_before;
  for (guint row = 0; row < rows.n; row++)
    rules[row] = work->rules[step->splits ? row : cw_row_map_get (rows, row)];

  for (guint slot = step->first_made_slot; slot < step->first_made_slot + step->n_made; slot++)
    {
      const CwText *cells = cw_executor_get_column (pass->executor, pass->stream->rows_out, slot);
      /* A new value is meant as it is, spaces and all; a kept one is as its file had it. */
      for (guint row = 0; row < rows.n; row++)
        cw_column_append (pass->columns[slot], cells[row],
                          slot > step->first_made_slot || rules[row] >= 0 || step->is_new ||
                              cw_table_is_quoted (pass->input,
                                                  pass->first_row + cw_row_map_get (rows, row),
                                                  step->input_column));
    }
}

static GError *
take_error (const Pass *pass, CwFailure *failure)
{
  const CwTable *input = pass->input;
  guint row = pass->first_row + failure->row;
  g_autofree char *where =
      input->lines != NULL ? cw_row_places_describe (
                                 input->lines, row,
                                 name_source_column (pass, cw_failure_get_source_column (failure)))
                           : cw_table_describe_place (input, row, -1);
  cw_failure_locate (failure, where, cw_table_get_line (input, row),
                     cw_row_map_get (cw_table_get_row_map (input), row) + 1);
  return g_steal_pointer (&failure->error);
}

static void
run_batch (Pass *pass, guint n_rows, CwRecoderState **states, GCancellable *cancellable)
{
  CwExecutor *executor = pass->executor;
  const CwRowPlaces *places = pass->input->lines;
  cw_executor_start (executor, n_rows);
  for (guint i = 0; i < executor->steps->len; i++)
    fetch_columns (pass, executor->steps->pdata[i]);
  cw_executor_run (executor, states, cancellable);
  if (places != NULL)
    cw_executor_check_odd_rows (
        executor,
        &(CwOddRows){ places->closing_lines, pass->first_row,
                      cw_row_places_has_short_rows (places) ? find_short_row : NULL, pass });

  CwRowMap rows = cw_executor_get_rows (executor, pass->stream->rows_out);
  for (guint row = 0; rows.from != NULL && row < rows.n; row++)
    g_array_append_vals (pass->input_rows, &(guint){ pass->first_row + rows.from[row] }, 1);
  for (guint i = 0; i < executor->steps->len; i++)
    {
      collect_step (pass, i, rows);
      if (pass->errors[i] == NULL && executor->failures[i].error != NULL)
        pass->errors[i] = take_error (pass, &executor->failures[i]);
    }
}

/* Returns: (transfer full): the input, with one row for each that the node gives */
static CwTable *
follow_rows (const Pass *pass)
{
  CwTable *input = pass->input;
  if (pass->stream->rows_out == pass->stream->input->rows_out)
    return cw_table_ref (input);
  guint *rows = (guint *) pass->input_rows->data, n = pass->input_rows->len;
  CwTable *followed = cw_table_select_rows (input, rows, n);
  followed->lines = input->lines != NULL ? cw_row_places_select (input->lines, rows, n) : NULL;
  for (guint i = 0; i < n; i++)
    rows[i] = cw_row_map_get (cw_table_get_row_map (input), rows[i]);
  followed->source_rows = g_array_ref (pass->input_rows);
  return followed;
}

static CwTable *
make_table (const Pass *pass, CwSchema *schema, const guint *slots, const CwTable *input)
{
  g_autofree CwColumn **columns = g_new (CwColumn *, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[i] = cw_column_ref (pass->columns[slots[i]]);
  CwTable *table = cw_table_new (schema, columns, input->lines);
  table->source_rows = input->source_rows != NULL ? g_array_ref (input->source_rows) : NULL;
  return table;
}

CwNodeRows
cw_stream_run_in_memory (const CwStream *stream, CwTable *input, GPtrArray *problems,
                         GCancellable *cancellable)
{
  const GPtrArray *steps = stream->steps;
  guint n_slots = stream->origin->n_slots;
  g_autoptr (CwExecutor) executor = cw_executor_new (steps, n_slots, TRUE);
  g_autofree CwRecoderState **states = g_new0 (CwRecoderState *, steps->len);
  g_autofree CwColumn **columns = g_new0 (CwColumn *, n_slots);
  g_autofree GError **errors = g_new0 (GError *, steps->len);
  g_autoptr (GArray) input_rows = g_array_new (FALSE, FALSE, sizeof (guint));
  CwNodeRows made = { .fields = g_ptr_array_new_with_free_func (field_preview_free) };
  Pass pass = { stream, input, executor, 0, columns, input_rows, made.fields, errors };
  for (guint i = 0; i < steps->len; i++)
    add_field (&pass, steps->pdata[i]);

  guint size = CLAMP (MOST_BATCH_CELLS / MAX (steps->len, 1), 1, MOST_BATCH_ROWS);
  for (; pass.first_row < input->n_rows; pass.first_row += size)
    run_batch (&pass, MIN (size, input->n_rows - pass.first_row), states, cancellable);
  for (guint i = 0; i < steps->len; i++)
    {
      CwFieldStats *stats = ((CwFieldPreview *) made.fields->pdata[i])->stats;
      cw_value_counts_sort (stats->unmatched);
      if (errors[i] != NULL || !cw_field_stats_check_closing_lines (stats, &errors[i]))
        g_ptr_array_add (problems, errors[i]);
      g_clear_pointer (&states[i], cw_recoder_state_free);
    }

  made.input = follow_rows (&pass);
  for (guint i = 0; i < stream->input->schema->n_columns; i++)
    columns[stream->input->slots[i]] = cw_column_ref (made.input->columns[i]);
  made.passed_on = make_table (&pass, stream->schema, stream->slots, made.input);
  made.output = stream->recoded != NULL
                    ? make_table (&pass, stream->recoded, stream->recoded_slots, made.input)
                    : cw_table_ref (made.passed_on);
  for (guint slot = 0; slot < n_slots; slot++)
    g_clear_pointer (&columns[slot], cw_column_unref);
  return made;
}

void
cw_node_rows_clear (CwNodeRows *rows)
{
  g_clear_pointer (&rows->input, cw_table_unref);
  g_clear_pointer (&rows->output, cw_table_unref);
  g_clear_pointer (&rows->passed_on, cw_table_unref);
  g_clear_pointer (&rows->fields, g_ptr_array_unref);
}

#include "config.h"

#include "plan/cw-executor.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "plan/cw-line-checks.h"

/* The source's rows, which come first, or those that a step that splits gives. */
typedef struct
{
  const CwStep *mapper;
  CwRowMap to_source;
  const guint *to_input; /* the rows that the step took */
  CwText **slots;        /* one that is NULL is copied from those rows once it is asked for */
} RowSet;

static void
add_row_set (CwExecutor *self, const CwStep *mapper)
{
  RowSet set = { mapper, .slots = g_new0 (CwText *, self->n_slots) };
  g_array_append_val (self->row_sets, set);
}

static RowSet *
find_row_set (const CwExecutor *self, const CwStep *mapper)
{
  RowSet *set = &g_array_index (self->row_sets, RowSet, self->row_sets->len - 1);
  while (set->mapper != NULL && set->mapper != mapper)
    set--;
  return set;
}

CwExecutor *
cw_executor_new (const GPtrArray *steps, guint n_slots, gboolean keeps_going)
{
  CwExecutor *self = g_new (CwExecutor, 1);
  *self = (CwExecutor){ steps,
                        g_new0 (CwStepWork, steps->len),
                        .failures = g_new0 (CwFailure, steps->len + 1),
                        .keeps_going = keeps_going,
                        .n_slots = n_slots,
                        .row_sets = g_array_new (FALSE, FALSE, sizeof (RowSet)),
                        .source_columns = g_ptr_array_new_with_free_func (g_free) };
  add_row_set (self, NULL);
  for (guint i = 0; i < steps->len; i++)
    {
      self->works[i].keeps_going = keeps_going;
      if (((CwStep *) steps->pdata[i])->splits)
        add_row_set (self, steps->pdata[i]);
    }
  return self;
}

static void
clear_failures (CwExecutor *self)
{
  for (guint i = 0; i < (self->keeps_going ? self->steps->len : 1); i++)
    g_clear_error (&self->failures[i].error);
}

void
cw_executor_free (CwExecutor *self)
{
  for (guint i = 0; i < self->steps->len; i++)
    cw_step_work_clear (&self->works[i]);
  for (guint i = 0; i < self->row_sets->len; i++)
    g_free (g_array_index (self->row_sets, RowSet, i).slots);
  clear_failures (self);
  cw_arena_clear (&self->arena);
  g_array_unref (self->row_sets);
  g_ptr_array_unref (self->source_columns);
  g_free (self->failures);
  g_free (self->works);
  g_free (self);
}

void
cw_executor_start (CwExecutor *self, guint n_rows)
{
  RowSet *source = find_row_set (self, NULL);
  clear_failures (self);
  cw_arena_reset (&self->arena);
  self->n_rows = source->to_source.n = n_rows;
  if (n_rows < self->room)
    return;
  self->room = n_rows + n_rows / 8 + 1;
  g_ptr_array_set_size (self->source_columns, 0);
  memset (source->slots, 0, self->n_slots * sizeof (CwText *));
}

CwText *
cw_executor_reserve_column (CwExecutor *self, guint slot)
{
  CwText **slots = find_row_set (self, NULL)->slots;
  if (slots[slot] == NULL)
    g_ptr_array_add (self->source_columns, slots[slot] = g_new (CwText, self->room));
  return slots[slot];
}

CwRowMap
cw_executor_get_rows (const CwExecutor *self, const CwStep *mapper)
{
  CwRowMap map = find_row_set (self, mapper)->to_source;
  return (CwRowMap){ cw_row_map_find (map, self->n_rows), map.from };
}

static CwText *
fill_with_blanks (CwExecutor *self, CwText *cells, guint n)
{
  CwText blank = cw_arena_copy (&self->arena, cw_text (NULL));
  for (guint row = 0; row < n; row++)
    cells[row] = blank;
  return cells;
}

const CwText *
cw_executor_get_column (CwExecutor *self, const CwStep *mapper, guint slot)
{
  if (slot == CW_BLANK_COLUMN)
    {
      guint n = cw_executor_get_rows (self, mapper).n;
      return fill_with_blanks (self, cw_arena_alloc (&self->arena, n * sizeof (CwText)), n);
    }
  RowSet *set = find_row_set (self, mapper);
  if (set->slots[slot] == NULL && set->mapper != NULL)
    set->slots[slot] = cw_row_map_apply (
        (CwRowMap){ cw_executor_get_rows (self, mapper).n, set->to_input },
        cw_executor_get_column (self, mapper->rows_in, slot), sizeof (CwText), &self->arena);
  return set->slots[slot];
}

CwText *const *
cw_executor_get_slots (const CwExecutor *self, const CwStep *mapper)
{
  return find_row_set (self, mapper)->slots;
}

/* Takes over the error of @failure, which is that of step @index. */
static void
keep_earliest (CwExecutor *self, guint index, CwFailure failure)
{
  CwFailure *kept = &self->failures[self->keeps_going ? index : 0];
  if (kept->error != NULL && kept->row <= failure.row)
    {
      g_error_free (failure.error);
      return;
    }
  g_clear_error (&kept->error);
  *kept = failure;
  if (!self->keeps_going)
    self->n_rows = failure.row;
}

void
cw_executor_fail (CwExecutor *self, guint source_row, GError *error)
{
  keep_earliest (self, 0, (CwFailure){ error, .row = source_row });
}

/* @input has the rows that @step took, and @work those that it gave. */
static void
start_row_set (CwExecutor *self, const CwStep *step, CwRowMap input, const CwStepWork *work)
{
  RowSet *set = find_row_set (self, step);
  set->to_input = work->rows.from;
  set->to_source = work->rows;
  if (input.from != NULL)
    set->to_source.from = cw_row_map_apply (work->rows, input.from, sizeof (guint), &self->arena);
  memset (set->slots, 0, self->n_slots * sizeof (CwText *));
}

/* Reads the measures in the @input rows of step @index. */
static void
read_amounts (CwExecutor *self, guint index, CwRowMap input, const CwText *const *columns)
{
  const CwStep *step = self->steps->pdata[index];
  CwStepWork *work = &self->works[index];
  work->amounts = cw_arena_alloc (&self->arena, step->n_measures * sizeof (CwValue *));
  work->sums = cw_arena_alloc_wide (&self->arena, step->n_measures * sizeof (CwMeasureSums));
  cw_cell_notes_clear (&work->currencies);
  for (guint i = 0; i < step->n_measures; i++)
    {
      const CwMeasure *measure = &step->measures[i];
      CwValue *values = work->amounts[i] =
          cw_arena_alloc_wide (&self->arena, input.n * sizeof (CwValue));
      guint row = cw_measure_read (measure, columns[i], input.n, values, &work->currencies, i);
      work->sums[i] = (CwMeasureSums){ .total = cw_amount_sum (values, input.n) };
      if (row < input.n)
        keep_earliest (self, index,
                       (CwFailure){ cw_measure_explain (measure, columns[i][row]), step,
                                    cw_row_map_get (input, row), columns[i][row], measure });
    }
}

/* Reads the cells of @measure in @slot as they will be written. Parts need not be whole numbers. */
static CwValue *
read_written (CwExecutor *self, const CwStep *mapper, guint slot, CwMeasure measure, guint room)
{
  CwValue *values = cw_arena_alloc_wide (&self->arena, room * sizeof (CwValue));
  guint n = cw_executor_get_rows (self, mapper).n;
  measure.type = CW_VALUE_REAL;
  cw_measure_read (&measure, cw_executor_get_column (self, mapper, slot), n, values, NULL, 0);
  memset (values + n, 0, (room - n) * sizeof (CwValue));
  return values;
}

/* Parts are read back from their cells, so that a fault in dividing would show in the balance. */
static void
sum_amounts (CwExecutor *self, const CwStep *step, CwStepWork *work)
{
  work->parts = cw_arena_alloc (&self->arena, step->n_measures * sizeof (CwValue *));
  for (guint i = 0; i < step->n_measures; i++)
    {
      const CwMeasure *measure = &step->measures[i];
      CwMeasureSums *sums = &work->sums[i];
      guint slot =
          step->splits ? cw_step_get_parts_slot (step, i) : step->read_slots[step->n_read + i];
      CwValue *parts = work->parts[i] =
          step->splits ? read_written (self, step, slot, *measure, work->rows.n) : work->amounts[i];
      for (guint row = 0; row < work->rows.n; row++)
        if (work->rules[row] != CW_RULE_KEPT_EMPTY)
          cw_amount_add (work->rules[row] >= 0 ? &sums->matched : &sums->other,
                         cw_amount_of (parts[row]));
      if (!step->ends_node)
        continue;
      guint n = cw_executor_get_rows (self, step->rows_passed_on).n;
      if (measure->output_slot != slot || step->rows_passed_on != step->rows_out)
        parts = read_written (self, step->rows_passed_on, measure->output_slot, *measure, n);
      sums->passed_on = cw_amount_sum (parts, n);
    }
}

static void
run_step (CwExecutor *self, guint index, CwRecoderState *state, GCancellable *cancellable)
{
  const CwStep *step = self->steps->pdata[index];
  CwStepWork *work = &self->works[index];
  CwRowMap input = cw_executor_get_rows (self, step->rows_in);
  const CwText **columns = g_newa (const CwText *, step->n_read + step->n_measures);
  if (step->is_new)
    fill_with_blanks (self, cw_executor_reserve_column (self, step->input_slot), self->n_rows);
  for (guint i = 0; i < step->n_read + step->n_measures; i++)
    columns[i] = cw_executor_get_column (self, step->rows_in, step->read_slots[i]);

  cw_step_run (step, state, columns, input.n, work, &self->arena, cancellable);
  if (step->n_measures > 0)
    read_amounts (self, index, input, columns + step->n_read);
  if (work->error != NULL)
    keep_earliest (self, index,
                   (CwFailure){ g_steal_pointer (&work->error), step,
                                cw_row_map_get (input, work->failed_row),
                                columns[0][work->failed_row] });
  if (step->splits)
    start_row_set (self, step, input, work);
  memcpy (find_row_set (self, step->rows_out)->slots + step->first_made_slot, work->columns,
          step->n_made * sizeof (CwText *));
  if (step->n_measures > 0)
    sum_amounts (self, step, work);
}

void
cw_executor_run (CwExecutor *self, CwRecoderState **states, GCancellable *cancellable)
{
  for (guint i = 0; i < self->steps->len; i++)
    {
      if (states[i] == NULL)
        states[i] = cw_recoder_state_new (((CwStep *) self->steps->pdata[i])->recoder);
      run_step (self, i, states[i], cancellable);
    }
}

/* Checks all that step @index made of @source_row: a closing @line or, with NULL, a short row. */
static gboolean
check_odd_row (CwExecutor *self, guint index, guint source_row, const CwClosingLine *line)
{
  const CwStep *step = self->steps->pdata[index];
  CwRowMap rows = cw_executor_get_rows (self, step->rows_out);
  const CwText *cells = cw_executor_get_column (self, step->rows_out, step->input_slot);
  for (guint row = cw_row_map_find (rows, source_row);
       row < rows.n && cw_row_map_get (rows, row) == source_row; row++)
    {
      GError *error = NULL;
      if (cw_step_check_odd_row (step, &self->works[index], row, cells[row], line, &error))
        continue;
      keep_earliest (self, index, (CwFailure){ error, step, source_row, cells[row] });
      return FALSE;
    }
  return TRUE;
}

static void
check_closing_lines (CwExecutor *self, guint index, const CwOddRows *odd)
{
  for (guint i = 0; i < odd->closing_lines->len; i++)
    {
      const CwClosingLine *line = &g_array_index (odd->closing_lines, CwClosingLine, i);
      if (line->row >= odd->first_row &&
          (line->row - odd->first_row >= self->n_rows ||
           !check_odd_row (self, index, line->row - odd->first_row, line)))
        return;
    }
}

static void
check_short_rows (CwExecutor *self, guint index, guint column, const CwOddRows *odd)
{
  guint row = odd->find_short_row (odd->data, column, 0);
  while (row < self->n_rows && check_odd_row (self, index, row, NULL))
    row = odd->find_short_row (odd->data, column, row + 1);
}

void
cw_executor_check_odd_rows (CwExecutor *self, const CwOddRows *odd)
{
  for (guint i = 0; i < self->steps->len; i++)
    {
      int column = ((CwStep *) self->steps->pdata[i])->source_column;
      if (odd->closing_lines != NULL)
        check_closing_lines (self, i, odd);
      if (odd->find_short_row != NULL && column >= 0)
        check_short_rows (self, i, column, odd);
    }
}

int
cw_failure_get_source_column (const CwFailure *failure)
{
  if (failure->measure != NULL)
    return failure->measure->source_column;
  return failure->step != NULL ? failure->step->source_column : -1;
}

void
cw_failure_locate (CwFailure *failure, const char *where, guint64 line, guint64 row)
{
  CwPlace *place = cw_error_get_place (failure->error);
  if (place == NULL)
    return;
  place->line = line;
  place->row = row;
  if (failure->step == NULL)
    {
      g_prefix_error (&failure->error, "%s: ", where);
      return;
    }
  /* Translators: a place such as "orders.csv, line 7"; what is wrong with the cell follows. */
  g_prefix_error (&failure->error, _ ("%s, column “%s”: "), where,
                  failure->measure != NULL ? failure->measure->name : failure->step->field);
  cw_error_locate (failure->error, failure->step->node,
                   failure->measure != NULL ? NULL : failure->step->field);
}

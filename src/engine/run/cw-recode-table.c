#include "run/cw-recode-table.h"

#include "cw-error.h"

#define STRETCH 2048

typedef struct
{
  const CwStep *step;
  const CwTable *input;
  CwColumn **made;
  CwFieldPreview *field;
} Application;

void
cw_field_preview_free (CwFieldPreview *field)
{
  g_free (field->rules);
  cw_field_stats_free (field->stats);
  g_free (field);
}

static void
append_work (Application *application, const CwStepWork *work, guint first_row)
{
  const CwStep *step = application->step;
  for (guint i = 0; i < step->n_made; i++)
    for (guint row = 0; row < work->n; row++)
      {
        /* A new value is meant as it is, spaces and all; a kept one is as its file had it. */
        gboolean quoted =
            i > 0 || work->rules[row] >= 0 ||
            cw_table_is_quoted (application->input, first_row + row, step->input_column);
        cw_column_append (application->made[i], cw_step_work_column (work, i)[row], quoted);
      }
  memcpy (application->field->rules + first_row, work->rules, work->n * sizeof (gint32));
  cw_field_stats_add (application->field->stats, work);
}

static void
append_failure (Application *application, guint row)
{
  CwText cell = cw_table_get (application->input, row, application->step->input_column);
  for (guint i = 0; i < application->step->n_made; i++)
    cw_column_append (application->made[i], i == 0 ? cell : cw_text (NULL), FALSE);
  application->field->rules[row] = CW_RULE_UNREADABLE;

  CwFieldStats *stats = application->field->stats;
  stats->other++;
  cw_value_counts_add (stats->unmatched, &cell, &(guint64){ cw_text_hash (cell) }, 1);
}

static void
apply_step (Application *application, GPtrArray *problems, GCancellable *cancellable)
{
  const CwStep *step = application->step;
  const CwTable *input = application->input;
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (step->recoder);
  g_auto (CwStepWork) work = { 0 };
  g_auto (CwArena) arena = { 0 };
  g_autofree CwText *cells = g_new (CwText, (gsize) 2 * STRETCH);
  CwText *days = step->day_column >= 0 ? cells + STRETCH : NULL;

  gboolean failed = FALSE, given_up = FALSE;
  guint row = 0;
  for (guint stretch = STRETCH; row < input->n_rows && !given_up; cw_arena_reset (&arena))
    {
      guint n = MIN (stretch, input->n_rows - row);
      for (guint i = 0; i < n; i++)
        {
          cells[i] = cw_table_get (input, row + i, step->input_column);
          if (days != NULL)
            days[i] = cw_table_get (input, row + i, step->day_column);
        }
      g_autoptr (GError) error = NULL;
      gboolean done = cw_step_run (step, state, cells, days, n, &work, &arena, cancellable, &error);
      append_work (application, &work, row);
      row += work.n;
      stretch = done ? MIN (2 * stretch, STRETCH) : 1;
      given_up = g_cancellable_is_cancelled (cancellable);
      if (done || given_up)
        continue;

      /* A rule at fault is a pattern that gave up, which it may take long to do on every cell. */
      given_up = cw_error_get_place (error)->rule > 0;
      cw_step_locate_error (step, input->schema->origin, cw_table_get_line (input, row), row + 1,
                            error);
      if (!failed)
        g_ptr_array_add (problems, g_steal_pointer (&error));
      failed = TRUE;
      append_failure (application, row++);
    }
  for (; row < input->n_rows; row++)
    append_failure (application, row);
  cw_value_counts_sort (application->field->stats->unmatched);
}

CwTable *
cw_stream_recode_table (const CwStream *stream, const CwTable *input, GPtrArray *fields,
                        GPtrArray *problems, GCancellable *cancellable)
{
  g_autofree CwColumn **columns = g_new0 (CwColumn *, stream->schema->n_columns);
  guint from = 0, to = 0;
  for (guint i = 0; i < stream->steps->len; i++)
    {
      const CwStep *step = stream->steps->pdata[i];
      while (to < step->output_column)
        columns[to++] = cw_column_ref (input->columns[from++]);
      from = step->input_column + 1;
      while (to < step->output_column + step->n_made)
        columns[to++] = cw_column_new ();

      CwFieldPreview *field = g_new (CwFieldPreview, 1);
      *field = (CwFieldPreview){ step->input_column,
                                 step->output_column,
                                 step->n_made - 1,
                                 step->day_column,
                                 g_new (gint32, input->n_rows + 1),
                                 cw_field_stats_new (step) };
      apply_step (&(Application){ step, input, columns + step->output_column, field }, problems,
                  cancellable);
      if (fields != NULL)
        g_ptr_array_add (fields, field);
      else
        cw_field_preview_free (field);
    }
  while (to < stream->schema->n_columns)
    columns[to++] = cw_column_ref (input->columns[from++]);
  return cw_table_new (stream->schema, columns, input->lines);
}

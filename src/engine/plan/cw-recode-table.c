#include "config.h"

#include "plan/cw-recode-table.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "plan/cw-line-checks.h"
#include "plan/cw-plan-lineage.h"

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

  g_auto (CwArena) arena = { 0 };
  const CwStep *step = application->step;
  CwText *cells = g_newa (CwText, step->n_read);
  const CwText **columns = g_newa (const CwText *, step->n_read);
  for (guint i = 0; i < step->n_read; i++)
    {
      cells[i] = cw_table_get (application->input, row, step->read_columns[i]);
      columns[i] = &cells[i];
    }
  CwText value = cw_step_key_value (step, cell, columns, 0, &arena);
  application->field->stats->other++;
  cw_value_counts_add (application->field->stats->unmatched, &value,
                       &(guint64){ cw_text_hash (value) }, 1);
}

static void
locate_error (const CwStep *step, const CwTable *input, guint row, GError **error)
{
  g_autofree char *where = cw_table_describe_place (input, row, -1);
  /* Translators: a place such as "orders.csv, line 7"; what is wrong with the cell follows. */
  g_prefix_error (error, _ ("%s, column “%s”: "), where, step->field);
  cw_error_locate (*error, step->node, step->field);
  cw_error_get_place (*error)->line = cw_table_get_line (input, row);
  cw_error_get_place (*error)->row = row + 1;
}

static void
apply_step (Application *application, GPtrArray *problems, GCancellable *cancellable)
{
  const CwStep *step = application->step;
  const CwTable *input = application->input;
  g_autoptr (CwRecoderState) state = cw_recoder_state_new (step->recoder);
  g_auto (CwStepWork) work = { 0 };
  g_auto (CwArena) arena = { 0 };
  g_autofree CwText *cells = g_new (CwText, (gsize) step->n_read * STRETCH);
  const CwText **columns = g_newa (const CwText *, step->n_read);
  for (gsize c = 0; c < step->n_read; c++)
    columns[c] = cells + c * STRETCH;

  gboolean failed = FALSE, given_up = FALSE;
  guint row = 0;
  for (guint stretch = STRETCH; row < input->n_rows && !given_up; cw_arena_reset (&arena))
    {
      guint n = MIN (stretch, input->n_rows - row);
      for (gsize c = 0; c < step->n_read; c++)
        for (guint i = 0; i < n; i++)
          cells[c * STRETCH + i] = cw_table_get (input, row + i, step->read_columns[c]);
      g_autoptr (GError) error = NULL;
      gboolean done =
          cw_step_recode_columns (step, state, columns, n, &work, &arena, cancellable, &error);
      append_work (application, &work, row);
      row += work.n;
      stretch = done ? MIN (2 * stretch, STRETCH) : 1;
      given_up = g_cancellable_is_cancelled (cancellable);
      if (done || given_up)
        continue;

      /* A rule at fault is a pattern that gave up, which it may take long to do on every cell. */
      given_up = cw_error_get_place (error)->rule > 0;
      locate_error (step, input, row, &error);
      if (!failed)
        g_ptr_array_add (problems, g_steal_pointer (&error));
      failed = TRUE;
      append_failure (application, row++);
    }
  for (; row < input->n_rows; row++)
    append_failure (application, row);
  cw_value_counts_sort (application->field->stats->unmatched);
}

/* Fails as a run does, at a closing line that the step has changed or a lacking cell that it has
 * filled. */
static gboolean
check_doubtful_rows (const Application *application, const CwStream *stream, GError **error)
{
  const CwStep *step = application->step;
  const CwTable *input = application->input;
  const CwRowPlaces *places = input->lines;
  if (places == NULL || (places->closing_lines->len == 0 && !cw_row_places_has_short_rows (places)))
    return TRUE;
  int column = cw_stream_trace_column (stream, step->input_slot);
  const char *name = column >= 0 ? stream->origin->schema->columns[column].name : NULL;
  g_autofree CwText *made = g_new (CwText, step->n_made);
  for (guint row = 0; row < input->n_rows; row++)
    {
      for (guint i = 0; i < step->n_made; i++)
        made[i] = cw_column_get (application->made[i], row);
      const CwClosingLine *line = cw_closing_lines_find (places->closing_lines, row);
      if ((line != NULL &&
           !cw_step_check_closing_line (step, line, cw_table_get (input, row, step->input_column),
                                        made, error)) ||
          (name != NULL && cw_row_places_lacks (places, row, name) &&
           !cw_step_check_lacking_cell (step, made, error)))
        {
          locate_error (step, input, row, error);
          return FALSE;
        }
    }
  return TRUE;
}

CwTable *
cw_stream_recode_table (const CwStream *stream, const CwTable *input, GPtrArray *fields,
                        GPtrArray *problems, GCancellable *cancellable)
{
  CwSchema *schema = stream->recoded != NULL ? stream->recoded : stream->schema;
  g_autofree CwColumn **columns = g_new0 (CwColumn *, schema->n_columns);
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
      Application application = { step, input, columns + step->output_column, field };
      apply_step (&application, problems, cancellable);
      GError *error = NULL;
      if (!check_doubtful_rows (&application, stream, &error) ||
          !cw_field_stats_check_closing_lines (field->stats, &error))
        g_ptr_array_add (problems, error);
      if (fields != NULL)
        g_ptr_array_add (fields, field);
      else
        cw_field_preview_free (field);
    }
  while (to < schema->n_columns)
    columns[to++] = cw_column_ref (input->columns[from++]);
  return cw_table_new (schema, columns, input->lines);
}

CwTable *
cw_stream_pass_on (const CwStream *stream, CwTable *recoded)
{
  if (stream->recoded == NULL)
    return cw_table_ref (recoded);
  g_autofree CwColumn **columns = g_new (CwColumn *, stream->schema->n_columns);
  for (guint i = 0; i < stream->schema->n_columns; i++)
    columns[i] = cw_column_ref (recoded->columns[stream->kept[i]]);
  return cw_table_new (stream->schema, columns, recoded->lines);
}

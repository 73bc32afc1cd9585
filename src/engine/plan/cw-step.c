#include "plan/cw-step.h"

#include "cw-error.h"
#include "match/cw-match-kind.h"
#include "plan/cw-split.h"

static const char truths[2][8 + CW_TEXT_SLACK] = { "false", "true" };

void
cw_step_free (CwStep *step)
{
  g_clear_pointer (&step->recoder, cw_recoder_unref);
  g_free (step->read_columns);
  g_free (step->read_slots);
  g_free (step);
}

void
cw_step_work_clear (CwStepWork *work)
{
  g_clear_error (&work->error);
  g_free (work->columns);
  g_free (work->cell_buffer);
  g_free (work->rule_buffer);
  g_free (work->unmatched);
  g_clear_pointer (&work->more_hits, g_array_unref);
  g_clear_pointer (&work->respelled_hits, g_array_unref);
  g_free (work->read);
  g_clear_pointer (&work->misses, g_array_unref);
  for (guint i = 0; work->given != NULL && work->given[i] != NULL; i++)
    g_free (work->given[i]);
  g_free (work->given);
  g_free (work->given_rows);
  g_free (work->given_rules);
  g_free (work->splits);
  cw_cell_notes_clear (&work->notes);
  cw_cell_notes_clear (&work->currencies);
  *work = (CwStepWork){ .keeps_going = work->keeps_going, .gave_up = work->gave_up };
}

static void
reserve_unmatched (CwStepWork *work, guint n)
{
  if (n < work->unmatched_room)
    return;
  work->unmatched_room = n + n / 8 + 1;
  work->unmatched = g_renew (CwText, work->unmatched, work->unmatched_room);
}

static void
start_work (CwStepWork *work, const CwStep *step, guint n)
{
  gboolean lists = cw_recoder_cuts_lists (step->recoder);
  if (n >= work->room)
    {
      cw_step_work_clear (work);
      work->room = n + n / 8 + 1;
      work->columns = g_new (CwText *, step->n_made);
      work->cell_buffer = g_new (CwText, (gsize) work->room * step->n_made);
      work->rule_buffer = g_new (gint32, (gsize) work->room * (lists ? 2 : 1));
      work->splits = step->splits ? g_new (CwSplit, work->room) : NULL;
      work->more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
      work->respelled_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
      work->read = g_new (const CwText *, step->n_read);
      work->misses = g_array_new (FALSE, FALSE, sizeof (CwMiss));
    }
  for (guint i = 0; i < step->n_made; i++)
    work->columns[i] = work->cell_buffer + (gsize) i * work->room;
  if (step->splits)
    memset (work->splits, 0, n * sizeof *work->splits);
  work->rules = work->rule_buffer;
  work->causes = work->rules + (lists ? work->room : 0);
  work->rows = (CwRowMap){ 0 };
  work->clashes = (CwClashes){ 0 };
  cw_cell_notes_clear (&work->notes);
  g_array_set_size (work->more_hits, 0);
  g_array_set_size (work->respelled_hits, 0);
  g_array_set_size (work->misses, 0);
}

static void
make_flags (const CwStep *step, const CwText *cells, guint first, CwStepWork *work)
{
  CwText *flags = work->columns[step->n_made - step->n_divided - 1];
  gboolean lists = cw_recoder_cuts_lists (step->recoder);
  for (guint row = first; row < work->rows.n; row++)
    {
      /* A list of nothing but separators has no item that failed. */
      gboolean matched =
          work->rules[row] >= 0 || (lists && work->rules[row] == CW_RULE_KEPT_EMPTY &&
                                    !cw_text_is_null (cells[row], step->options->trim));
      flags[row] = (CwText){ truths[matched], strlen ("false") - matched };
    }
}

/* Words that are removed on purpose are no surprise, nor is what a manual rule itself does. */
static inline gboolean
is_emptied_by_surprise (const CwStep *step, gint32 rule, CwText cell, CwText value)
{
  return G_UNLIKELY ((value.len == 0) & (cell.len > 0) & (rule >= 0)) &&
         !(cw_match_replaces_parts (step->options->match) && step->options->replace_with != NULL) &&
         (rule >= (gint32) cw_recoder_get_n_manual_rules (step->recoder) ||
          cw_recoder_is_same_as (step->recoder, rule));
}

static void
count (const CwStep *step, const CwText *cells, CwStepWork *work)
{
  const CwText *values = work->columns[0];
  guint matched = 0, changed = 0, emptied = 0, other = 0;
  for (guint row = 0; row < work->rows.n; row++)
    {
      gint32 rule = work->rules[row];
      matched += rule >= 0;
      if (is_emptied_by_surprise (step, rule, cells[row], values[row]))
        emptied++;
      changed += !cw_text_equal (values[row], cells[row]);
      work->unmatched[other] = cells[row];
      other += cw_rule_is_other (rule);
    }
  work->matched = matched;
  work->changed = changed;
  work->emptied = emptied;
  work->n_unmatched = work->other = other;
  work->n_taken = work->rows.n;

  guint empty = 0;
  for (guint i = 0; i < other; i++)
    empty += cw_value_is_empty (work->unmatched[i], step->options->match, step->options->trim);
  work->empty = empty;
}

/* Where the unmatched values are more than the cells themselves: items of lists, or with keys. */
static void
list_unmatched (const CwStep *step, const CwText *const *columns, CwStepWork *work, CwArena *arena)
{
  const CwMiss *misses = (const CwMiss *) work->misses->data;
  guint n = 0, n_keys = cw_recoder_get_n_keys (step->recoder);
  if (cw_recoder_cuts_lists (step->recoder))
    for (; n < work->misses->len; n++)
      work->unmatched[n] =
          cw_join_with_keys (misses[n].item, columns + 1, n_keys, misses[n].cell, arena);
  else
    for (guint row = 0; row < work->rows.n; row++)
      if (cw_rule_is_other (work->rules[row]))
        work->unmatched[n++] = cw_join_with_keys (columns[0][row], columns + 1, n_keys, row, arena);
  work->n_unmatched = n;
}

/* The recoder has numbered the misses from @index on from its own first cell, which is row @first,
 * and may have listed some past a cell that failed. */
static void
renumber_misses (CwStepWork *work, guint index, guint first)
{
  CwMiss *misses = (CwMiss *) work->misses->data;
  for (; index < work->misses->len && first + misses[index].cell < work->rows.n; index++)
    misses[index].cell += first;
  g_array_set_size (work->misses, index);
}

/* Recodes the next @n rows, or those before the one that fails. */
static gboolean
recode_rows (const CwStep *step, CwRecoderState *state, const CwText *const *columns, guint n,
             CwStepWork *work, CwArena *arena, GCancellable *cancellable, GError **error)
{
  guint first = work->rows.n, n_misses = work->misses->len;
  const CwText **read = g_newa (const CwText *, step->n_read);
  CwText **made = g_newa (CwText *, step->n_made);
  for (guint i = 0; i < step->n_read; i++)
    read[i] = columns[i] + first;
  for (guint i = 0; i < step->n_made; i++)
    made[i] = work->columns[i] + first;
  CwRecoding recoding = {
    .n = n,
    .cells = columns[0] + first,
    .days = step->day_column >= 0 ? read[step->n_read - 1] : NULL,
    .values = work->columns[0] + first,
    .rules = work->rules + first,
    .more_hits = work->more_hits,
    .respelled_hits = work->respelled_hits,
    .arena = arena,
    .keys = read + 1,
    .infos = made + 1,
    .clashes = &work->clashes,
    .notes = &work->notes,
    .causes = work->causes + first,
    .misses = work->misses,
    .splits = step->splits ? work->splits + first : NULL,
  };
  gboolean done = cw_recoder_run (state, &recoding, cancellable, error);
  work->rows.n += done ? n : recoding.failed_at;
  if (first > 0 || !done)
    renumber_misses (work, n_misses, first);
  if (step->options->flag)
    make_flags (step, columns[0], first, work);
  return done;
}

/* Takes over the (nullable) @error of @row. Returns whether to go on. */
static gboolean
note_failure (CwStepWork *work, guint row, GError *error)
{
  if (error != NULL && (work->error == NULL || row < work->failed_row))
    {
      g_clear_error (&work->error);
      work->error = g_steal_pointer (&error);
      work->failed_row = row;
    }
  g_clear_error (&error);
  return work->keeps_going;
}

static void
leave_unchanged (const CwStep *step, CwText cell, guint row, CwStepWork *work)
{
  for (guint i = 0; i < step->n_made - step->n_divided; i++)
    work->columns[i][row] = i == 0 ? cell : cw_text (NULL);
  work->rules[row] = work->causes[row] = CW_RULE_UNREADABLE;
  if (cw_recoder_cuts_lists (step->recoder))
    g_array_append_vals (work->misses, &(CwMiss){ row, cell }, 1);
}

void
cw_step_work_grow_given (CwStepWork *work, const CwStep *step)
{
  if (work->given == NULL)
    work->given = g_new0 (CwText *, step->n_made + 1);
  work->given_room = MAX (work->room, work->given_room + work->given_room / 2 + 1);
  work->given_rows = g_renew (guint, work->given_rows, work->given_room);
  work->given_rules = g_renew (gint32, work->given_rules, work->given_room);
  for (guint i = 0; i < step->n_made; i++)
    work->given[i] = g_renew (CwText, work->given[i], work->given_room);
}

/* Puts the parts of the records in place of the recoded rows. */
static void
split_rows (const CwStep *step, const CwText *const *columns, CwStepWork *work, CwArena *arena)
{
  /* With room from the start, since a map without an array is the identity. */
  if (work->given == NULL)
    cw_step_work_grow_given (work, step);
  work->n_given = 0;
  for (guint row = 0; row < work->rows.n; row++)
    {
      guint n_before = work->n_given;
      GError *error = NULL;
      if (cw_split_row (step, columns, row, work, arena, &error))
        continue;
      work->n_given = n_before;
      if (!note_failure (work, row, error))
        break;
      leave_unchanged (step, columns[0][row], row, work);
      cw_step_work_give_row (work, step, row, CW_RULE_UNREADABLE);
    }

  work->rows = (CwRowMap){ work->n_given, work->given_rows };
  work->rules = work->causes = work->given_rules;
  memcpy (work->columns, work->given, step->n_made * sizeof *work->given);
  guint changed = 0, emptied = 0;
  for (guint row = 0; row < work->rows.n; row++)
    {
      CwText cell = columns[0][work->rows.from[row]], value = work->columns[0][row];
      changed += !cw_text_equal (value, cell);
      emptied += is_emptied_by_surprise (step, work->rules[row], cell, value);
    }
  work->changed = changed;
  work->emptied = emptied;
}

void
cw_step_run (const CwStep *step, CwRecoderState *state, const CwText *const *columns, guint n,
             CwStepWork *work, CwArena *arena, GCancellable *cancellable)
{
  start_work (work, step, n);
  memcpy (work->read, columns, step->n_read * sizeof *columns);

  /* What the recoder did past a cell that fails is lost, so after one it gets few at a time. */
  for (guint most = n; work->rows.n < n; most *= 2)
    {
      GError *error = NULL;
      if (!work->gave_up && recode_rows (step, state, columns, MIN (most, n - work->rows.n), work,
                                         arena, cancellable, &error))
        continue;

      /* A rule at fault is a pattern that gave up, which it may take long to do on every cell. */
      const CwPlace *place = cw_error_get_place (error);
      work->gave_up =
          work->keeps_going &&
          (place == NULL || (place->rule > 0 && g_strcmp0 (place->setting, "share") != 0));
      guint row = work->rows.n;
      if (!note_failure (work, row, error))
        break;
      leave_unchanged (step, columns[0][row], row, work);
      work->rows.n++;
      most = 1;
    }

  reserve_unmatched (work, MAX (n, work->misses->len));
  count (step, columns[0], work);
  if (cw_recoder_cuts_lists (step->recoder) || cw_recoder_get_n_keys (step->recoder) > 0)
    list_unmatched (step, columns, work, arena);
  if (step->splits)
    split_rows (step, columns, work, arena);
}

#include "plan/cw-step.h"

#include "match/cw-match-kind.h"

static const char truths[2][8 + CW_TEXT_SLACK] = { "false", "true" };

void
cw_step_free (CwStep *step)
{
  g_clear_pointer (&step->recoder, cw_recoder_unref);
  g_free (step->read_columns);
  g_free (step->read_slots);
  g_free (step);
}

guint
cw_steps_trace_slot (const GPtrArray *steps, guint slot)
{
  for (guint i = steps->len; i > 0; i--)
    {
      const CwStep *step = steps->pdata[i - 1];
      if (step->first_made_slot == slot)
        slot = step->input_slot;
    }
  return slot;
}

void
cw_step_work_clear (CwStepWork *work)
{
  g_free (work->made);
  g_free (work->infos);
  g_clear_pointer (&work->misses, g_array_unref);
  g_free (work->rules);
  g_free (work->unmatched);
  g_free (work->unmatched_hashes);
  g_clear_pointer (&work->more_hits, g_array_unref);
  cw_cell_notes_clear (&work->notes);
  *work = (CwStepWork){ 0 };
}

static void
reserve_unmatched (CwStepWork *work, guint n)
{
  if (n < work->unmatched_room)
    return;
  work->unmatched_room = n + n / 8 + 1;
  work->unmatched = g_renew (CwText, work->unmatched, work->unmatched_room);
  work->unmatched_hashes = g_renew (guint64, work->unmatched_hashes, work->unmatched_room);
}

static void
reserve (CwStepWork *work, const CwStep *step, guint n)
{
  if (n < work->room)
    return;
  gboolean lists = cw_recoder_cuts_lists (step->recoder);
  cw_step_work_clear (work);
  work->room = n + n / 8 + 1;
  work->made = g_new (CwText, (gsize) work->room * step->n_made);
  work->rules = g_new (gint32, (gsize) work->room * (lists ? 2 : 1));
  work->causes = work->rules + (lists ? work->room : 0);
  work->infos = g_new (CwText *, step->n_infos);
  for (guint i = 0; i < step->n_infos; i++)
    work->infos[i] = cw_step_work_column (work, 1 + i);
  work->more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
  work->misses = g_array_new (FALSE, FALSE, sizeof (CwMiss));
}

static void
make_flags (const CwStep *step, const CwText *cells, CwStepWork *work)
{
  CwText *flags = cw_step_work_column (work, step->n_made - 1);
  gboolean lists = cw_recoder_cuts_lists (step->recoder);
  for (guint row = 0; row < work->n; row++)
    {
      /* A list of nothing but separators has no item that failed. */
      gboolean matched =
          work->rules[row] >= 0 || (lists && work->rules[row] == CW_RULE_KEPT_EMPTY &&
                                    !cw_text_is_null (cells[row], step->options->trim));
      flags[row] = (CwText){ truths[matched], strlen ("false") - matched };
    }
}

static inline gboolean
is_other (gint32 rule)
{
  return (rule < 0) & (rule != CW_RULE_KEPT_EMPTY);
}

static void
count (const CwStep *step, const CwText *cells, CwStepWork *work)
{
  /* Words that are removed on purpose are no surprise, nor is what a manual rule itself does. */
  gboolean removes =
      cw_match_replaces_parts (step->options->match) && step->options->replace_with != NULL;
  gint32 n_manual = cw_recoder_get_n_manual_rules (step->recoder);
  const CwText *values = work->made;
  guint matched = 0, changed = 0, emptied = 0, other = 0;
  for (guint row = 0; row < work->n; row++)
    {
      gint32 rule = work->rules[row];
      matched += rule >= 0;
      if (G_UNLIKELY ((values[row].len == 0) & (cells[row].len > 0) & (rule >= 0)))
        emptied += !removes && (rule >= n_manual || cw_recoder_is_same_as (step->recoder, rule));
      changed += !cw_text_equal (values[row], cells[row]);
      work->unmatched[other] = cells[row];
      other += is_other (rule);
    }
  work->matched = matched;
  work->changed = changed;
  work->emptied = emptied;
  work->n_unmatched = work->other = other;
}

CwText
cw_step_key_value (const CwStep *step, CwText value, const CwText *const *columns, guint row,
                   CwArena *arena)
{
  guint n_keys = cw_recoder_get_n_keys (step->recoder);
  if (n_keys == 0)
    return value;

  gsize len = value.len + n_keys;
  for (guint k = 1; k <= n_keys; k++)
    len += columns[k][row].len;
  char *out = mempcpy (cw_arena_reserve (arena, len), value.data, value.len);
  for (guint k = 1; k <= n_keys; k++)
    {
      *out++ = CW_KEY_MARK;
      out = mempcpy (out, columns[k][row].data, columns[k][row].len);
    }
  return cw_arena_commit (arena, len);
}

/* Where the unmatched values are more than the cells themselves: items of lists, or with keys. */
static void
list_unmatched (const CwStep *step, const CwText *const *columns, CwStepWork *work, CwArena *arena)
{
  const CwMiss *misses = (const CwMiss *) work->misses->data;
  guint n = 0;
  if (cw_recoder_cuts_lists (step->recoder))
    for (; n < work->misses->len && misses[n].cell < work->n; n++)
      work->unmatched[n] = cw_step_key_value (step, misses[n].item, columns, misses[n].cell, arena);
  else
    for (guint row = 0; row < work->n; row++)
      if (is_other (work->rules[row]))
        work->unmatched[n++] = cw_step_key_value (step, columns[0][row], columns, row, arena);
  work->n_unmatched = n;
}

gboolean
cw_step_recode_columns (const CwStep *step, CwRecoderState *state, const CwText *const *columns,
                        guint n, CwStepWork *work, CwArena *arena, GCancellable *cancellable,
                        GError **error)
{
  reserve (work, step, n);
  work->clashes = (CwClashes){ 0 };
  cw_cell_notes_clear (&work->notes);
  CwRecoding recoding = {
    .n = n,
    .cells = columns[0],
    .days = step->day_column >= 0 ? columns[step->n_read - 1] : NULL,
    .values = work->made,
    .rules = work->rules,
    .more_hits = g_array_set_size (work->more_hits, 0),
    .arena = arena,
    .keys = columns + 1,
    .infos = work->infos,
    .clashes = &work->clashes,
    .notes = &work->notes,
    .causes = work->causes,
    .misses = g_array_set_size (work->misses, 0),
  };
  gboolean done = n == 0 || cw_recoder_run (state, &recoding, cancellable, error);
  work->n = done ? n : recoding.failed_at;

  if (step->options->flag)
    make_flags (step, columns[0], work);
  reserve_unmatched (work, MAX (n, work->misses->len));
  count (step, columns[0], work);
  if (cw_recoder_cuts_lists (step->recoder) || cw_recoder_get_n_keys (step->recoder) > 0)
    list_unmatched (step, columns, work, arena);
  for (guint i = 0; i < work->n_unmatched; i++)
    work->unmatched_hashes[i] = cw_text_hash (work->unmatched[i]);
  return done;
}

gboolean
cw_step_recode (const CwStep *step, CwRecoderState *state, CwText *const *slots, guint n,
                CwStepWork *work, CwArena *arena, GCancellable *cancellable, GError **error)
{
  const CwText **columns = g_newa (const CwText *, step->n_read);
  for (guint i = 0; i < step->n_read; i++)
    columns[i] = slots[step->read_slots[i]];
  return cw_step_recode_columns (step, state, columns, n, work, arena, cancellable, error);
}

CwFieldStats *
cw_field_stats_new (const CwStep *step)
{
  CwFieldStats *stats = g_new0 (CwFieldStats, 1);
  stats->node = g_strdup (step->node);
  stats->field = g_strdup (step->field);
  stats->recoder = cw_recoder_ref (step->recoder);
  stats->hits = g_new0 (guint64, cw_recoder_get_n_rules (step->recoder) + 1);
  stats->unmatched = cw_value_counts_new_keyed (cw_recoder_get_n_keys (step->recoder));
  return stats;
}

void
cw_field_stats_add (CwFieldStats *stats, const CwStepWork *work)
{
  stats->matched += work->matched;
  stats->changed += work->changed;
  stats->emptied += work->emptied;
  stats->other += work->other;

  /* The spare count after the last rule's saves a branch that cannot be predicted. */
  guint32 spare = cw_recoder_get_n_rules (stats->recoder);
  for (guint row = 0; row < work->n; row++)
    stats->hits[MIN ((guint32) work->rules[row], spare)]++;
  for (guint i = 0; i < work->more_hits->len; i++)
    stats->hits[g_array_index (work->more_hits, guint32, i)]++;
  cw_value_counts_add (stats->unmatched, work->unmatched, work->unmatched_hashes,
                       work->n_unmatched);
  cw_clashes_merge (&stats->clashes, &work->clashes);
  cw_cell_notes_merge (&stats->notes, &work->notes);
}

void
cw_field_stats_free (CwFieldStats *stats)
{
  g_free (stats->node);
  g_free (stats->field);
  cw_cell_notes_clear (&stats->notes);
  cw_recoder_unref (stats->recoder);
  g_free (stats->hits);
  cw_value_counts_unref (stats->unmatched);
  g_free (stats);
}

#include "config.h"

#include "plan/cw-step.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "match/cw-match-kind.h"

static const char truths[2][8 + CW_TEXT_SLACK] = { "false", "true" };

void
cw_step_free (CwStep *step)
{
  g_clear_pointer (&step->recoder, cw_recoder_unref);
  g_array_unref (step->info_columns);
  g_free (step->read_columns);
  g_free (step->read_slots);
  g_free (step);
}

void
cw_step_work_clear (CwStepWork *work)
{
  g_free (work->made);
  g_free (work->rules);
  g_free (work->unmatched);
  g_free (work->unmatched_hashes);
  g_clear_pointer (&work->more_hits, g_array_unref);
  *work = (CwStepWork){ 0 };
}

static void
reserve (CwStepWork *work, const CwStep *step, guint n)
{
  if (n < work->room)
    return;
  cw_step_work_clear (work);
  work->room = n + n / 8 + 1;
  work->made = g_new (CwText, (gsize) work->room * step->n_made);
  work->causes = work->rules = g_new (gint32, work->room);
  work->unmatched = g_new (CwText, work->room);
  work->unmatched_hashes = g_new (guint64, work->room);
  work->more_hits = g_array_new (FALSE, FALSE, sizeof (guint32));
}

static void
make_extra_columns (const CwStep *step, CwStepWork *work)
{
  for (guint i = 0; i < step->info_columns->len; i++)
    {
      CwText *info = cw_step_work_column (work, 1 + i);
      guint column = g_array_index (step->info_columns, guint, i);
      for (guint row = 0; row < work->n; row++)
        info[row] = cw_recoder_get_info (step->recoder, work->rules[row], column);
    }
  CwText *flags = cw_step_work_column (work, step->n_made - 1);
  for (guint row = 0; step->options->flag && row < work->n; row++)
    {
      gboolean matched = work->rules[row] >= 0;
      flags[row] = (CwText){ truths[matched], strlen ("false") - matched };
    }
}

static void
count (const CwStep *step, const CwText *cells, CwStepWork *work)
{
  /* Words that are removed on purpose are no surprise. */
  gint32 first_blank_rule =
      cw_match_replaces_parts (step->options->match) && step->options->replace_with != NULL
          ? G_MAXINT32
          : (gint32) cw_recoder_get_n_manual_rules (step->recoder);
  const CwText *values = work->made;
  guint matched = 0, changed = 0, emptied = 0, other = 0;
  for (guint row = 0; row < work->n; row++)
    {
      gint32 rule = work->rules[row];
      matched += rule >= 0;
      emptied += (values[row].len == 0) & (cells[row].len > 0) & (rule >= first_blank_rule);
      changed += !cw_text_equal (values[row], cells[row]);
      work->unmatched[other] = cells[row];
      other += (rule < 0) & (rule != CW_RULE_KEPT_EMPTY);
    }
  for (guint i = 0; i < other; i++)
    work->unmatched_hashes[i] = cw_text_hash (work->unmatched[i]);
  work->matched = matched;
  work->changed = changed;
  work->emptied = emptied;
  work->other = other;
}

gboolean
cw_step_run (const CwStep *step, CwRecoderState *state, const CwText *cells, const CwText *days,
             guint n, CwStepWork *work, CwArena *arena, GCancellable *cancellable, GError **error)
{
  reserve (work, step, n);
  g_array_set_size (work->more_hits, 0);
  CwRecoding recoding = { n, cells, days, work->made, work->rules, work->more_hits, arena };
  gboolean done = n == 0 || cw_recoder_run (state, &recoding, cancellable, error);
  work->n = done ? n : recoding.failed_at;
  make_extra_columns (step, work);
  count (step, cells, work);
  return done;
}

gboolean
cw_step_recode (const CwStep *step, CwRecoderState *state, CwText *const *slots, guint n,
                CwStepWork *work, CwArena *arena, GCancellable *cancellable, GError **error)
{
  return cw_step_run (step, state, slots[step->input_slot],
                      step->day_slot >= 0 ? slots[step->day_slot] : NULL, n, work, arena,
                      cancellable, error);
}

void
cw_step_locate_error (const CwStep *step, const char *origin, guint64 line, guint64 row,
                      GError *error)
{
  CwPlace *place = cw_error_get_place (error);
  if (place == NULL)
    return;
  /* Translators: a file's name, and then what is wrong with the cell. */
  char *message = g_strdup_printf (_ ("%s, line %lu, column “%s”: %s"), origin, (gulong) line,
                                   step->field, error->message);
  g_free (error->message);
  error->message = message;
  cw_error_locate (error, step->node, step->field);
  place->line = line;
  place->row = row;
}

CwFieldStats *
cw_field_stats_new (const CwStep *step)
{
  CwFieldStats *stats = g_new0 (CwFieldStats, 1);
  stats->node = g_strdup (step->node);
  stats->field = g_strdup (step->field);
  stats->recoder = cw_recoder_ref (step->recoder);
  stats->hits = g_new0 (guint64, cw_recoder_get_n_rules (step->recoder) + 1);
  stats->unmatched = cw_value_counts_new ();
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
  cw_value_counts_add (stats->unmatched, work->unmatched, work->unmatched_hashes, work->other);
}

void
cw_field_stats_free (CwFieldStats *stats)
{
  g_free (stats->node);
  g_free (stats->field);
  cw_recoder_unref (stats->recoder);
  g_free (stats->hits);
  cw_value_counts_unref (stats->unmatched);
  g_free (stats);
}

#include "match/lookup/cw-list-items.h"
#include "plan/cw-step.h"

#define CHUNK 128

/* A table, bands and keywords are meant to cover the column, and so is whatever sums amounts. */
static gboolean
are_others_meant_to_stay (const CwStep *step)
{
  const CwFieldOptions *options = step->options;
  if (options->other != CW_OTHER_KEEP || step->is_new)
    return FALSE;
  if (cw_field_tidies (options) && cw_recoder_get_n_rules (step->recoder) == 0)
    return TRUE;
  if (step->n_measures > 0)
    return FALSE;
  if (options->match == CW_MATCH_WORDS || (options->match == CW_MATCH_VALUE && options->in_place))
    return TRUE;
  return cw_recoder_get_external (step->recoder) == NULL &&
         (options->match == CW_MATCH_VALUE || options->match == CW_MATCH_CONDITIONS);
}

CwFieldStats *
cw_field_stats_new (const CwStep *step)
{
  guint n_rules = cw_recoder_get_n_rules (step->recoder);
  CwFieldStats *stats = g_new0 (CwFieldStats, 1);
  stats->node = g_strdup (step->node);
  stats->field = g_strdup (step->field);
  stats->recoder = cw_recoder_ref (step->recoder);
  stats->hits = g_new0 (guint64, n_rules + 1);
  stats->unmatched = cw_value_counts_new (cw_recoder_get_n_keys (step->recoder), FALSE);
  stats->trim = step->options->trim;
  stats->others_stay = are_others_meant_to_stay (step);
  stats->ends_node = step->ends_node;
  stats->n_measures = step->n_measures;
  stats->measures = g_new0 (CwMeasureSums, step->n_measures);
  for (guint i = 0; i < step->n_measures; i++)
    stats->measures[i] = (CwMeasureSums){ .name = g_strdup (step->measures[i].name),
                                          .type = step->measures[i].type,
                                          .may_mix = step->measures[i].may_mix };
  if (step->n_measures > 0)
    stats->hit_amounts = g_new0 (CwAmount, n_rules + 1);
  return stats;
}

void
cw_field_stats_count_results (CwFieldStats *stats, gboolean large)
{
  for (int matched = FALSE; matched <= TRUE; matched++)
    stats->results[matched] = cw_value_counts_new (0, large);
}

/* Free text, measurements and records differ in every file. */
void
cw_field_stats_count_values (CwFieldStats *stats, const CwStep *step)
{
  if (step->options->match != CW_MATCH_VALUE && step->options->match != CW_MATCH_CONTAINS)
    return;
  stats->values = cw_value_counts_new (cw_recoder_get_n_keys (step->recoder), FALSE);
  if (cw_recoder_cuts_lists (step->recoder))
    stats->separator = g_strdup (step->options->separator);
}

static void
add_values (CwFieldStats *stats, const CwStepWork *work)
{
  guint n_keys = cw_recoder_get_n_keys (stats->recoder);
  if (n_keys == 0 && stats->separator == NULL)
    {
      cw_value_counts_add (stats->values, work->read[0], work->n_taken);
      return;
    }

  g_auto (CwArena) arena = { 0 };
  for (guint row = 0; row < work->n_taken; row++, cw_arena_reset (&arena))
    for (CwListCursor cursor = cw_list_cursor (work->read[0][row]); !cursor.done;)
      {
        CwText item = work->read[0][row];
        if (stats->separator != NULL)
          item = cw_list_cursor_next (&cursor, cw_text (stats->separator), stats->trim).text;
        else
          cursor.done = TRUE;
        item = cw_join_with_keys (item, work->read + 1, n_keys, row, &arena);
        cw_value_counts_add (stats->values, &item, 1);
      }
}

static void
add_sums (CwFieldStats *stats, const CwStepWork *work)
{
  for (guint i = 0; i < stats->n_measures; i++)
    {
      CwMeasureSums *sums = &stats->measures[i];
      const CwMeasureSums *more = &work->sums[i];
      cw_amount_add (&sums->total, more->total);
      cw_amount_add (&sums->matched, more->matched);
      cw_amount_add (&sums->other, more->other);
      cw_amount_add (&sums->passed_on, more->passed_on);
    }
  guint32 spare = cw_recoder_get_n_rules (stats->recoder);
  for (guint row = 0; row < work->rows.n; row++)
    cw_amount_add (&stats->hit_amounts[MIN ((guint32) work->rules[row], spare)],
                   cw_amount_of (work->parts[0][row]));
  cw_cell_notes_merge (&stats->currencies, &work->currencies);
}

/* Returns: (transfer full): the row taken that each unmatched value comes from */
static guint *
list_unmatched_rows (const CwFieldStats *stats, const CwStepWork *work)
{
  guint *rows = g_new0 (guint, work->n_unmatched + 1), n = 0;
  if (cw_recoder_cuts_lists (stats->recoder))
    for (; n < work->n_unmatched; n++)
      rows[n] = g_array_index (work->misses, CwMiss, n).cell;
  for (guint row = 0; row < work->rows.n && n < work->n_unmatched; row++)
    if (cw_rule_is_other (work->rules[row]))
      rows[n++] = cw_row_map_get (work->rows, row);
  return rows;
}

static void
add_results (CwFieldStats *stats, const CwStepWork *work)
{
  for (guint first = 0; first < work->rows.n; first += CHUNK)
    {
      CwText results[2][CHUNK];
      guint rows[2][CHUNK], n[2] = { 0 };
      for (guint row = first; row < MIN (first + CHUNK, work->rows.n); row++)
        {
          gboolean matched = work->rules[row] >= 0;
          results[matched][n[matched]] = work->columns[0][row];
          rows[matched][n[matched]++] = row;
        }
      for (int matched = FALSE; matched <= TRUE; matched++)
        cw_value_counts_add_amounts (
            stats->results[matched], results[matched], n[matched],
            &(CwRowAmounts){ stats->n_measures, work->parts, rows[matched] });
    }
}

void
cw_field_stats_add (CwFieldStats *stats, const CwStepWork *work)
{
  stats->matched += work->matched;
  stats->changed += work->changed;
  stats->emptied += work->emptied;
  stats->other += work->other;
  stats->empty += work->empty;

  /* The spare count after the last rule's saves a branch that cannot be predicted. */
  guint32 spare = cw_recoder_get_n_rules (stats->recoder);
  for (guint row = 0; row < work->rows.n; row++)
    stats->hits[MIN ((guint32) work->rules[row], spare)]++;
  for (guint i = 0; i < work->more_hits->len; i++)
    stats->hits[g_array_index (work->more_hits, guint32, i)]++;
  if (work->respelled_hits->len > 0 && stats->respelled_hits == NULL)
    stats->respelled_hits = g_new0 (guint64, spare);
  for (guint i = 0; i < work->respelled_hits->len; i++)
    stats->respelled_hits[g_array_index (work->respelled_hits, guint32, i)]++;
  cw_clashes_merge (&stats->clashes, &work->clashes);
  cw_cell_notes_merge (&stats->notes, &work->notes);

  g_autofree guint *rows = stats->n_measures > 0 ? list_unmatched_rows (stats, work) : NULL;
  cw_value_counts_add_amounts (stats->unmatched, work->unmatched, work->n_unmatched,
                               &(CwRowAmounts){ MIN (stats->n_measures, 1), work->amounts, rows });
  if (stats->n_measures > 0)
    add_sums (stats, work);
  if (stats->results[TRUE] != NULL)
    add_results (stats, work);
  if (stats->values != NULL)
    add_values (stats, work);
  if (stats->values != NULL && cw_value_counts_is_partial (stats->values))
    g_clear_pointer (&stats->values, cw_value_counts_free);
}

void
cw_field_stats_free (CwFieldStats *stats)
{
  g_free (stats->node);
  g_free (stats->field);
  cw_cell_notes_clear (&stats->notes);
  cw_cell_notes_clear (&stats->currencies);
  cw_recoder_unref (stats->recoder);
  g_free (stats->hits);
  g_free (stats->respelled_hits);
  g_free (stats->separator);
  g_clear_pointer (&stats->values, cw_value_counts_free);
  g_free (stats->hit_amounts);
  for (guint i = 0; i < stats->n_measures; i++)
    g_free (stats->measures[i].name);
  g_free (stats->measures);
  for (int matched = FALSE; matched <= TRUE; matched++)
    g_clear_pointer (&stats->results[matched], cw_value_counts_free);
  cw_value_counts_free (stats->unmatched);
  g_free (stats);
}

/* Cells go through in parts, and each part through one short loop after another. A pass that fails
 * cuts the part short, so the error left at the end is that of the first cell at fault. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/cw-recoder-private.h"

/* Long cells make a part shorter, to bound its working memory. */
#define PART_BYTES CW_MIB

G_STATIC_ASSERT (CW_RULE_OTHER == CW_NONE);

CwRecoderState *
cw_recoder_state_new (CwRecoder *recoder)
{
  CwRecoderState *state = g_new0 (CwRecoderState, 1);
  state->recoder = cw_recoder_ref (recoder);
  for (guint s = 0; s < recoder->n_stages; s++)
    if (recoder->stages[s].matcher->patterns != NULL)
      state->patterns[s] = cw_patterns_state_new (recoder->stages[s].matcher->patterns);
  if (recoder->match == CW_MATCH_WORDS)
    state->words = cw_words_state_new ();
  return state;
}

void
cw_recoder_state_free (CwRecoderState *state)
{
  for (guint s = 0; s < CW_MAX_STAGES; s++)
    g_clear_pointer (&state->patterns[s], cw_patterns_state_free);
  g_clear_pointer (&state->words, cw_words_state_free);
  cw_arena_clear (&state->probe.scratch);
  cw_recoder_unref (state->recoder);
  g_free (state);
}

static void
fail_at (CwRecoding *part, guint i, GError **error, GError *failure)
{
  g_clear_error (error);
  *error = failure;
  part->n = i;
}

static GError *
unreadable_error (const CwRecoder *recoder, CwText cell, CwValueType type, const char *format)
{
  const char *setting;
  GError *error = NULL;
  g_autofree char *why = cw_value_explain (cell, type, &recoder->notation, &setting);
  cw_fail (&error, CW_ERROR_DATA, setting, format, why);
  return error;
}

static void
read_days (CwRecoderState *state, CwRecoding *part, GError **error)
{
  const CwRecoder *recoder = state->recoder;
  for (guint i = 0; i < part->n; i++)
    {
      CwValue day;
      gboolean read = cw_value_parse (part->days[i], CW_VALUE_DATE, &recoder->notation, &day);
      state->probe.days[i] = read ? day : CW_NO_DAY;
      if (read || cw_text_is_null (part->days[i], TRUE))
        continue;
      part->rules[i] = CW_RULE_UNREADABLE;
      if (recoder->unreadable == CW_UNREADABLE_STOP)
        fail_at (part, i, error,
                 unreadable_error (recoder, part->days[i], CW_VALUE_DATE,
                                   /* Translators: %s is one or two sentences that say why. */
                                   _ ("The record’s day in “date_field” is unreadable. %s")));
    }
}

static void
read_values (CwRecoderState *state, const CwRecoding *part)
{
  const CwRecoder *recoder = state->recoder;
  CwProbe *probe = &state->probe;

  probe->all_values = TRUE;
  memset (probe->forms, CW_CELL_VALUE, sizeof probe->forms);
  for (guint i = 0; i < part->n; i++)
    if (!cw_value_parse (part->cells[i], recoder->type, &recoder->notation, &probe->values[i]))
      {
        probe->values[i] = 0;
        probe->forms[i] = cw_text_is_null (part->cells[i], recoder->key_flags & CW_SAME_TRIM)
                              ? CW_CELL_EMPTY
                              : CW_CELL_UNREADABLE;
        probe->all_values = FALSE;
      }
}

/* Gives the cells that have no rule yet their @rows, without a branch on which those are. */
static void
take_rows (const CwStage *stage, const gint32 *rows, CwRecoding *part)
{
  guint8 matched[CW_PROBE_SIZE];
  guint n = 0;
  for (guint i = 0; i < part->n; i++)
    {
      matched[n] = i;
      n += (part->rules[i] == CW_RULE_OTHER) & (rows[i] != CW_NONE);
    }
  for (guint k = 0; k < n; k++)
    part->rules[matched[k]] = stage->first_rule + rows[matched[k]];
  for (guint k = 0; stage->new_values != NULL && k < n; k++)
    {
      CwText value = cw_column_get (stage->new_values, rows[matched[k]]);
      __builtin_prefetch (value.data);
      part->values[matched[k]] = value;
    }
}

static void
apply_patterns (CwRecoderState *state, guint s, CwRecoding *part, GCancellable *cancellable,
                GError **error)
{
  const CwStage *stage = &state->recoder->stages[s];
  for (guint i = 0; i < part->n; i++)
    {
      CwPatternHit hit;
      GError *failure = NULL;
      if (part->rules[i] != CW_RULE_OTHER)
        continue;
      if (!cw_patterns_apply (state->patterns[s], part->cells[i], state->probe.days[i], part->arena,
                              &hit, cancellable, &failure))
        fail_at (part, i, error, failure);
      if (failure != NULL || hit.row == CW_NONE)
        continue;

      state->pattern_matched = TRUE;
      part->rules[i] = stage->first_rule + hit.row;
      if (hit.value.data != NULL)
        part->values[i] = hit.value;
      else if (stage->new_values != NULL)
        part->values[i] = cw_column_get (stage->new_values, hit.row);
      for (guint k = 0; k < hit.n_more; k++)
        {
          guint32 rule = stage->first_rule + hit.more_rows[k];
          g_array_append_val (part->more_hits, rule);
        }
    }
}

static void
match_cells (CwRecoderState *state, CwRecoding *part, GCancellable *cancellable, GError **error)
{
  const CwRecoder *recoder = state->recoder;
  CwProbe *probe = &state->probe;
  gboolean keyed = recoder->type != CW_VALUE_TEXT;

  cw_arena_reset (&probe->scratch);
  probe->cells = part->cells;
  if (recoder->needs_days)
    read_days (state, part, error);
  if (recoder->type != CW_VALUE_TEXT)
    read_values (state, part);

  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwMatcher *matcher = recoder->stages[s].matcher;
      if (matcher->exact != NULL || matcher->ranges != NULL)
        {
          gint32 rows[CW_PROBE_SIZE];
          if (!keyed)
            cw_arena_keys (&probe->scratch, part->cells, part->n, recoder->key_flags, probe->keys);
          keyed = TRUE;
          probe->n = part->n;
          if (matcher->exact != NULL)
            cw_exact_find (matcher->exact, probe, rows);
          else
            cw_ranges_find (matcher->ranges, probe, rows);
          take_rows (&recoder->stages[s], rows, part);
        }
      if (matcher->patterns != NULL)
        apply_patterns (state, s, part, cancellable, error);
    }
}

static void
mark_unreadable (CwRecoderState *state, CwRecoding *part, GError **error)
{
  const CwRecoder *recoder = state->recoder;
  for (guint i = 0; i < part->n; i++)
    if (state->probe.forms[i] == CW_CELL_UNREADABLE && part->rules[i] < 0)
      {
        part->rules[i] = CW_RULE_UNREADABLE;
        if (recoder->unreadable == CW_UNREADABLE_STOP)
          fail_at (
              part, i, error,
              unreadable_error (
                  recoder, part->cells[i], recoder->type,
                  /* Translators: %s is one or two sentences that say why a cell cannot be read. */
                  _ ("%s To pass over such cells, set “unreadable” to “other”.")));
      }
}

static gboolean
expand_other (const CwRecoder *recoder, CwRecoding *part, guint i, GError **error)
{
  CwText cell = part->cells[i];
  CwGroup groups[] = { { 0, cell.len }, { 0, cell.len } };
  gsize len = cw_template_measure (recoder->other_template, groups);
  if (len > CW_MAX_CELL_BYTES)
    return cw_fail_too_long (error);
  cw_template_expand (recoder->other_template, cell.data, groups,
                      cw_arena_reserve (part->arena, len));
  part->values[i] = cw_arena_commit (part->arena, len);
  return TRUE;
}

static void
apply_other (const CwRecoder *recoder, CwRecoding *part, GError **error)
{
  gboolean changes = recoder->other != CW_OTHER_KEEP && recoder->other != CW_OTHER_STOP;
  for (guint i = 0; (changes || recoder->keep_empty) && i < part->n; i++)
    {
      GError *failure = NULL;
      if (part->rules[i] >= 0)
        continue;
      if (recoder->keep_empty &&
          cw_text_is_null (part->cells[i], recoder->key_flags & CW_SAME_TRIM))
        part->rules[i] = CW_RULE_KEPT_EMPTY;
      else if (changes && recoder->other_template == NULL)
        part->values[i] = recoder->other_value;
      else if (changes && !expand_other (recoder, part, i, &failure))
        fail_at (part, i, error, failure);
    }
}

static void
run_part (CwRecoderState *state, CwRecoding *part, GCancellable *cancellable, GError **error)
{
  const CwRecoder *recoder = state->recoder;
  if (recoder->match == CW_MATCH_WORDS)
    cw_words_replace (state->words, recoder, part, error);
  else
    match_cells (state, part, cancellable, error);
  if (recoder->type != CW_VALUE_TEXT && !state->probe.all_values)
    mark_unreadable (state, part, error);
  apply_other (recoder, part, error);

  for (guint i = 0; recoder->checks_results && i < part->n; i++)
    {
      GError *failure = NULL;
      if (!cw_recoder_check_result (recoder, part->rules[i], part->values[i], &failure))
        fail_at (part, i, error, failure);
    }
}

/* The next cells, each with no rule and its own text so far. */
static CwRecoding
start_part (const CwRecoder *recoder, const CwRecoding *whole, guint first)
{
  CwRecoding part = *whole;
  guint most = MIN (whole->n - first, CW_PROBE_SIZE), n = 0;
  part.cells += first;
  part.days = recoder->needs_days ? whole->days + first : NULL;
  part.values += first;
  part.rules += first;
  for (gsize bytes = 0; n < most && bytes < PART_BYTES; n++)
    {
      bytes += part.cells[n].len;
      __builtin_prefetch (part.cells[n].data);
      part.values[n] = part.cells[n];
      part.rules[n] = CW_RULE_OTHER;
    }
  part.n = n;
  return part;
}

gboolean
cw_recoder_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                GError **error)
{
  GError *failure = NULL;
  guint done = 0;
  while (done < recoding->n && failure == NULL &&
         !g_cancellable_set_error_if_cancelled (cancellable, &failure))
    {
      CwRecoding part = start_part (state->recoder, recoding, done);
      run_part (state, &part, cancellable, &failure);
      done += part.n;
    }
  if (failure == NULL)
    return TRUE;
  recoding->failed_at = done;
  g_propagate_error (error, failure);
  return FALSE;
}

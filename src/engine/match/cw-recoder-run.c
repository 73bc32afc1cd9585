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
  state->probe = (CwProbe){ .days = state->days,
                            .keys = state->keys,
                            .values = state->values,
                            .forms = state->forms,
                            .scratch = &state->scratch };
  for (guint s = 0; s < recoder->n_stages; s++)
    for (guint f = 0; f < CW_MAX_FINDERS; f++)
      if (recoder->kind->finders[f] != NULL && recoder->kind->finders[f]->new_state != NULL)
        state->finder_states[s][f] = recoder->kind->finders[f]->new_state ();
  return state;
}

void
cw_recoder_state_free (CwRecoderState *state)
{
  for (guint s = 0; s < CW_MAX_STAGES; s++)
    for (guint f = 0; f < CW_MAX_FINDERS; f++)
      if (state->finder_states[s][f] != NULL)
        state->recoder->kind->finders[f]->free_state (state->finder_states[s][f]);
  cw_arena_clear (&state->scratch);
  cw_recoder_unref (state->recoder);
  g_free (state);
}

gboolean
cw_fail_too_long (GError **error)
{
  return cw_fail (error, CW_ERROR_LIMIT, NULL,
                  _ ("The new value is past the limit of 16 MiB for a cell."));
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
      state->days[i] = read ? day : CW_NO_DAY;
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
  memset (state->forms, CW_CELL_VALUE, sizeof state->forms);
  for (guint i = 0; i < part->n; i++)
    if (!cw_value_parse (part->cells[i], recoder->type, &recoder->notation, &state->values[i]))
      {
        state->values[i] = 0;
        state->forms[i] = cw_text_is_null (part->cells[i], recoder->key_flags & CW_SAME_TRIM)
                              ? CW_CELL_EMPTY
                              : CW_CELL_UNREADABLE;
        probe->all_values = FALSE;
      }
}

/* Gives the cells that have no rule yet their @rows, without a branch on which those are. */
static void
take_rows (const CwStage *stage, const gint32 *rows, const CwText *texts, CwRecoding *part)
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
  for (guint k = 0; texts != NULL && k < n; k++)
    if (texts[matched[k]].data != NULL)
      part->values[matched[k]] = texts[matched[k]];
}

static void
search (CwRecoderState *state, guint s, guint f, CwRecoding *part, GCancellable *cancellable,
        GError **error)
{
  const CwStage *stage = &state->recoder->stages[s];
  const CwFinder *finder = state->recoder->kind->finders[f];
  gint32 rows[CW_PROBE_SIZE];
  CwText texts[CW_PROBE_SIZE];
  CwFinding finding = { part->n,           part->rules,     rows,        texts,
                        stage->first_rule, part->more_hits, part->arena, cancellable };

  finding.notes = &state->notes;
  state->probe.n = part->n;
  if (part->rules[0] == CW_RULE_OTHER)
    state->finder = finder;
  finder->find (stage->matcher->indexes[f], state->finder_states[s][f], &state->probe, &finding);
  if (finding.error != NULL)
    fail_at (part, finding.n, error, finding.error);
  if (finder->find_default != NULL)
    finder->find_default (stage->matcher->indexes[f], &state->probe, rows);
  take_rows (stage, rows, finder->makes_text ? texts : NULL, part);
}

static void
rewrite_cells (CwRecoderState *state, CwRecoding *part, GError **error)
{
  const CwRecoder *recoder = state->recoder;
  CwDictionary dictionaries[CW_MAX_STAGES];
  for (guint s = 0; s < recoder->n_stages; s++)
    dictionaries[s] =
        (CwDictionary){ recoder->stages[s].matcher->indexes[0], s, 0, recoder->stages[s].first_rule,
                        recoder->stages[s].new_values };

  CwFinding finding = { part->n, part->rules,     part->rules, part->values,
                        0,       part->more_hits, part->arena };
  state->finder = recoder->kind->finders[0];
  state->finder->rewrite (dictionaries, recoder->n_stages, state->finder_states[0][0],
                          recoder->replace_with, &state->probe, &finding);
  if (finding.error != NULL)
    fail_at (part, finding.n, error, finding.error);
}

static void
match_cells (CwRecoderState *state, CwRecoding *part, GCancellable *cancellable, GError **error)
{
  const CwRecoder *recoder = state->recoder;
  gboolean keyed = recoder->type != CW_VALUE_TEXT;

  if (recoder->needs_days)
    read_days (state, part, error);
  if (recoder->type != CW_VALUE_TEXT)
    read_values (state, part);

  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwMatcher *matcher = recoder->stages[s].matcher;
      if (matcher->reads_keys && !keyed)
        cw_arena_keys (&state->scratch, part->cells, part->n, recoder->key_flags, state->keys);
      keyed |= matcher->reads_keys;
      for (guint f = 0; f < CW_MAX_FINDERS; f++)
        if (matcher->indexes[f] != NULL)
          search (state, s, f, part, cancellable, error);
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
  cw_arena_reset (&state->scratch);
  state->probe.cells = part->cells;
  state->probe.n = part->n;
  if (recoder->replaces_parts)
    rewrite_cells (state, part, error);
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

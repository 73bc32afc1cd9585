/* Takes cells through a recoder, a chunk at a time. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "cw-limits.h"
#include "match/cw-revisions.h"
#include "match/lookup/cw-lists.h"
#include "match/lookup/cw-same-as.h"
#include "match/lookup/cw-search.h"
#include "match/lookup/cw-stage-states.h"
#include "table/cw-tidy.h"

/* Long cells make a chunk shorter, to bound its working memory. */
#define CHUNK_BYTES CW_MIB

G_STATIC_ASSERT (CW_RULE_OTHER == CW_NONE);

CwRecoderState *
cw_recoder_state_new (CwRecoder *recoder)
{
  CwRecoderState *state = g_new0 (CwRecoderState, 1);
  state->recoder = cw_recoder_ref (recoder);
  state->probe = (CwProbe){ .days = state->read.days[0],
                            .keys = state->read.keys,
                            .values = state->read.values,
                            .forms = state->read.forms,
                            .scratch = &state->scratch,
                            .type_key = recoder->type_key };
  cw_stage_states_init (state);
  return state;
}

void
cw_recoder_state_free (CwRecoderState *state)
{
  cw_stage_states_clear (state);
  g_free (state->same_as);
  g_clear_pointer (&state->list, cw_list_state_free);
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

void
cw_chunk_fail (CwRecoderState *state, guint i, GError *failure)
{
  g_clear_error (&state->error);
  state->error = failure;
  state->probe.n = state->n = i;
}

/* Takes over @failure, which says why cell @i cannot be read. */
static void
refuse_unreadable (CwRecoderState *state, guint i, GError *failure)
{
  g_autofree char *way_out =
      /* Translators: a setting and its value. */
      g_strdup_printf (_ ("To pass over such cells, set “%s” to “%s”."),
                       cw_key_label ("unreadable"), cw_key_value_label ("unreadable", "other"));

  /* Where the rules lack a percent sign, that would pass over the whole column. */
  if (g_strcmp0 (cw_error_get_place (failure)->setting, "ignore_units") != 0)
    cw_error_append (failure, way_out);

  /* A cell that a setting would read is better read than passed over. */
  if (cw_error_get_place (failure)->n_fixes == 0)
    cw_error_add_fix (failure, _ ("Pass Over Such Cells"), "unreadable", NULL, "other");
  cw_chunk_fail (state, i, failure);
}

static void
fail_for_day (CwRecoderState *state, guint i, CwText day)
{
  GError *failure = cw_value_explain_with_fixes (day, CW_VALUE_DATE, &state->recoder->notation);
  /* Translators: a setting. One or two sentences follow that say why. */
  g_prefix_error (&failure, _ ("The record’s day in “%s” is unreadable. "),
                  cw_key_label ("date_field"));
  refuse_unreadable (state, i, failure);
}

static void
read_days (CwRecoderState *state)
{
  const CwRecoder *recoder = state->recoder;
  const CwText *days = state->recoding->days + state->first;
  for (guint i = 0; i < state->n; i++)
    {
      CwMoment moment;
      gboolean read = cw_moment_parse (days[i], &recoder->notation, &moment);
      for (guint s = 0; s < recoder->n_stages; s++)
        state->read.days[s][i] =
            read ? cw_revisions_find_day (&recoder->stages[s].matcher->rules, &moment) : CW_NO_DAY;
      if (read || cw_text_is_null (days[i], TRUE))
        continue;
      state->rules[i] = CW_RULE_UNREADABLE;
      if (recoder->unreadable == CW_UNREADABLE_STOP)
        fail_for_day (state, i, days[i]);
    }
}

static void
match_cells (CwRecoderState *state)
{
  const CwRecoder *recoder = state->recoder;
  gboolean reads_keys = FALSE;
  for (guint s = 0; s < recoder->n_stages; s++)
    reads_keys |= recoder->stages[s].matcher->reads_keys;

  if (recoder->needs_days)
    read_days (state);
  if (recoder->type != CW_VALUE_TEXT)
    cw_cell_reader_read (&recoder->reader, &state->probe, state->read.values, state->read.forms,
                         state->read.spellings);
  else if (reads_keys)
    cw_arena_keys (&state->scratch, state->cells, state->n, recoder->key_flags, state->read.keys);

  for (guint s = 0; s < recoder->n_stages; s++)
    {
      if (recoder->has_same_as && s + 1 == recoder->n_stages)
        cw_same_as_respell (state);
      cw_search_stage (state, s);
    }
  if (cw_value_type_is_number (recoder->type))
    cw_units_check_cells (state);
}

static void
pass_over_tested (CwRecoderState *state, guint i, const CwKeyColumn *column, CwText cell)
{
  state->rules[i] = CW_RULE_UNREADABLE;
  if (state->recoder->unreadable != CW_UNREADABLE_STOP && state->trace == NULL)
    return;
  const CwNotation *notation = &state->recoder->notation;
  const char *setting;
  g_autofree char *why = cw_value_explain (cell, column->type, notation, &setting);
  GError *failure = NULL;
  /* Translators: a column, and sentences that say why. */
  cw_fail (&failure, CW_ERROR_DATA, setting, _ ("The record’s “%s” cannot be tested. %s"),
           column->name, why);
  cw_value_add_fixes (failure, cell, column->type, notation);
  if (state->trace != NULL)
    state->trace->unreadable = g_strdup (failure->message);
  if (state->recoder->unreadable == CW_UNREADABLE_STOP)
    refuse_unreadable (state, i, failure);
  else
    g_error_free (failure);
}

/* In place of match_cells(), for a kind that tests the record's keys. */
static void
test_records (CwRecoderState *state)
{
  const CwRecoder *recoder = state->recoder;
  const CwText *const *given = state->recoding->keys, *tested[CW_MAX_TESTS];
  CwText blanks[CW_PROBE_SIZE];
  int unreadable[CW_PROBE_SIZE];
  for (guint i = 0; given == NULL && i < state->n; i++)
    blanks[i] = cw_no_text ();
  if (recoder->needs_days)
    read_days (state);

  state->probe.tested = tested;
  state->probe.unreadable = unreadable;
  state->probe.notes = state->recoding->notes;
  state->probe.all_values = TRUE;
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwRuleTable *rules = recoder->stages[s].matcher->rules.source;
      for (guint k = 0; k < rules->n_keys; k++)
        tested[k] = given != NULL ? given[recoder->stages[s].keys[k]] + state->first : blanks;
      memset (unreadable, CW_NONE, sizeof unreadable);
      cw_search_stage (state, s);
      for (guint i = 0; i < state->n; i++)
        if (unreadable[i] != CW_NONE)
          pass_over_tested (state, i, &rules->keys[unreadable[i]], tested[unreadable[i]][i]);
    }
  state->probe.tested = NULL;
  state->probe.unreadable = NULL;
}

static void
mark_unreadable (CwRecoderState *state)
{
  for (guint i = 0; i < state->n; i++)
    if (state->read.forms[i] == CW_CELL_UNREADABLE && state->rules[i] < 0)
      {
        state->rules[i] = CW_RULE_UNREADABLE;
        if (state->recoder->unreadable == CW_UNREADABLE_STOP)
          refuse_unreadable (state, i,
                             cw_cell_reader_explain (&state->recoder->reader, state->cells[i]));
      }
}

static gboolean
expand_other (CwRecoderState *state, guint i, GError **error)
{
  const CwTemplate *template = state->recoder->other_template;
  CwText cell = state->cells[i];
  CwCapture groups[] = { { 0, cell.len }, { 0, cell.len } };
  gsize len = cw_template_measure (template, groups);
  if (len > CW_MAX_CELL_BYTES)
    return cw_fail_too_long (error);
  cw_template_expand (template, cell.data, groups, cw_arena_reserve (state->recoding->arena, len));
  state->results[i] = cw_arena_commit (state->recoding->arena, len);
  return TRUE;
}

static void
apply_other (CwRecoderState *state)
{
  const CwRecoder *recoder = state->recoder;
  gboolean changes = recoder->other != CW_OTHER_KEEP && recoder->other != CW_OTHER_STOP;
  for (guint i = 0; (changes || recoder->keep_empty) && i < state->n; i++)
    {
      GError *failure = NULL;
      if (state->rules[i] >= 0)
        continue;
      if (recoder->keep_empty &&
          cw_text_is_null (state->cells[i], recoder->key_flags & CW_SAME_TRIM))
        state->rules[i] = CW_RULE_KEPT_EMPTY;
      else if (changes && recoder->other_template == NULL)
        state->results[i] = recoder->other_value;
      else if (changes && !expand_other (state, i, &failure))
        cw_chunk_fail (state, i, failure);
    }
}

static void
tidy_results (CwRecoderState *state)
{
  static CwText (*const change_case[]) (CwText, CwArena *) = { [CW_CASE_UPPER] = cw_text_to_upper,
                                                               [CW_CASE_LOWER] = cw_text_to_lower,
                                                               [CW_CASE_TITLE] = cw_text_to_title };
  const CwRecoder *recoder = state->recoder;
  CwArena *arena = state->recoding->arena;
  for (guint i = 0; i < state->n; i++)
    {
      gboolean unmatched = state->rules[i] < 0 && state->rules[i] != CW_RULE_KEPT_EMPTY;
      CwText text = state->results[i];
      GError *failure = NULL;
      if (unmatched && recoder->tidy_spaces)
        text = cw_text_tidy_spaces (text, TRUE, arena);
      if (unmatched && recoder->letter_case != CW_CASE_KEEP)
        text = change_case[recoder->letter_case](text, arena);
      state->results[i] = cw_text_pad_zeros (text, recoder->pad_zeros, arena);
      if (text.len > CW_MAX_CELL_BYTES && !cw_fail_too_long (&failure))
        cw_chunk_fail (state, i, failure);
    }
}

/* A cell that several rules were joined for has its info already. */
static void
fill_info (CwRecoderState *state, guint column, CwText *info)
{
  for (guint i = 0; i < state->n; i++)
    if (info[i].data == NULL)
      info[i] = cw_recoder_get_info (state->recoder, state->rules[i], column);
}

static void
run_chunk (CwRecoderState *state)
{
  const CwRecoder *recoder = state->recoder;
  const CwColumnList *info_columns = cw_recoder_get_info_columns (recoder);

  for (guint c = 0; state->recoding->infos != NULL && c < info_columns->n; c++)
    memset (state->recoding->infos[c] + state->first, 0, state->n * sizeof (CwText));
  cw_stage_states_find_groups (state);
  if (recoder->replaces_parts)
    cw_search_parts (state);
  else if (recoder->kind->tests_keys)
    test_records (state);
  else
    match_cells (state);
  if (recoder->type != CW_VALUE_TEXT && !state->probe.all_values)
    mark_unreadable (state);
  apply_other (state);

  for (guint i = 0; recoder->checks_results && i < state->n; i++)
    {
      GError *failure = NULL;
      if (!cw_recoder_check_result (recoder, state->rules[i], state->results[i], &failure))
        cw_chunk_fail (state, i, failure);
    }
  if (cw_recoder_tidies (recoder))
    tidy_results (state);
  for (guint c = 0; state->recoding->infos != NULL && c < info_columns->n; c++)
    fill_info (state, info_columns->numbers[c], state->recoding->infos[c] + state->first);
  if (recoder->has_same_as)
    cw_same_as_credit (state);
}

/* The next cells, each with no rule and its own text so far. */
static void
start_chunk (CwRecoderState *state)
{
  const CwRecoding *recoding = state->recoding;
  const CwText *cells = state->probe.cells = state->cells = recoding->cells + state->first;
  CwText *results = state->results = recoding->values + state->first;
  gint32 *rules = state->rules = recoding->rules + state->first;
  guint most = MIN (recoding->n - state->first, CW_PROBE_SIZE), n = 0;

  for (gsize bytes = 0; n < most && bytes < CHUNK_BYTES; n++)
    {
      bytes += cells[n].len;
      __builtin_prefetch (cells[n].data);
      results[n] = cells[n];
      rules[n] = CW_RULE_OTHER;
    }
  state->probe.n = state->n = n;
  cw_arena_reset (&state->scratch);
}

gboolean
cw_recoder_run_whole (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                      GError **error)
{
  state->recoding = recoding;
  state->cancellable = cancellable;
  for (state->first = 0; state->first < recoding->n && state->error == NULL &&
                         !g_cancellable_set_error_if_cancelled (cancellable, &state->error);
       state->first += state->n)
    {
      start_chunk (state);
      run_chunk (state);
    }
  if (state->error == NULL)
    return TRUE;
  recoding->failed_at = state->first;
  g_propagate_error (error, g_steal_pointer (&state->error));
  return FALSE;
}

gboolean
cw_recoder_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                GError **error)
{
  if (cw_recoder_cuts_lists (state->recoder))
    return cw_lists_run (state, recoding, cancellable, error);
  return cw_recoder_run_whole (state, recoding, cancellable, error);
}

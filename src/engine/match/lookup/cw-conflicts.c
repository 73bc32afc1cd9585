#include "config.h"

#include "match/lookup/cw-conflicts.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "cw-limits.h"
#include "match/conditions/cw-conditions-explain.h"
#include "match/lookup/cw-doubts.h"
#include "match/lookup/cw-stage-states.h"

typedef struct
{
  CwRecoderState *state;
  const CwStage *stage;
  const CwRules *rules;
  CwFit *fits;
  guint n;
} Conflicts;

/* Drops the other revisions and the repeats, and fills in each text. */
static Conflicts
gather (CwRecoderState *state, const CwStage *stage, gint32 winner, GArray *fits)
{
  const CwRules *rules = &stage->matcher->rules;
  Conflicts conflicts = { state, stage, rules, (CwFit *) fits->data, 0 };
  for (guint k = 0; k < fits->len; k++)
    {
      CwFit fit = conflicts.fits[k];
      if ((rules->periods != NULL && !rules->kind->tests_keys &&
           rules->periods[fit.row].from != rules->periods[winner].from) ||
          (conflicts.n > 0 && conflicts.fits[conflicts.n - 1].row == fit.row))
        continue;
      if (fit.text.data == NULL)
        fit.text =
            stage->new_values != NULL ? cw_column_get (stage->new_values, fit.row) : cw_no_text ();
      conflicts.fits[conflicts.n++] = fit;
    }
  return conflicts;
}

static gboolean
agree (const Conflicts *conflicts, const CwFit *fit, const CwFit *other, gboolean in_info)
{
  /* Rows that share a record are one answer. */
  const CwShares *shares = conflicts->rules->shares;
  if (shares != NULL && (shares->of_row[fit->row] != NULL || shares->of_row[other->row] != NULL))
    return shares->of_row[fit->row] == shares->of_row[other->row];
  return cw_text_equal (fit->text, other->text) &&
         cw_rules_agree (conflicts->rules, CW_USAGE_SAME_AS, fit->row, other->row) &&
         (!in_info || cw_rules_agree (conflicts->rules, CW_USAGE_INFO, fit->row, other->row));
}

/* The first row that disagrees with the first of all, or CW_NONE. */
static gint32
find_dissent (const Conflicts *conflicts, gboolean in_info)
{
  for (guint k = 1; k < conflicts->n; k++)
    if (!agree (conflicts, &conflicts->fits[0], &conflicts->fits[k], in_info))
      return conflicts->fits[k].row;
  return CW_NONE;
}

/* What tells results apart: the new value or, in a table without those, the info cells. */
static CwText
spell_result (const Conflicts *conflicts, const CwFit *fit, GString *buffer)
{
  const CwColumnList *columns = &conflicts->rules->columns[CW_USAGE_INFO];
  if (conflicts->stage->new_values != NULL)
    return fit->text;

  g_string_truncate (buffer, 0);
  for (guint c = 0; c < columns->n; c++)
    {
      CwText cell = cw_rules_get_output (conflicts->rules, fit->row, columns->numbers[c]);
      g_string_append_c (g_string_append_len (buffer, cell.data, (gssize) cell.len), '\xff');
    }
  gsize len = buffer->len;
  return (CwText){ g_string_set_size (buffer, len + CW_TEXT_SLACK)->str, len };
}

/* Keeps the first row of each result, but for an empty new value. */
static void
keep_different (Conflicts *conflicts)
{
  CwSearchState *own = conflicts->state->search;
  guint kept = 0;

  cw_key_set_reset (own->results);
  for (guint k = 0; k < conflicts->n; k++)
    {
      CwFit fit = conflicts->fits[k];
      gint32 *row = cw_key_set_add (own->results, spell_result (conflicts, &fit, own->result));
      if (*row == CW_NONE && (conflicts->stage->new_values == NULL || fit.text.len > 0))
        conflicts->fits[kept++] = fit;
      *row = fit.row;
    }
  conflicts->n = kept;
}

static gboolean
join_texts (const Conflicts *conflicts, guint i, CwText *joined)
{
  CwText glue = conflicts->state->recoder->join_with;
  CwArena *arena = conflicts->state->recoding->arena;
  gsize len = (conflicts->n - 1) * glue.len;
  for (guint k = 0; k < conflicts->n; k++)
    len += conflicts->fits[k].text.len;
  if (len > CW_MAX_CELL_BYTES)
    {
      GError *failure = NULL;
      cw_fail_too_long (&failure);
      cw_chunk_fail (conflicts->state, i, failure);
      return FALSE;
    }

  char *out = cw_arena_reserve (arena, len);
  for (guint k = 0; k < conflicts->n; k++)
    out = mempcpy (mempcpy (out, glue.data, k > 0 ? glue.len : 0), conflicts->fits[k].text.data,
                   conflicts->fits[k].text.len);
  *joined = cw_arena_commit (arena, len);
  return TRUE;
}

static void
join (Conflicts *conflicts, guint i)
{
  CwRecoderState *state = conflicts->state;
  const CwColumnList *columns = &conflicts->rules->columns[CW_USAGE_INFO];
  CwText *const *infos = state->recoding->infos;

  state->rules[i] = conflicts->stage->first_rule + conflicts->fits[0].row;
  for (guint k = 1; k < conflicts->n; k++)
    {
      guint32 rule = conflicts->stage->first_rule + conflicts->fits[k].row;
      g_array_append_val (state->recoding->more_hits, rule);
    }
  if (state->trace != NULL)
    state->trace->joined = TRUE;

  keep_different (conflicts);
  if (conflicts->stage->new_values != NULL && !join_texts (conflicts, i, &state->results[i]))
    return;
  for (guint c = 0; infos != NULL && c < columns->n; c++)
    {
      for (guint k = 0; k < conflicts->n; k++)
        conflicts->fits[k].text =
            cw_rules_get_output (conflicts->rules, conflicts->fits[k].row, columns->numbers[c]);
      if (!join_texts (conflicts, i, &infos[c][state->first + i]))
        return;
    }
}

static char *
show_rule (const CwRules *rules, gint32 row)
{
  g_autofree char *name = cw_rule_table_name_row (rules->source, row);
  if (rules->kind->tests_keys)
    {
      g_autofree char *tests = cw_conditions_show_tests (rules->source, row);
      return g_strdup_printf ("%s (%s)", name, tests);
    }
  g_autoptr (GString) sought = g_string_new (NULL);
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_WILDCARD; usage++)
    if ((rules->kind->usages & CW_USAGE_BIT (usage)) && cw_rules_has (rules, row, usage))
      {
        g_autofree char *shown = cw_rules_show (rules, row, usage);
        g_string_append_printf (sought, "%s%s", sought->len > 0 ? " – " : "", shown);
      }
  return g_strdup_printf ("%s (“%s”)", name, sought->str);
}

/* @format takes the cell, the two rules and the setting "several". */
static GError *
refuse (const Conflicts *conflicts, guint i, gint32 dissent, const char *format)
{
  const CwProbe *probe = &conflicts->state->probe;
  gboolean tested = probe->tested != NULL && conflicts->rules->source->n_keys > 0;
  g_autofree char *cell =
      cw_text_excerpt (tested ? cw_probe_get_tested (probe, 0)[i] : probe->cells[i]);
  g_autofree char *first = show_rule (conflicts->rules, conflicts->fits[0].row);
  g_autofree char *second = show_rule (conflicts->rules, dissent);
  GError *failure = NULL;
  cw_fail (&failure, CW_ERROR_DATA, "several", format, cell, first, second,
           cw_key_label ("several"));
  cw_chunk_fail (conflicts->state, i, failure);
  return failure;
}

void
cw_conflicts_settle (CwRecoderState *state, const CwStage *stage, guint i, gint32 winner,
                     GArray *fits)
{
  Conflicts conflicts = gather (state, stage, winner, fits);
  gint32 dissent = find_dissent (&conflicts, stage->new_values == NULL);
  if (dissent == CW_NONE)
    return;

  /* The table is asked only once, so other spellings cannot be joined. */
  gboolean joins = conflicts.rules->several == CW_SEVERAL_JOIN;
  for (guint k = 0; k < conflicts.n; k++)
    joins &= !cw_rules_has (conflicts.rules, conflicts.fits[k].row, CW_USAGE_SAME_AS);
  if (joins)
    {
      join (&conflicts, i);
      return;
    }
  GError *failure = refuse (
      &conflicts, i, dissent,
      conflicts.rules->several == CW_SEVERAL_STOP
          /* Translators: a cell, two rules such as "Rule 3", and a setting. */
          ? _ ("“%s” fits rules with different results: %s and %s. Correct one of them, or change “%s”.")
          /* Translators: a cell, two rules such as "Rule 3", and a setting. */
          : _ ("“%s” fits %s and %s, but a rule that gives another spelling cannot be joined. Give both a new value, or change “%s”."));
  cw_error_add_fix (failure, _ ("Take the First"), "several", NULL, "first");
}

gboolean
cw_conflicts_differ_loosely (CwRecoderState *state, const CwStage *stage, guint i, gint32 winner,
                             GArray *fits)
{
  Conflicts conflicts = gather (state, stage, winner, fits);
  gint32 dissent = find_dissent (&conflicts, TRUE);
  if (dissent == CW_NONE)
    return FALSE;

  /* A cell that is kept is still there to be seen. One that "other" overwrites is lost. */
  CwOther other = state->recoder->other;
  if (other != CW_OTHER_KEEP && other != CW_OTHER_STOP && !conflicts.rules->options->literal)
    cw_error_offer_literal (refuse (
        &conflicts, i, dissent,
        /* Translators: a cell, and two rules such as "Rule 3". */
        _ ("“%s” loosely fits rules with different results, and would be replaced like a value that has none: %s and %s. Add a rule for that very spelling.")));
  else if (state->recoding->clashes != NULL)
    cw_clashes_add (state->recoding->clashes, stage->first_rule + winner,
                    stage->first_rule + dissent, state->probe.cells[i]);
  return TRUE;
}

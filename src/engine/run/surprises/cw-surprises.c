#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/lookup/cw-distinction.h"
#include "match/range/cw-row-range.h"
#include "run/surprises/cw-surprises-private.h"

/* Each is compared with every other. */
#define MOST_BANDS 1000

gint32
cw_rules_at_work_get_winner (const CwRulesAtWork *at, guint row, CwText *cell)
{
  const CwRecoder *recoder = at->field->stats->recoder;
  guint own_row;
  if (at->field->rules[row] < 0 || cw_recoder_cuts_lists (recoder) ||
      cw_recoder_locate_rule (recoder, at->field->rules[row], &own_row) != at->rules->source)
    return CW_NONE;
  *cell = cw_text_trim (cw_table_get (at->preview->input, row, at->field->input_column));
  return (gint32) own_row;
}

static void
note_case (const CwRulesAtWork *at, GPtrArray *notes)
{
  CwText value, other;
  for (guint i = 0; i < at->rules->notes->len && !cw_cancelled_at (i, at->cancellable, NULL); i++)
    if (cw_matcher_note_is_about_case (
            at->matcher, &g_array_index (at->rules->notes, CwRuleNote, i), &value, &other))
      {
        g_autofree char *first = cw_text_excerpt (other), *second = cw_text_excerpt (value);
        cw_error_add_fix (
            cw_problems_add (
                notes, CW_ERROR_NOTE, "case_sensitive",
                _ ("“%s” and “%s” have different results, but count as the same value."), first,
                second),
            _ ("Make Case-Sensitive"), "case_sensitive", NULL, "true");
        return;
      }
}

/* Whether the two rows are for the same records. */
static gboolean
compete (const CwRules *rules, guint i, guint k)
{
  return (rules->groups == NULL || rules->groups[i] == rules->groups[k]) &&
         cw_rules_hides (rules, rules->tried[i], rules->tried[k]) &&
         cw_rules_hides (rules, rules->tried[k], rules->tried[i]);
}

static gboolean
touch (const CwRange *lower, const CwRange *upper)
{
  return lower->high.text.len > 0 && upper->low.text.len > 0 && !lower->high.excluded &&
         !upper->low.excluded && lower->high.at == upper->low.at;
}

static gboolean
has_rule_for (const CwRules *rules, CwText value)
{
  for (guint i = 0; i < rules->n_tried; i++)
    if (cw_text_equal (cw_text_trim (cw_rules_get (rules, rules->tried[i], CW_USAGE_VALUE)), value))
      return TRUE;
  return FALSE;
}

static void
tell_boundary (const CwRules *rules, guint lower, guint upper, CwText boundary, GPtrArray *notes)
{
  guint winner = cw_rules_precedes (rules, (gint32) lower, (gint32) upper) ? lower : upper;
  g_autofree char *shown = cw_text_excerpt (boundary);
  g_autofree char *name = cw_rule_table_name_row (rules->source, winner);
  g_autofree char *result = cw_rules_show (rules, winner, CW_USAGE_REPLACE);
  g_autofree char *rule =
      *result != '\0' ? g_strdup_printf ("%s (“%s”)", name, result) : g_strdup (name);
  GError *note = cw_problems_add (
      notes, CW_ERROR_NOTE, "exclude_high",
      /* Translators: a number or a date, and a rule such as "Rule 3". */
      _ ("%s ends one band and starts another. %s comes first, and gets it."), shown, rule);
  if (winner == lower)
    cw_error_add_fix (note, _ ("Exclude High Bounds"), "exclude_high", NULL, "true");
}

static void
note_touching_bands (const CwRulesAtWork *at, GPtrArray *notes)
{
  const CwRules *rules = at->rules;
  if (rules->options->match != CW_MATCH_RANGE || rules->type == CW_VALUE_TEXT ||
      rules->several != CW_SEVERAL_FIRST)
    return;
  guint n = MIN (rules->n_tried, MOST_BANDS);
  CwBoundsReading reading = { rules->type, rules->table->schema->notation, &rules->clock };
  g_autofree CwRowRange *bands = g_new0 (CwRowRange, n);
  for (guint i = 0; i < n; i++)
    cw_row_range_read (&bands[i], rules, rules->tried[i],
                       cw_rules_get (rules, rules->tried[i], CW_USAGE_LOW),
                       cw_rules_get (rules, rules->tried[i], CW_USAGE_HIGH), &reading, NULL);
  for (guint i = 0; i < n; i++)
    for (guint k = 0; k < n; k++)
      if (i != k && touch (&bands[i].ends, &bands[k].ends) && compete (rules, i, k) &&
          !cw_text_equal (bands[i].ends.low.text, bands[k].ends.low.text) &&
          !cw_rules_agree (rules, CW_USAGE_REPLACE, (gint32) rules->tried[i],
                           (gint32) rules->tried[k]) &&
          !has_rule_for (rules, cw_text_trim (bands[k].ends.low.text)))
        {
          tell_boundary (rules, rules->tried[i], rules->tried[k],
                         cw_text_trim (bands[k].ends.low.text), notes);
          return;
        }
}

GPtrArray *
cw_preview_find_surprises (const CwPreview *preview, const CwFieldPreview *field, gboolean is_set,
                           GCancellable *cancellable)
{
  static void (*const finders[]) (const CwRulesAtWork *,
                                  GPtrArray *) = { note_case, cw_note_partial_pattern,
                                                   cw_note_text_range, note_touching_bands };
  const CwRecoder *recoder = field->stats->recoder;
  const CwMatcher *matchers[] = { cw_recoder_get_manual (recoder),
                                  cw_recoder_get_corrections (recoder),
                                  cw_recoder_get_external (recoder) };
  GPtrArray *notes = cw_problems_new ();
  for (guint f = 0; f < G_N_ELEMENTS (finders); f++)
    for (guint m = 0, n = notes->len; m < G_N_ELEMENTS (matchers) && notes->len == n; m++)
      if (matchers[m] != NULL)
        finders[f](&(CwRulesAtWork){ preview, field, matchers[m], &matchers[m]->rules, is_set,
                                     cancellable },
                   notes);
  for (guint i = 0; i < notes->len; i++)
    cw_error_locate (notes->pdata[i], field->stats->node, field->stats->field);
  return notes;
}

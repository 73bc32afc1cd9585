/* Keeps numbers in different units from being compared as if they were in one. */

#include "config.h"

#include "match/cells/cw-units.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/lookup/cw-same-as.h"

void
cw_units_add_number (CwUnits *units, const CwBound *number)
{
  units->has_percent |= number->spelling.percent;
  units->has_large_bare |= !number->spelling.percent && ABS (number->at) > CW_VALUE_ONE;
  guint i = units->currencies[0] != 0 && units->currencies[0] != number->spelling.currency;
  if (units->currencies[i] == 0)
    units->currencies[i] = number->spelling.currency;
}

static void
add_cell (CwUnits *units, CwText text, CwUsage usage, const CwNotation *notation)
{
  CwRange range;
  if (text.len == 0 || (units->has_large_bare && g_ascii_isdigit (text.data[0]) &&
                        g_ascii_isdigit (text.data[text.len - 1])))
    return;
  if (cw_value_parse_spelled (text, CW_VALUE_REAL, notation, &range.low.at, &range.low.spelling))
    cw_units_add_number (units, &range.low);
  else if (usage == CW_USAGE_LOW && cw_range_parse (text, CW_VALUE_REAL, notation, &range))
    {
      cw_units_add_number (units, &range.low);
      cw_units_add_number (units, &range.high);
    }
}

static void
add_cells (CwUnits *units, const CwRules *rules, guint row, CwUsage usage)
{
  for (guint i = 0; (rules->kind->usages & CW_USAGE_BIT (usage)) && i < rules->columns[usage].n;
       i++)
    add_cell (units, cw_table_get (rules->table, row, rules->columns[usage].numbers[i]), usage,
              &rules->table->schema->notation);
}

static void
add_row (CwUnits *units, const CwRules *rules, guint row)
{
  gboolean had_large_bare = units->has_large_bare;
  add_cells (units, rules, row, CW_USAGE_VALUE);

  /* A code such as 999 for "missing" says nothing about the scale of the bands beside it. */
  if (rules->kind->usages & CW_USAGE_BIT (CW_USAGE_LOW))
    units->has_large_bare = had_large_bare;
  add_cells (units, rules, row, CW_USAGE_LOW);
  add_cells (units, rules, row, CW_USAGE_HIGH);
}

void
cw_units_add_rules (CwUnits *units, const CwRules *rules)
{
  for (guint i = 0; i < rules->n_tried && cw_value_type_is_number (rules->type); i++)
    add_row (units, rules, rules->tried[i]);
}

void
cw_units_offer_to_ignore (GError *error)
{
  g_autofree char *sentence = g_strdup_printf (
      _ ("To compare the numbers as they are, turn on “%s”."), cw_key_label ("ignore_units"));
  cw_error_append (error, sentence);
  cw_error_add_fix (error, _ ("Ignore Units"), "ignore_units", NULL, "true");
}

GError *
cw_units_refuse_percent (CwText cell, CwSpelling spelling)
{
  g_autofree char *shown = cw_text_excerpt (cw_text_trim (cell));
  GError *failure = NULL;
  cw_fail (
      &failure, CW_ERROR_DATA, "ignore_units",
      spelling.percent
          ? _ ("“%s” is a percentage, but some rules have no percent sign, so a rule’s 10 could mean ten or ten percent. Write all rules with that sign.")
          : _ ("“%s” has no percent sign, though the rules do, so it would count as more than a hundred percent. Write the cells and the rules alike."),
      shown);
  cw_units_offer_to_ignore (failure);
  return failure;
}

/* Each set of keys may have bands in a currency of its own. */
static guint32
hash_keys (const CwRules *rules, guint row, CwArena *scratch)
{
  guint32 hash = 0;
  for (guint k = 0; k < rules->source->n_keys; k++)
    {
      CwText key = cw_table_get (rules->table, row, rules->source->keys[k].column);
      hash = 31 * hash + cw_text_hash (cw_arena_key (scratch, key, rules->key_flags));
    }
  return hash;
}

static CwRuleUnits
describe_rule (CwRecoderState *state, gint32 rule)
{
  const CwRecoder *recoder = state->recoder;
  const CwUnits *all = &recoder->reader.units;
  gboolean has_ranges = (recoder->kind->usages & CW_USAGE_BIT (CW_USAGE_LOW)) != 0;

  /* A cell that falls between the bands has been compared with all of them. */
  if (rule < 0)
    return (CwRuleUnits){ rule + 2, .takes_one_currency = has_ranges && recoder->n_keys == 0,
                          .currencies = { all->currencies[0], all->currencies[1] } };

  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  const CwRules *rules = &stage->matcher->rules;
  guint row = rule - stage->first_rule;
  CwUnits own = { .has_large_bare = TRUE };
  if (all->has_percent || all->currencies[0] != 0)
    add_row (&own, rules, row);

  /* A value that has a currency matches only cells in that one. */
  gboolean is_bare = own.currencies[0] == 0;
  if (recoder->has_precision)
    return (CwRuleUnits){ rule + 2, .takes_one_currency = is_bare,
                          .measure = hash_keys (rules, row, &state->scratch) };
  if (cw_rules_has (rules, row, CW_USAGE_VALUE))
    return (CwRuleUnits){ rule + 2, .is_single = TRUE, .has_percent = own.has_percent,
                          .takes_one_currency = is_bare, .measure = ~(guint32) rule };

  const CwUnits *bands = recoder->n_keys > 0 ? &own : all;
  return (CwRuleUnits){ rule + 2, .takes_one_currency = has_ranges,
                        .measure = hash_keys (rules, row, &state->scratch),
                        .currencies = { bands->currencies[0], bands->currencies[1] } };
}

static void
check_cell (CwRecoderState *state, guint i)
{
  CwRuleUnits *rule =
      &state->rule_units[(guint32) state->rules[i] % G_N_ELEMENTS (state->rule_units)];
  if (rule->tag != (guint32) (state->rules[i] + 2))
    *rule = describe_rule (state, state->rules[i]);

  const CwUnits *all = &state->recoder->reader.units;
  CwSpelling cell = state->read.spellings[i];
  CwCellNotes *notes = state->recoding->notes;
  if (cw_units_doubt_percent (all, state->read.values[i], cell) &&
      !(rule->is_single && rule->has_percent == cell.percent))
    cw_chunk_fail (state, i, cw_units_refuse_percent (state->cells[i], cell));
  else if (notes != NULL && rule->takes_one_currency)
    {
      cw_cell_notes_add_currency (notes, rule->measure, cell.currency);
      cw_cell_notes_add_currency (notes, rule->measure, rule->currencies[0]);
      cw_cell_notes_add_currency (notes, rule->measure, rule->currencies[1]);
    }
}

void
cw_units_check_cells (CwRecoderState *state)
{
  const CwCellReader *reader = &state->recoder->reader;
  if (reader->ignores_units || (state->probe.spellings == NULL && !reader->units.has_percent &&
                                reader->units.currencies[1] == 0))
    return;
  for (guint i = 0; i < state->n; i++)
    if (state->read.forms[i] == CW_CELL_VALUE && state->rules[i] != CW_RULE_UNREADABLE &&
        !cw_same_as_has_respelled (state, i))
      check_cell (state, i);
}

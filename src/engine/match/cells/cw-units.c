/* Keeps numbers in different units from being compared as if they were in one. */

#include "config.h"

#include "match/cells/cw-units.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/lookup/cw-same-as.h"

static inline gboolean
is_large (CwValue value)
{
  return value > CW_VALUE_ONE || value < -CW_VALUE_ONE;
}

static void
add_cell (CwUnits *units, CwText text, const CwNotation *notation)
{
  CwSpelling spelling;
  CwValue value;
  if (text.len == 0 ||
      (units->has_large_bare && g_ascii_isdigit (text.data[0]) &&
       g_ascii_isdigit (text.data[text.len - 1])) ||
      !cw_value_parse_spelled (text, CW_VALUE_REAL, notation, &value, &spelling))
    return;
  units->has_percent |= spelling.percent;
  units->has_large_bare |= !spelling.percent && is_large (value);
  guint i = units->currencies[0] != 0 && units->currencies[0] != spelling.currency;
  if (units->currencies[i] == 0)
    units->currencies[i] = spelling.currency;
}

static void
add_cells (CwUnits *units, const CwRules *rules, guint row, CwUsage usage)
{
  for (guint i = 0; (rules->kind->usages & CW_USAGE_BIT (usage)) && i < rules->columns[usage].n;
       i++)
    add_cell (units, cw_table_get (rules->table, row, rules->columns[usage].numbers[i]),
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

static void
refuse_percent (CwRecoderState *state, guint i)
{
  g_autofree char *shown = cw_text_excerpt (cw_text_trim (state->cells[i]));
  GError *failure = NULL;
  cw_fail (
      &failure, CW_ERROR_DATA, "ignore_units",
      state->read.spellings[i].percent
          ? _ ("“%s” is a percentage, but some rules have no percent sign, so a rule’s 10 could mean ten or ten percent. Write all rules with that sign.")
          : _ ("“%s” has no percent sign, though the rules do, so it would count as more than a hundred percent. Write the cells and the rules alike."),
      shown);
  cw_units_offer_to_ignore (failure);
  cw_chunk_fail (state, i, failure);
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

static void
check_cell (CwRecoderState *state, guint i)
{
  const CwRecoder *recoder = state->recoder;
  const CwUnits *all = &recoder->reader.units;
  CwSpelling cell = state->read.spellings[i];
  gint32 rule = state->rules[i];
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  const CwRules *rules = &stage->matcher->rules;
  guint row = rule - stage->first_rule;
  CwCellNotes *notes = state->recoding->notes;
  CwUnits own = { .has_large_bare = TRUE };
  if (rule >= 0 && (all->has_percent || all->currencies[0] != 0))
    add_row (&own, rules, row);

  gboolean has_bands =
      (recoder->kind->usages & CW_USAGE_BIT (CW_USAGE_LOW)) || recoder->has_precision;
  gboolean is_single =
      rule >= 0 && !recoder->has_precision && cw_rules_has (rules, row, CW_USAGE_VALUE);
  if (all->has_percent && (cell.percent ? all->has_large_bare : is_large (state->read.values[i])) &&
      !(is_single && own.has_percent == cell.percent))
    refuse_percent (state, i);
  else if (notes != NULL && is_single && own.currencies[0] == 0)
    cw_cell_notes_add_currency (notes, ~(guint32) rule, cell.currency);
  else if (notes != NULL && !is_single && has_bands && (rule >= 0 || recoder->n_keys == 0))
    {
      guint32 measure = rule >= 0 ? hash_keys (rules, row, &state->scratch) : 0;
      const CwUnits *meant = recoder->n_keys > 0 || recoder->has_precision ? &own : all;
      if (recoder->has_precision && (rule < 0 || own.currencies[0] != 0))
        return;
      cw_cell_notes_add_currency (notes, measure, cell.currency);
      cw_cell_notes_add_currency (notes, measure, meant->currencies[0]);
      cw_cell_notes_add_currency (notes, measure, meant->currencies[1]);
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

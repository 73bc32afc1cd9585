#include "config.h"

#include "plan/cw-split.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "match/cw-match-kind.h"
#include "table/cw-text-key.h"
#include "table/cw-value-number.h"

#define MOST_PARTS_ON_STACK 64

static const char whole_share[1 + CW_TEXT_SLACK] = "1";

gboolean
cw_field_splits (const CwFieldOptions *options)
{
  return options->several == CW_SEVERAL_SPLIT && cw_match_takes_shares (options, CW_VALUE_TEXT);
}

static gboolean
divide (const CwStep *step, const CwMeasure *measure, const CwShareSet *set, CwText cell,
        CwText *parts, CwArena *arena, GError **error)
{
  CwWhole whole;
  if (cw_measure_is_empty (cell))
    return TRUE;
  if (!cw_whole_read (&whole, cell, measure->notation, step->options->decimals))
    {
      g_propagate_error (error, cw_measure_explain (measure, cell));
      return FALSE;
    }

  CwPortion few[MOST_PARTS_ON_STACK];
  CwPortion *portions = set->n > G_N_ELEMENTS (few) ? g_new (CwPortion, set->n) : few;
  cw_units_divide (whole.units, set->weights, set->n, set->total, portions);
  for (guint k = 0; k < set->n; k++)
    parts[k] = cw_whole_spell_part (&whole, portions[k].units, arena);
  if (portions != few)
    g_free (portions);
  return TRUE;
}

gboolean
cw_split_row (const CwStep *step, const CwText *const *columns, guint row, CwStepWork *work,
              CwArena *arena, GError **error)
{
  const CwSplit *split = &work->splits[row];
  const CwShareSet *set = work->rules[row] >= 0 ? split->set : NULL;
  guint share_column = 1 + step->n_infos, first_divided = step->n_made - step->n_divided;
  work->columns[share_column][row] = (CwText){ whole_share, 1 };
  for (guint m = 0; m < step->n_divided; m++)
    work->columns[first_divided + m][row] = columns[step->n_read + m][row];

  /* The recoder has given the record its first part. */
  guint first = cw_step_work_give_row (work, step, row, work->rules[row]);
  if (set == NULL || set->n == 1)
    return TRUE;
  work->given[share_column][first] = set->shares[0];
  for (guint k = 1; k < set->n; k++)
    {
      guint given = cw_step_work_give_row (work, step, row, split->first_rule + set->rows[k]);
      cw_recoder_fill_part (step->recoder, split, k, work->given, given, arena);
      work->given[share_column][given] = set->shares[k];
    }
  for (guint m = 0; m < step->n_divided; m++)
    if (!divide (step, &step->measures[m], set, columns[step->n_read + m][row],
                 work->given[first_divided + m] + first, arena, error))
      return FALSE;
  return TRUE;
}

gboolean
cw_split_check (const CwStep *step, GError **error)
{
  if (cw_recoder_cuts_lists (step->recoder))
    return cw_fail (
        error, CW_ERROR_PROJECT, "several",
        _ ("A record cannot be split by the items of a list. Clear “%s”, or change “%s”."),
        cw_key_label ("separator"), cw_key_label ("several"));
  return (guint) step->options->decimals <= CW_FRACTION_DIGITS ||
         cw_fail (error, CW_ERROR_PROJECT, "decimals", _ ("“%s” can be at most %d."),
                  cw_key_label ("decimals"), CW_FRACTION_DIGITS);
}

static const CwStep *
find_replacer (const CwStream *stream, guint slot)
{
  for (guint i = 0; i < stream->steps->len; i++)
    if (((const CwStep *) stream->steps->pdata[i])->first_made_slot == slot)
      return stream->steps->pdata[i];
  return NULL;
}

gboolean
cw_stream_divide_measures (CwStream *stream, GError **error)
{
  const CwStep *step = stream->rows_out;
  for (guint m = 0; step != stream->input->rows_out && m < step->n_divided; m++)
    {
      int column = cw_schema_find (stream->schema, step->measures[m].name);
      const CwStep *replacer = find_replacer (stream, stream->slots[column]);
      if (replacer == step)
        continue;
      if (replacer != NULL)
        return cw_fail (
            error, CW_ERROR_PROJECT, "measures",
            _ ("“%s” cannot be both replaced and divided in one node. Replace it in a Replace node before this one."),
            replacer->field);
      stream->slots[column] = cw_step_get_parts_slot (step, m);
      stream->schema->columns[column].type = CW_VALUE_REAL;
    }
  return TRUE;
}

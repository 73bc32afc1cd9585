#include "config.h"

#include "plan/cw-measures.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "plan/cw-plan-field.h"
#include "plan/cw-plan-lineage.h"
#include "plan/cw-type-setting.h"
#include "table/cw-text-key.h"
#include "table/cw-value-number.h"

static gboolean
check_type (CwPlan *plan, const CwStream *stream, const CwColumnInfo *column)
{
  if (cw_value_type_is_number (column->type))
    return TRUE;
  const char *key = cw_type_setting_find_key (plan->project, stream->input->node, column->name);
  key = key != NULL ? key : "types";
  GError *error = NULL;
  cw_fail (
      &error, CW_ERROR_PROJECT, "measures",
      _ ("“%s” cannot be summed, since it is not a column of numbers. Make it one in “%s”, or take it out of “%s”."),
      column->name, cw_key_label (key), cw_key_label ("measures"));
  cw_error_add_fix (error, _ ("Read as Numbers"), "types", column->name, "real");
  cw_plan_add_problem (plan, error, stream->node, NULL);
  return FALSE;
}

static gboolean
is_listed (const GArray *measures, guint column)
{
  for (guint i = 0; i < measures->len; i++)
    if (g_array_index (measures, CwMeasure, i).column == column)
      return TRUE;
  return FALSE;
}

void
cw_plan_find_measures (CwPlan *plan, CwStream *stream)
{
  const CwStream *input = stream->input;
  GVariant *list = cw_replace_node_get_measures (CW_REPLACE_NODE (stream->node));
  g_autofree const char **names = list != NULL ? g_variant_get_strv (list, NULL) : NULL;
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      int column = cw_plan_require_column (plan, input, names[i], "measures", stream->node, NULL);
      const CwColumnInfo *info = column >= 0 ? &input->schema->columns[column] : NULL;
      if (info == NULL || !check_type (plan, stream, info))
        stream->broken = TRUE;
      else if (!is_listed (stream->measures, column))
        g_array_append_vals (stream->measures,
                             &(CwMeasure){ info->name, info->type, &input->schema->notation, column,
                                           cw_stream_trace_column (input, input->slots[column]) },
                             1);
    }
}

void
cw_stream_place_measures (CwStream *stream)
{
  gboolean ignores_units = FALSE;
  for (guint i = 0; i < stream->steps->len; i++)
    ignores_units |= ((const CwStep *) stream->steps->pdata[i])->options->ignore_units;
  for (guint i = 0; i < stream->measures->len; i++)
    {
      CwMeasure *measure = &g_array_index (stream->measures, CwMeasure, i);
      measure->may_mix = ignores_units;
      measure->output_slot = stream->slots[cw_schema_find (stream->schema, measure->name)];
    }
  if (stream->steps->len > 0)
    {
      CwStep *last = stream->steps->pdata[stream->steps->len - 1];
      last->ends_node = TRUE;
      last->rows_passed_on = stream->rows_out;
    }
}

gboolean
cw_measure_is_empty (CwText cell)
{
  return cw_text_is_null (cell, TRUE) || cw_text_equal (cell, cw_text ("NULL"));
}

guint
cw_measure_read (const CwMeasure *measure, const CwText *cells, guint n, CwValue *values,
                 CwCellNotes *notes, guint index)
{
  guint failed = n;
  gunichar currency = 0;
  for (guint row = 0; row < n; row++)
    {
      CwSpelling spelling;
      if (!cw_value_parse_spelled (cells[row], measure->type, measure->notation, &values[row],
                                   &spelling))
        {
          values[row] = 0;
          if (row < failed && !cw_measure_is_empty (cells[row]))
            failed = row;
        }
      else if (G_UNLIKELY (spelling.currency != currency) && notes != NULL)
        cw_cell_notes_add_currency (notes, index, currency = spelling.currency);
    }
  return failed;
}

GError *
cw_measure_explain (const CwMeasure *measure, CwText cell)
{
  GError *error = NULL;
  if (cw_number_parse (cw_text_trim (cell), measure->notation, &(CwValue){ 0 },
                       &(CwSpelling){ 0 }) == CW_NUMBER_TOO_LONG)
    {
      g_autofree char *shown = cw_text_excerpt (cell);
      cw_fail (
          &error, CW_ERROR_DATA, "measures",
          _ ("“%s” has too many digits to be summed exactly. Round the column to at most %d decimals, or take it out of “%s”."),
          shown, CW_FRACTION_DIGITS, cw_key_label ("measures"));
      return error;
    }

  error = cw_value_explain_with_fixes (cell, measure->type, measure->notation);
  const CwPlace *place = cw_error_get_place (error);
  for (CwFix *fix = place->fixes; fix < place->fixes + place->n_fixes; fix++)
    if (fix->column == NULL)
      fix->column = g_strdup (measure->name);
  g_autofree char *way_out = g_strdup_printf (
      _ ("A column in “%s” must hold numbers, so you can also take it out of there."),
      cw_key_label ("measures"));
  cw_error_append (error, way_out);
  return error;
}

void
cw_field_stats_check_measures (const CwFieldStats *stats, GPtrArray *problems)
{
  for (guint i = 0; stats->ends_node && i < stats->n_measures; i++)
    if (stats->measures[i].total.size == CW_AMOUNT_TOO_LARGE)
      cw_error_locate (
          cw_problems_add (problems, CW_ERROR_LIMIT, "measures",
                           _ ("The sum of “%s” has more than 20 digits. Take it out of “%s”."),
                           stats->measures[i].name, cw_key_label ("measures")),
          stats->node, NULL);
  if (!stats->ends_node || stats->currencies.clash[0] == 0)
    return;

  char signs[2][8] = { "" };
  for (guint i = 0; i < 2; i++)
    g_unichar_to_utf8 (stats->currencies.clash[i], signs[i]);
  const CwMeasureSums *measure = &stats->measures[stats->currencies.clashing_measure];
  GError *problem;
  if (measure->may_mix)
    problem = cw_problems_add (
        problems, CW_ERROR_WARNING, "ignore_units",
        _ ("Amounts in “%s” and in “%s” are summed as they stand: currencies are not converted."),
        signs[0], signs[1]);
  else
    {
      problem = cw_problems_add (
          problems, CW_ERROR_DATA, "ignore_units",
          _ ("“%s” has amounts in “%s” and in “%s”, and currencies are not converted, so its sum would be wrong. Give each currency a column of its own, or take the column out of “%s”. To sum the bare numbers, turn on “%s”."),
          measure->name, signs[0], signs[1], cw_key_label ("measures"),
          cw_key_label ("ignore_units"));
      cw_error_add_fix (problem, _ ("Ignore Units"), "ignore_units", NULL, "true");
    }
  cw_error_locate (problem, stats->node, stats->field);
}

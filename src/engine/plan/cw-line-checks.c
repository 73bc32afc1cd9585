#include "config.h"

#include "plan/cw-line-checks.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/cw-closing-lines.h"
#include "io/cw-short-rows.h"
#include "match/cw-rules.h"

/* Returns: (nullable): the first text made for @row that @cell did not have. A flag does not count,
 * nor a copy of the cell in an added column. */
static const CwText *
find_new_text (const CwStep *step, const CwStepWork *work, guint row, CwText cell)
{
  const CwText *result = &work->columns[0][row];
  if (!cw_text_equal (*result, cell) && (result->len > 0 || step->options->output != CW_OUTPUT_ADD))
    return result;
  for (guint i = 1; i <= step->n_infos; i++)
    if (work->columns[i][row].len > 0)
      return &work->columns[i][row];
  return NULL;
}

/* A total that is summed with the rows above it would count them twice. */
static gboolean
check_amounts (const CwStep *step, const CwStepWork *work, guint row, const CwClosingLine *line,
               GError **error)
{
  for (guint i = 0; line != NULL && i < step->n_measures; i++)
    if (work->parts[i][row] != 0)
      {
        cw_fail (
            error, CW_ERROR_DATA, "footer",
            _ ("“%s” looks like a total or a closing line, and would be added to the sum of “%s”."),
            line->quote, step->measures[i].name);
        cw_closing_line_advise (line, *error);
        return FALSE;
      }
  return TRUE;
}

gboolean
cw_step_check_odd_row (const CwStep *step, const CwStepWork *work, guint row, CwText cell,
                       const CwClosingLine *line, GError **error)
{
  const CwText *text = find_new_text (step, work, row, line != NULL ? cell : cw_text (NULL));
  if (text == NULL)
    return check_amounts (step, work, row, line, error);
  g_autofree char *value = cw_text_excerpt (*text);
  if (line == NULL)
    {
      cw_fail (error, CW_ERROR_DATA, "short_rows",
               _ ("the row ends before this column, and would get “%s”."), value);
      cw_short_rows_advise (*error);
      return FALSE;
    }
  cw_fail (error, CW_ERROR_DATA, "footer",
           text->len > 0 ? _ ("“%s” looks like a total or a closing line, and would get “%s”.")
                         : _ ("“%s” looks like a total or a closing line, and would lose a cell."),
           line->quote, value);
  cw_closing_line_advise (line, *error);
  return FALSE;
}

static gboolean
fills_any (const CwRuleTable *rules, guint row, guint usages)
{
  for (guint column = 0; column < rules->table->schema->n_columns; column++)
    if ((usages & CW_USAGE_BIT (rules->usages[column])) &&
        !cw_text_is_blank (cw_table_get (rules->table, row, column)))
      return TRUE;
  return FALSE;
}

static void
locate_in_table (const CwRuleTable *rules, guint row, GError **error)
{
  g_autofree char *where = cw_table_describe_place (rules->table, row, -1);
  g_prefix_error (error, "%s: ", where);
  cw_rule_table_locate (rules, (int) row, *error);
  cw_error_get_place (*error)->line = cw_table_get_line (rules->table, row);
}

static gboolean
check_hits (const CwFieldStats *stats, const CwMatcher *matcher, GError **error)
{
  const CwRuleTable *rules = matcher != NULL ? cw_matcher_get_rules (matcher) : NULL;
  if (rules == NULL || rules->table->lines == NULL)
    return TRUE;
  const guint64 *hits = stats->hits + cw_recoder_get_first_rule (stats->recoder, matcher);
  gboolean has_default = cw_recoder_get_match (stats->recoder) == CW_MATCH_RANGE ||
                         cw_recoder_get_match (stats->recoder) == CW_MATCH_CONDITIONS;
  GArray *lines = rules->table->lines->closing_lines;
  for (guint i = 0; i < lines->len; i++)
    {
      const CwClosingLine *line = &g_array_index (lines, CwClosingLine, i);
      if (hits[line->row] == 0 || (has_default && !fills_any (rules, line->row, CW_FINDING_USAGES)))
        continue;
      cw_fail (error, CW_ERROR_DATA, "footer",
               _ ("“%s” looks like a total or a closing line, and would act as a rule."),
               line->quote);
      cw_closing_line_advise (line, *error);
      locate_in_table (rules, line->row, error);
      cw_error_locate (*error, stats->node, stats->field);
      return FALSE;
    }
  return TRUE;
}

gboolean
cw_field_stats_check_closing_lines (const CwFieldStats *stats, GError **error)
{
  return check_hits (stats, cw_recoder_get_corrections (stats->recoder), error) &&
         check_hits (stats, cw_recoder_get_external (stats->recoder), error);
}

gboolean
cw_rule_table_check_short_rows (const CwRuleTable *rules, const CwStream *from, GError **error)
{
  const CwRowPlaces *places = rules->table->lines;
  int column = cw_rule_table_find_usage (rules, CW_USAGE_REPLACE);
  if (places == NULL || !cw_row_places_has_short_rows (places) || column < 0 ||
      from->source_columns[column] < 0)
    return TRUE;
  const char *name = from->origin->schema->columns[from->source_columns[column]].name;

  /* A codebook's heading needs no new value, nor a row that stands for another, nor a footnote. */
  for (guint row = 0; row < rules->table->n_rows; row++)
    {
      if (!cw_row_places_lacks (places, row, name) ||
          !fills_any (rules, row, ~CW_USAGE_BIT (CW_USAGE_FIELD)) ||
          fills_any (rules, row, CW_USAGE_BIT (CW_USAGE_SAME_AS)) ||
          cw_closing_lines_find (places->closing_lines, row) != NULL)
        continue;
      cw_fail (error, CW_ERROR_RULE, "short_rows",
               _ ("the row ends before its new value, in the column “%s”."), name);
      cw_short_rows_advise (*error);
      locate_in_table (rules, row, error);
      return FALSE;
    }
  return TRUE;
}

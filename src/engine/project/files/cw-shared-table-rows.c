/* Making the rows of a shared table, from its old rows and from rules. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/delimited/cw-csv-cell.h"
#include "io/cw-table-file.h"
#include "project/edits/cw-edited-file.h"
#include "project/files/cw-shared-table-private.h"
#include "table/cw-text-key.h"

static int
find_part (const CwAddition *addition, guint column)
{
  for (guint part = 0; part < N_PARTS + addition->tests->schema->n_columns; part++)
    if (addition->columns[part] == (int) column)
      return (int) part;
  return -1;
}

static void
put_old_cell (const CwAddition *addition, guint row, guint column)
{
  const CwTable *table = addition->table;
  gboolean exists = row != CW_NO_ROW && column < table->schema->n_columns;
  cw_column_append (addition->cells[column],
                    exists ? cw_table_get (table, row, column) : cw_text (NULL),
                    exists && cw_table_is_quoted (table, row, column));
}

void
cw_addition_put_old_row (const CwAddition *addition, guint row)
{
  for (guint i = 0; i < addition->schema->n_columns; i++)
    put_old_cell (addition, row, i);
  g_array_append_val (addition->origins, row);
}

/* A ' before a formula would become part of the rule. A space does not, where the field trims; but
 * it does in a new value that needs quotes, and it is too little for a formula that can do harm. */
static gboolean
put_cell (const CwAddition *addition, guint column, guint part, CwText cell)
{
  gboolean quoted =
      cw_text_is_padded (cell) || cw_csv_needs_quotes (cell, addition->delimiter, FALSE);
  gboolean is_remark = part == DATE || part == NOTE,
           pattern = part == CW_MANUAL_COLUMN (CW_USAGE_REGEX);
  gboolean is_formula = is_remark ? cw_text_is_live_formula (cell)
                                  : cw_text_is_formula (cell) &&
                                        !(part >= N_PARTS && cw_text_equal (cell, cw_text ("=")));
  g_autoptr (GString) text = g_string_new (!is_formula ? ""
                                           : is_remark ? "'"
                                           : pattern   ? "(?:)"
                                                       : " ");
  g_string_append_len (text, cell.data, (gssize) cell.len);
  cw_column_append (addition->cells[column], (CwText){ text->str, text->len }, quoted);
  return !is_formula || is_remark || pattern ||
         (addition->options->trim && !(quoted && part == REPLACE) &&
          !cw_text_is_live_formula (cell));
}

static CwText
get_rule_cell (const CwAddition *addition, guint rule, guint part)
{
  if (part == DATE || part == NOTE)
    return cw_text (part == DATE ? addition->date : addition->note);
  return part >= N_PARTS ? cw_table_get (addition->tests, rule, part - N_PARTS)
                         : cw_table_get (addition->rules, rule, part);
}

gboolean
cw_addition_put_rule (const CwAddition *addition, CwNewRow row, guint origin, GError **error)
{
  const CwTable *rules = addition->rules;
  guint rule = row.rule;
  if (addition->columns[SAME_AS] >= 0 && cw_table_get (rules, rule, SAME_AS).len == 0 &&
      cw_table_get (rules, rule, REPLACE).len == 0)
    return cw_fail (
        error, CW_ERROR_RULE, "rules",
        _ ("Rule %u empties its cell, but in a table of corrections it would count as not filled in."),
        rule + 1);
  for (guint i = 0; i < addition->schema->n_columns; i++)
    {
      int part = find_part (addition, i);
      CwUsage usage = part < 0 ? cw_addition_get_usage (addition, i) : CW_USAGE_NONE;
      /* A manual rule holds under any key, and for its own field. */
      if (usage == CW_USAGE_KEY || (usage == CW_USAGE_FIELD && origin == CW_NO_ROW))
        {
          CwText cell = cw_text (usage == CW_USAGE_KEY ? "*" : row.field);
          if (!cw_cell_check_harmless (cell, addition->name, error))
            return FALSE;
          cw_column_append (addition->cells[i], cell, FALSE);
        }
      else if (usage == CW_USAGE_FIELD)
        put_old_cell (addition, origin, i);
      else if (row.model != CW_NO_ROW && (part < 0 || (part >= (int) SAME_AS && part < DATE)))
        put_old_cell (addition, row.model, i);
      else if (part < 0)
        put_old_cell (addition, origin, i);
      else if (!put_cell (addition, i, part, get_rule_cell (addition, rule, part)))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("A spreadsheet would run rule %u as a formula, and it cannot be protected without changing it. Keep it as a manual rule: cut it, move the other rules, and paste it back."),
            rule + 1);
    }
  g_array_append_val (addition->origins, origin);
  return TRUE;
}

/* The rows below one that goes may repeat its field's name, which then stays as a heading. */
void
cw_addition_put_heading (const CwAddition *addition, guint row)
{
  for (guint column = 0; column < addition->table->schema->n_columns; column++)
    if (cw_addition_get_usage (addition, column) == CW_USAGE_FIELD &&
        !cw_text_is_null (cw_table_get (addition->table, row, column), TRUE))
      {
        for (guint i = 0; i < addition->schema->n_columns; i++)
          put_old_cell (addition, i == column ? row : CW_NO_ROW, i);
        g_array_append_val (addition->origins, row);
        return;
      }
}

/* As manual rules they came before the table's rows, and so they still do. */
gboolean
cw_addition_put_conditions (const CwAddition *addition, GError **error)
{
  const CwTable *rules = addition->rules;
  for (guint row = 0; row < rules->n_rows; row++)
    {
      gboolean has_tests = cw_table_get (rules, row, WHEN).len > 0, is_blank = TRUE;
      for (guint part = 0; part < DATE; part++)
        is_blank &= cw_table_get (rules, row, part).len == 0;
      if (is_blank)
        continue;
      if (!has_tests && (addition->tests->schema->n_columns == 0 || addition->table->n_rows > 0))
        return cw_fail (
            error, CW_ERROR_RULE, "rules",
            _ ("Rule %u has no tests, so no later row of %s could win. Give it a test, or remove it."),
            row + 1, addition->name);
      if (!cw_addition_put_rule (addition, (CwNewRow){ row, .model = CW_NO_ROW }, CW_NO_ROW, error))
        return FALSE;
    }
  for (guint row = 0; row < addition->table->n_rows; row++)
    cw_addition_put_old_row (addition, row);
  return TRUE;
}

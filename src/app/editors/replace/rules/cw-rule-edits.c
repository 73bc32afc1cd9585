#include "config.h"

#include "editors/replace/rules/cw-rule-edits.h"

#include <glib/gi18n-lib.h>

#include "editors/cw-labels.h"
#include "project/cw-rule-file.h"

static CwColumnSet
filled_columns (const CwTable *rules)
{
  CwColumnSet filled = 0;
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    {
      const CwColumn *column = rules->columns[CW_MANUAL_COLUMN (usage)];
      if ((column->ends[column->n_rows] & ~CW_COLUMN_QUOTED) > 0)
        filled |= CW_COLUMN_BIT (usage);
    }
  return filled;
}

CwColumnSet
cw_manual_rules_get_columns (const CwTable *rules, const CwFieldOptions *options, CwValueType type,
                             CwColumnSet requested)
{
  CwColumnSet filled = filled_columns (rules), columns = 0;
  CwColumnSet patterns =
      CW_COLUMN_BIT (options->match == CW_MATCH_RANGE ? CW_USAGE_WILDCARD : CW_USAGE_REGEX);

  if (options->match == CW_MATCH_RANGE)
    {
      columns |= CW_COLUMN_BIT (CW_USAGE_LOW) | CW_COLUMN_BIT (CW_USAGE_HIGH);
      requested |= patterns;
    }
  else
    columns |= CW_COLUMN_BIT (CW_USAGE_VALUE);

  if (options->match == CW_MATCH_WORDS)
    requested = 0;
  else
    columns |= patterns & (filled | (type == CW_VALUE_TEXT ? requested : 0));
  if ((filled | requested) & CW_DATE_COLUMNS)
    columns |= CW_DATE_COLUMNS;
  if (options->match != CW_MATCH_WORDS || options->replace_with == NULL)
    columns |= CW_COLUMN_BIT (CW_USAGE_REPLACE);
  return columns;
}

CwMatch
cw_manual_rules_suggest_match (const CwTable *rules, CwMatch match)
{
  CwColumnSet filled = filled_columns (rules);
  gboolean values =
      (filled & (CW_COLUMN_BIT (CW_USAGE_VALUE) | CW_COLUMN_BIT (CW_USAGE_REGEX))) != 0;
  gboolean ranges = (filled & (CW_COLUMN_BIT (CW_USAGE_LOW) | CW_COLUMN_BIT (CW_USAGE_HIGH) |
                               CW_COLUMN_BIT (CW_USAGE_WILDCARD))) != 0;
  if (ranges && !values)
    return CW_MATCH_RANGE;
  return values && !ranges && match == CW_MATCH_RANGE ? CW_MATCH_VALUE : match;
}

guint
cw_column_set_list (CwColumnSet columns, CwUsage *usages)
{
  guint n = 0;
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    if (columns & CW_COLUMN_BIT (usage))
      usages[n++] = usage;
  return n;
}

const char *
cw_manual_rules_column_title (CwUsage usage, CwMatch match)
{
  return usage == CW_USAGE_VALUE && match == CW_MATCH_WORDS ? _ ("Term") : cw_usage_label (usage);
}

CwText
cw_manual_rules_get_cell (const CwTable *rules, guint row, CwUsage usage)
{
  return row < rules->n_rows ? cw_table_get (rules, row, CW_MANUAL_COLUMN (usage)) : cw_text ("");
}

gboolean
cw_manual_rules_lack_text (const CwTable *rules, guint row, CwColumnSet columns)
{
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    if ((columns & CW_COLUMN_BIT (usage)) && cw_manual_rules_get_cell (rules, row, usage).len > 0)
      return FALSE;
  return TRUE;
}

const char *
cw_manual_rules_explain_empty (const CwTable *rules, guint row, CwUsage usage, CwMatch match,
                               CwColumnSet columns)
{
  gboolean first = usage == CW_USAGE_VALUE || usage == CW_USAGE_LOW;
  if (row == rules->n_rows)
    return first ? _ ("Add a rule…") : NULL;
  if (cw_manual_rules_lack_text (rules, row, columns))
    return NULL;
  if (usage == CW_USAGE_REPLACE)
    return match == CW_MATCH_WORDS ? C_ ("no new value", "Remove") : C_ ("no new value", "Empty");

  CwColumnSet sought = columns & ~(CW_DATE_COLUMNS | CW_COLUMN_BIT (CW_USAGE_REPLACE));
  if (!first || match == CW_MATCH_WORDS || !cw_manual_rules_lack_text (rules, row, sought))
    return NULL;
  return match == CW_MATCH_RANGE ? _ ("All the rest") : _ ("Empty cells");
}

static CwTable *
with_blanks (const CwTable *rules, guint row, guint n)
{
  g_autofree const char **cells = g_new0 (const char *, n *CW_MANUAL_N_COLUMNS);
  g_autoptr (CwTable) blanks = cw_table_new_from_strings (cw_manual_schema (), cells, n);
  return cw_table_splice (rules, row, 0, blanks);
}

CwTable *
cw_manual_rules_with_blank (const CwTable *rules, guint row)
{
  return with_blanks (rules, row, 1);
}

CwTable *
cw_manual_rules_with_cell (const CwTable *rules, guint row, CwUsage usage, const char *text)
{
  g_autoptr (CwTable) longer =
      row == rules->n_rows ? cw_manual_rules_with_blank (rules, row) : NULL;
  return cw_table_with_cell (longer != NULL ? longer : rules, row, CW_MANUAL_COLUMN (usage),
                             cw_text (text));
}

CwTable *
cw_manual_rules_fill_down (const CwTable *rules, guint row, CwUsage usage, const CwTable *cells)
{
  guint end = row + cells->n_rows, target = CW_MANUAL_COLUMN (usage);
  g_autoptr (CwTable) base =
      with_blanks (rules, rules->n_rows, MAX (end, rules->n_rows) - rules->n_rows);
  CwColumn *columns[CW_MANUAL_N_COLUMNS];
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = i == target ? cw_column_new () : cw_column_ref (base->columns[i]);
  for (guint i = 0; i < base->n_rows; i++)
    cw_column_append (columns[target],
                      i >= row && i < end ? cw_table_get (cells, i - row, target)
                                          : cw_table_get (base, i, target),
                      FALSE);
  return cw_table_new (cw_manual_schema (), columns, NULL);
}

CwTable *
cw_manual_rules_without (const CwTable *rules, const GArray *rows)
{
  g_autofree guint *kept = g_new (guint, rules->n_rows);
  guint n = 0, next = 0;
  for (guint row = 0; row < rules->n_rows; row++)
    if (next < rows->len && g_array_index (rows, guint, next) == row)
      next++;
    else
      kept[n++] = row;
  return cw_table_select_rows (rules, kept, n);
}

CwTable *
cw_manual_rules_move (const CwTable *rules, GArray *rows, int step)
{
  g_autofree guint *order = g_new (guint, rules->n_rows);
  for (guint row = 0; row < rules->n_rows; row++)
    order[row] = row;
  for (guint i = 0; i < rows->len; i++)
    {
      guint *row = &g_array_index (rows, guint, step < 0 ? i : rows->len - 1 - i);
      guint moved = order[*row];
      order[*row] = order[*row + step];
      *row += step;
      order[*row] = moved;
    }
  return cw_table_select_rows (rules, order, rules->n_rows);
}

CwTable *
cw_manual_rules_parse_pasted (const char *text, CwColumnSet columns, CwUsage cursor,
                              guint *n_pasted, GError **error)
{
  CwUsage all[CW_MANUAL_N_COLUMNS];
  guint n_all = cw_column_set_list (columns | CW_COLUMN_BIT (CW_USAGE_REPLACE), all);
  const CwUsage *narrow[] = {
    (CwUsage[]){ cursor },
    (CwUsage[]){ cursor == CW_USAGE_REGEX || cursor == CW_USAGE_WILDCARD ? cursor : all[0],
                 CW_USAGE_REPLACE },
    (CwUsage[]){ CW_USAGE_LOW, CW_USAGE_HIGH, CW_USAGE_REPLACE },
  };

  for (*n_pasted = 1; *n_pasted <= (all[0] == CW_USAGE_LOW ? 3U : 2U); ++*n_pasted)
    {
      CwTable *rules = cw_manual_rules_from_text (text, narrow[*n_pasted - 1], *n_pasted, NULL);
      if (rules != NULL)
        return rules;
    }
  *n_pasted = n_all;
  return cw_manual_rules_from_text (text, all, n_all, error);
}

#include "config.h"

#include "project/rules/cw-rule-edits.h"

#include <glib/gi18n-lib.h>

#include "match/cw-match-kind.h"
#include "project/cw-enums.h"
#include "project/files/cw-rule-file.h"

CwColumnSet
cw_manual_rules_get_filled (const CwTable *rules)
{
  CwColumnSet filled = 0;
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    if (cw_column_has_text (rules->columns[CW_MANUAL_COLUMN (usage)]))
      filled |= CW_COLUMN_BIT (usage);
  return filled;
}

static CwColumnSet
columns_of_match (CwMatch match)
{
  CwColumnSet columns = 0;
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    if (cw_match_has_usage (match, CW_VALUE_TEXT, usage))
      columns |= CW_COLUMN_BIT (usage);
  return columns;
}

CwColumnSet
cw_manual_rules_get_columns (const CwTable *rules, const CwFieldOptions *options, CwValueType type,
                             CwColumnSet requested)
{
  CwColumnSet filled = cw_manual_rules_get_filled (rules),
              taken = columns_of_match (options->match);
  CwColumnSet patterns = CW_COLUMN_BIT (CW_USAGE_REGEX) | CW_COLUMN_BIT (CW_USAGE_WILDCARD);
  CwColumnSet columns = taken & CW_SOUGHT_COLUMNS & ~patterns;

  /* Single values are rare among ranges. */
  if (taken & CW_COLUMN_BIT (CW_USAGE_LOW))
    columns &= filled | ~CW_COLUMN_BIT (CW_USAGE_VALUE);
  requested |= CW_COLUMN_BIT (CW_USAGE_WILDCARD);
  columns |= taken & patterns & (filled | (type == CW_VALUE_TEXT ? requested : 0));
  if ((filled | (requested & taken)) & CW_DATE_COLUMNS)
    columns |= CW_DATE_COLUMNS;
  /* Where it is filled it is shown, so that it can be cleared. */
  columns |= CW_COLUMN_BIT (CW_USAGE_SAME_AS) &
             (filled | (options->method == CW_METHOD_TABLE ? taken : 0));
  if (options->several == CW_SEVERAL_LARGEST || options->several == CW_SEVERAL_SPLIT)
    filled |= CW_COLUMN_BIT (CW_USAGE_SHARE);
  columns |= filled & CW_COLUMN_BIT (CW_USAGE_SHARE);
  if (options->replace_with == NULL || !cw_match_has_setting (options, type, "replace_with"))
    columns |= CW_COLUMN_BIT (CW_USAGE_REPLACE);
  return columns;
}

CwMatch
cw_manual_rules_suggest_match (const CwTable *rules, CwMatch match)
{
  CwColumnSet sought = cw_manual_rules_get_filled (rules) & CW_SOUGHT_COLUMNS;
  if (sought == 0 || (sought & columns_of_match (match)))
    return match;
  if (sought & CW_COLUMN_BIT (CW_USAGE_WHEN))
    return CW_MATCH_CONDITIONS;
  return sought & columns_of_match (CW_MATCH_VALUE) ? CW_MATCH_VALUE : CW_MATCH_RANGE;
}

guint
cw_column_set_list (CwColumnSet columns, CwUsage *usages)
{
  guint n = 0;
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    if (columns & CW_COLUMN_BIT (usage) && usage != CW_USAGE_SHARE)
      usages[n++] = usage;
  if (columns & CW_COLUMN_BIT (CW_USAGE_SHARE))
    usages[n++] = CW_USAGE_SHARE;
  return n;
}

const char *
cw_manual_rules_column_title (CwUsage usage, CwMatch match)
{
  if (usage == CW_USAGE_VALUE && match == CW_MATCH_WORDS)
    return _ ("Term");
  return usage == CW_USAGE_VALUE && match == CW_MATCH_CONTAINS ? _ ("Keyword")
                                                               : cw_usage_label (usage);
}

CwText
cw_manual_rules_get_cell (const CwTable *rules, guint row, CwUsage usage)
{
  return row < rules->n_rows ? cw_table_get (rules, row, CW_MANUAL_COLUMN (usage)) : cw_text ("");
}

static gboolean
lacks_text (const CwTable *rules, guint row, CwColumnSet columns)
{
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_REPLACE; usage++)
    if ((columns & CW_COLUMN_BIT (usage)) && cw_manual_rules_get_cell (rules, row, usage).len > 0)
      return FALSE;
  return TRUE;
}

CwText
cw_manual_rules_find_unused (const CwTable *rules, guint row, CwColumnSet columns)
{
  CwText text = cw_text ("");
  if (lacks_text (rules, row, columns & CW_SOUGHT_COLUMNS))
    for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_WHEN && text.len == 0; usage++)
      text = cw_manual_rules_get_cell (rules, row, usage);
  return text;
}

const char *
cw_manual_rules_explain_empty (const CwTable *rules, guint row, CwUsage usage, CwMatch match,
                               CwColumnSet columns)
{
  gboolean first = usage == CW_USAGE_VALUE || usage == CW_USAGE_LOW || usage == CW_USAGE_WHEN;
  if (row == rules->n_rows)
    return first ? _ ("Add a rule…") : NULL;
  if (lacks_text (rules, row, columns))
    return NULL;
  if (usage == CW_USAGE_REPLACE && cw_manual_rules_get_cell (rules, row, CW_USAGE_SAME_AS).len > 0)
    return _ ("From the table");
  if (usage == CW_USAGE_REPLACE)
    return cw_match_replaces_parts (match) ? C_ ("no new value", "Remove")
                                           : C_ ("no new value", "Empty");

  if (!first || !lacks_text (rules, row, CW_SOUGHT_COLUMNS))
    return NULL;
  if (usage != CW_USAGE_VALUE)
    return _ ("All the rest");
  return match == CW_MATCH_VALUE ? _ ("Empty cells") : NULL;
}

static CwTable *
with_blanks (const CwTable *rules, guint row, guint n)
{
  g_autofree const char **cells = g_new0 (const char *, (gsize) n * rules->schema->n_columns);
  g_autoptr (CwTable) blanks = cw_table_new_from_strings (rules->schema, cells, n);
  return cw_table_splice (rules, row, 0, blanks);
}

/* The column that must be empty while @usage has text, or none. */
static CwUsage
get_opposite (CwUsage usage)
{
  if (usage == CW_USAGE_SAME_AS)
    return CW_USAGE_REPLACE;
  return usage == CW_USAGE_REPLACE ? CW_USAGE_SAME_AS : CW_USAGE_NONE;
}

CwTable *
cw_manual_rules_with_cell (const CwTable *rules, guint row, CwUsage usage, const char *text)
{
  g_autoptr (CwTable) base = NULL;
  CwUsage opposite = *text != '\0' ? get_opposite (usage) : CW_USAGE_NONE;
  if (row == rules->n_rows)
    base = with_blanks (rules, row, 1);
  else if (opposite != CW_USAGE_NONE && cw_manual_rules_get_cell (rules, row, opposite).len > 0)
    base = cw_table_with_cell (rules, row, CW_MANUAL_COLUMN (opposite), cw_text (""));
  return cw_table_with_cell (base != NULL ? base : rules, row, CW_MANUAL_COLUMN (usage),
                             cw_text (text));
}

CwTable *
cw_manual_rules_fill (const CwTable *rules, const GArray *rows, CwUsage usage, CwText text)
{
  g_autofree CwColumn **columns = g_new (CwColumn *, rules->schema->n_columns);
  for (guint i = 0; i < rules->schema->n_columns; i++)
    {
      CwUsage each = CW_USAGE_VALUE + i;
      gboolean changes = each == usage || (text.len > 0 && each == get_opposite (usage));
      CwText filling = each == usage ? text : cw_text ("");
      columns[i] = changes ? cw_column_new () : cw_column_ref (rules->columns[i]);
      for (guint row = 0, next = 0; changes && row < rules->n_rows; row++)
        {
          gboolean chosen = next < rows->len && g_array_index (rows, guint, next) == row;
          cw_column_append (columns[i], chosen ? filling : cw_table_get (rules, row, i), FALSE);
          next += chosen;
        }
    }
  return cw_table_new (rules->schema, columns, NULL);
}

CwTable *
cw_manual_rules_with_kind (const CwTable *rules, guint row, gboolean pattern)
{
  CwUsage from = pattern ? CW_USAGE_VALUE : CW_USAGE_REGEX;
  g_autofree char *text = cw_text_dup (cw_manual_rules_get_cell (rules, row, from));
  if (*text == '\0')
    return cw_table_ref ((CwTable *) rules);
  g_autoptr (CwTable) cleared = cw_manual_rules_with_cell (rules, row, from, "");
  return cw_manual_rules_with_cell (cleared, row, pattern ? CW_USAGE_REGEX : CW_USAGE_VALUE, text);
}

/* Writes the column @usage of @cells into @rules from @row down, adding rows as needed. */
static CwTable *
with_cells (const CwTable *rules, guint row, CwUsage usage, const CwTable *cells)
{
  guint end = row + cells->n_rows, target = CW_MANUAL_COLUMN (usage);
  g_autoptr (CwTable) base =
      with_blanks (rules, rules->n_rows, MAX (end, rules->n_rows) - rules->n_rows);
  g_autofree CwColumn **columns = g_new (CwColumn *, rules->schema->n_columns);
  for (guint i = 0; i < rules->schema->n_columns; i++)
    columns[i] = i == target ? cw_column_new () : cw_column_ref (base->columns[i]);
  for (guint i = 0; i < base->n_rows; i++)
    cw_column_append (columns[target],
                      i >= row && i < end ? cw_table_get (cells, i - row, target)
                                          : cw_table_get (base, i, target),
                      FALSE);
  return cw_table_new (rules->schema, columns, NULL);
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

/* @n_pasted is how many columns there were. */
static CwTable *
parse_pasted (const char *text, CwColumnSet columns, CwUsage cursor, guint *n_pasted,
              GError **error)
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

CwTable *
cw_manual_rules_paste (const CwTable *rules, const char *text, CwColumnSet columns, CwUsage usage,
                       guint *row, guint *n_rows, GError **error)
{
  guint n_columns;
  g_autoptr (CwTable) pasted = parse_pasted (text, columns, usage, &n_columns, error);
  if (pasted == NULL)
    return NULL;
  *n_rows = pasted->n_rows;
  return cw_manual_rules_place (rules, pasted, n_columns == 1 ? usage : CW_USAGE_NONE, row);
}

CwTable *
cw_manual_rules_place (const CwTable *rules, const CwTable *pasted, CwUsage usage, guint *row)
{
  if (usage != CW_USAGE_NONE)
    return with_cells (rules, *row, usage, pasted);
  gboolean on_blank = lacks_text (rules, *row, G_MAXUINT);
  *row += !on_blank;
  return cw_table_splice (rules, *row, on_blank && *row < rules->n_rows, pasted);
}

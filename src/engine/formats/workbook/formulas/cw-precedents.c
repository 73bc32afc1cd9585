#include "formats/workbook/formulas/cw-precedents.h"

#include "formats/workbook/formulas/cw-formula.h"

typedef struct
{
  CwFormulaPlace place;
  const CwFormulaScope *scope;
  GArray *precedents;
  guint depth;

  /* SUMIF and AVERAGEIF give their third argument the size of their first. */
  guint sum_depth; /* inside the brackets of one, or 0 */
  guint sum_argument;
  guint32 sum_height, sum_width;
} Finder;

CwPrecedent
cw_precedent_everything (const CwWorkbook *book)
{
  return (CwPrecedent){ { 1, 0, CW_SHEET_ROWS, CW_SHEET_COLUMNS - 1 }, 0, book->sheets->len - 1 };
}

static void
add (Finder *finder, CwPrecedent precedent)
{
  CwCellRange *range = &precedent.range;
  if (finder->sum_depth > 0 && finder->sum_argument == 0)
    {
      finder->sum_height = MAX (finder->sum_height, range->bottom - range->top);
      finder->sum_width = MAX (finder->sum_width, range->right - range->left);
    }
  else if (finder->sum_depth > 0 && finder->sum_argument == 2)
    {
      range->bottom = MIN (MAX (range->bottom, range->top + finder->sum_height), CW_SHEET_ROWS);
      range->right = MAX (range->right, range->left + finder->sum_width);
    }
  g_array_append_val (finder->precedents, precedent);
}

int
cw_formula_find_sheet (const CwWorkbook *book, CwText spelt)
{
  g_autoptr (GString) name = g_string_new_len (spelt.data, (gssize) spelt.len);
  g_string_replace (name, "''", "'", 0);
  return cw_workbook_find_sheet (book, name->str);
}

static void
add_reference (Finder *finder, const CwFormulaToken *token)
{
  const CwWorkbook *book = finder->scope->book;
  CwPrecedent all = cw_precedent_everything (book), precedent = all;
  precedent.range = cw_formula_reference_get_range (token, finder->place.down, finder->place.right);

  /* A name's relative references move with the cell that uses it. */
  if (finder->place.sheet < 0 && !(token->from.fixed_row && token->to.fixed_row))
    {
      precedent.range.top = all.range.top;
      precedent.range.bottom = all.range.bottom;
    }
  if (finder->place.sheet < 0 && !(token->from.fixed_column && token->to.fixed_column))
    {
      precedent.range.left = all.range.left;
      precedent.range.right = all.range.right;
    }

  int first = finder->place.sheet, last = first;
  if (token->sheets.len > 0)
    {
      const char *start = token->sheets.data, *end = start + token->sheets.len;
      const char *colon = memchr (start, ':', end - start);
      first =
          cw_formula_find_sheet (book, (CwText){ start, (colon != NULL ? colon : end) - start });
      last = colon != NULL ? cw_formula_find_sheet (book, (CwText){ colon + 1, end - colon - 1 })
                           : first;
    }
  if (first >= 0 && last >= 0)
    {
      precedent.first_sheet = MIN (first, last);
      precedent.last_sheet = MAX (first, last);
    }
  add (finder, (first >= 0 && last >= 0) || token->sheets.len == 0 ? precedent : all);
}

static gboolean
is_same_name (const char *a, const char *b)
{
  g_autofree char *folded_a = g_utf8_casefold (a, -1), *folded_b = g_utf8_casefold (b, -1);
  return g_str_equal (folded_a, folded_b);
}

/* Widens @range to the column of @table called @name, or to all if there is none. */
static void
take_in_column (const CwXlsxTable *table, const char *name, CwCellRange *range)
{
  guint i = 0;
  gboolean found = g_ptr_array_find_with_equal_func (table->columns, name, g_str_equal, &i);
  range->left = MIN (range->left, table->range.left + (found ? i : 0));
  range->right = MAX (range->right, found ? table->range.left + i : table->range.right);
}

/* From the first to the last column in "[amount]" or "[[#This Row],[from]:[to]]". */
static CwCellRange
find_columns (const CwXlsxTable *table, CwText brackets)
{
  CwCellRange range = { table->range.top, G_MAXUINT32, table->range.bottom, 0 };
  g_autoptr (GString) name = g_string_new (NULL);
  gboolean in_name = FALSE;
  for (const char *at = brackets.data, *end = at + brackets.len; at < end; at++)
    if (*at == '[' || *at == ']')
      {
        if (*at == ']' && in_name && name->len > 0)
          take_in_column (table, name->str, &range);
        in_name = *at == '[' && at[1] != '#';
        g_string_truncate (name, 0);
      }
    else
      {
        at += *at == '\'' && at + 1 < end;
        g_string_append_c (name, *at);
      }
  return range.left <= range.right ? range : table->range;
}

static void
add_name (Finder *finder, const CwFormulaToken *token)
{
  const CwFormulaScope *scope = finder->scope;
  g_autofree char *name = cw_text_dup (token->text), *folded = g_utf8_casefold (name, -1);
  CwPrecedent precedent = cw_precedent_everything (scope->book);
  precedent.name = GPOINTER_TO_UINT (g_hash_table_lookup (scope->names, folded));
  if (precedent.name > 0)
    add (finder, precedent);

  /* Brackets alone mean the table that the formula is in. */
  for (guint i = 0; token->kind != CW_FORMULA_FUNCTION && i < scope->tables->len; i++)
    {
      CwXlsxTable *table = &g_array_index (scope->tables, CwXlsxTable, i);
      if (*name != '\0' && !is_same_name (table->name, name))
        continue;
      add (finder,
           (CwPrecedent){ find_columns (table, token->columns), table->sheet, table->sheet });
      table->in_formulas |= token->kind == CW_FORMULA_TABLE;
    }
}

static gboolean
is_function (const CwFormulaToken *token, const char *name)
{
  return token->kind == CW_FORMULA_FUNCTION && token->text.len == strlen (name) &&
         g_ascii_strncasecmp (token->text.data, name, token->text.len) == 0;
}

static void
follow_operator (Finder *finder, char sign)
{
  if (sign == '(' || sign == '{')
    finder->depth++;
  else if (sign == ',')
    finder->sum_argument += finder->depth == finder->sum_depth;
  else if (finder->depth > 0 && --finder->depth < finder->sum_depth)
    finder->sum_depth = 0;
}

/* Whether which cells are read depends on what the formula works out. */
static gboolean
is_unbounded (const CwFormulaToken *token)
{
  return (token->kind == CW_FORMULA_OPERATOR && *token->text.data == ':') ||
         is_function (token, "INDIRECT") || is_function (token, "OFFSET") ||
         is_function (token, "EVALUATE");
}

void
cw_formula_find_precedents (const char *formula, CwFormulaPlace place, const CwFormulaScope *scope,
                            GArray *precedents)
{
  Finder finder = { place, scope, precedents };
  CwFormulaToken token;
  while (cw_formula_next (&formula, &token))
    {
      if (is_unbounded (&token))
        add (&finder, cw_precedent_everything (scope->book));
      else if (token.kind == CW_FORMULA_OPERATOR)
        follow_operator (&finder, *token.text.data);
      else if (finder.sum_depth == 0 &&
               (is_function (&token, "SUMIF") || is_function (&token, "AVERAGEIF")))
        finder = (Finder){ place, scope, precedents, finder.depth, finder.depth + 1 };
      else if (token.external)
        continue;
      else if (token.kind == CW_FORMULA_REFERENCE)
        add_reference (&finder, &token);
      else
        add_name (&finder, &token);
    }
}

#include "formats/workbook/formulas/cw-formula.h"

static gboolean
is_word_byte (char c)
{
  return g_ascii_isalnum (c) || (guchar) c >= 0x80 || (c != '\0' && strchr ("_.\\$?", c) != NULL);
}

static const char *
skip_word (const char *at)
{
  while (is_word_byte (*at))
    at++;
  return at;
}

static const char *
skip_quoted (const char *at)
{
  char quote = *at++;
  while (*at != '\0' && (*at != quote || at[1] == quote))
    at += *at == quote ? 2 : 1;
  return at + (*at != '\0');
}

/* Between a table's brackets, ' makes the next character plain. */
static const char *
skip_brackets (const char *at)
{
  for (guint depth = 0; *at != '\0'; at++)
    if (*at == '\'' && at[1] != '\0')
      at++;
    else if (*at == '[')
      depth++;
    else if (*at == ']' && --depth == 0)
      return at + 1;
  return at;
}

static const char *
read_corner (const char *at, CwCorner *corner)
{
  *corner = (CwCorner){ 0 };
  const char *end = cw_column_letters_parse (at + (*at == '$'), &corner->column);
  corner->has_column = end != NULL;
  corner->fixed_column = end != NULL && *at == '$';
  at = end != NULL ? end : at;
  end = cw_row_number_parse (at + (*at == '$'), &corner->row);
  corner->has_row = end != NULL;
  corner->fixed_row = end != NULL && *at == '$';
  at = end != NULL ? end : at;
  gboolean ends = !is_word_byte (*at) && *at != '(' && *at != '[' && *at != '!';
  return ends && (corner->has_row || corner->has_column) ? at : NULL;
}

static const char *
read_reference (const char *at, CwFormulaToken *token)
{
  at = read_corner (at, &token->from);
  if (at == NULL)
    return NULL;
  const char *end = *at == ':' ? read_corner (at + 1, &token->to) : NULL;
  token->is_range = end != NULL && token->to.has_row == token->from.has_row &&
                    token->to.has_column == token->from.has_column;
  if (token->is_range)
    return end;
  token->to = token->from;
  return token->from.has_row && token->from.has_column ? at : NULL;
}

/* Passes over "Codes!", "'May 1':'May 9'!" or "[1]Codes!", if one is there. */
static const char *
read_sheets (const char *at, CwFormulaToken *token)
{
  gboolean quoted = *at == '\'';
  const char *end = quoted ? skip_quoted (at) : skip_word (*at == '[' ? skip_brackets (at) : at);
  if (*end == ':' && end > at)
    end = end[1] == '\'' ? skip_quoted (end + 1) : skip_word (end + 1);
  if (*end != '!' || end - at < 1 + 2 * quoted)
    return at;
  token->sheets = (CwText){ at + quoted, end - at - (gssize) 2 * quoted };

  /* [0] is the workbook itself. */
  token->external = memchr (at, '[', end - at) != NULL && strncmp (at + quoted, "[0]", 3) != 0;
  return end + 1;
}

/* Returns the end of the token, or NULL for what refers to nothing. */
static const char *
read_operand (const char *at, CwFormulaToken *token)
{
  const char *end = read_reference (at, token);
  token->kind = CW_FORMULA_REFERENCE;
  if (end == NULL)
    {
      end = skip_word (at);
      token->kind = *end == '(' ? CW_FORMULA_FUNCTION : CW_FORMULA_NAME;
    }
  token->text = (CwText){ at, end - at };
  if (*end != '[')
    return end > at && (token->kind == CW_FORMULA_REFERENCE || !g_ascii_isdigit (*at)) ? end : NULL;
  token->kind = CW_FORMULA_TABLE;
  token->columns = (CwText){ end, skip_brackets (end) - end };
  return end + token->columns.len;
}

gboolean
cw_formula_next (const char **position, CwFormulaToken *token)
{
  for (const char *at = *position; *at != '\0';)
    {
      *token = (CwFormulaToken){ CW_FORMULA_OPERATOR, { at, 1 }, cw_text (NULL), cw_text (NULL) };
      const char *start = read_sheets (at, token);
      *position = strchr ("(){},:", *at) != NULL ? at + 1 : read_operand (start, token);
      if (*position != NULL)
        return TRUE;
      at = *at == '"' ? skip_quoted (at) : MAX (skip_word (start), at + 1);
    }
  *position = "";
  return FALSE;
}

/* Past an edge of the sheet a reference comes in at the other. */
static CwCorner
move_corner (CwCorner corner, int down, int right)
{
  if (!corner.fixed_row)
    corner.row = (corner.row - 1 + down) % CW_SHEET_ROWS + 1;
  if (!corner.fixed_column)
    corner.column = (corner.column + right) % CW_SHEET_COLUMNS;
  return corner;
}

CwCellRange
cw_formula_reference_get_range (const CwFormulaToken *reference, int down, int right)
{
  CwCorner a = move_corner (reference->from, down, right);
  CwCorner b = move_corner (reference->to, down, right);
  return (CwCellRange){
    a.has_row ? MIN (a.row, b.row) : 1,
    a.has_column ? MIN (a.column, b.column) : 0,
    a.has_row ? MAX (a.row, b.row) : CW_SHEET_ROWS,
    a.has_column ? MAX (a.column, b.column) : CW_SHEET_COLUMNS - 1,
  };
}

static void
append_corner (GString *out, CwCorner corner)
{
  g_string_append (out, corner.fixed_column ? "$" : "");
  if (corner.has_column)
    cw_append_column_letters (out, corner.column);
  g_string_append (out, corner.fixed_row ? "$" : "");
  if (corner.has_row)
    cw_append_decimal (out, corner.row);
}

char *
cw_formula_move (const char *formula, int down, int right)
{
  GString *out = g_string_new (NULL);
  const char *copied = formula;
  CwFormulaToken token;
  for (const char *at = formula; cw_formula_next (&at, &token);)
    {
      if (token.kind != CW_FORMULA_REFERENCE)
        continue;
      g_string_append_len (out, copied, token.text.data - copied);
      copied = at;
      append_corner (out, move_corner (token.from, down, right));
      if (token.is_range)
        append_corner (g_string_append_c (out, ':'), move_corner (token.to, down, right));
    }
  return g_string_free (g_string_append (out, copied), FALSE);
}

CwSharedFormula *
cw_shared_formula_new (guint32 row, guint32 column, CwText text)
{
  CwSharedFormula *shared = g_malloc0 (sizeof *shared + text.len + 1);
  *shared = (CwSharedFormula){ row, column };
  memcpy (shared->text, text.data, text.len);
  return shared;
}

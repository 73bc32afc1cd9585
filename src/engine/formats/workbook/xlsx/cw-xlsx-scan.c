/* The fast path beside cw-xlsx-rows.c. The text ends with a NUL, which no step here passes over,
 * and each step gives NULL for whatever it does not know; expat then has the whole row. */

#include "formats/workbook/xlsx/cw-xlsx-rows.h"

typedef struct
{
  const char *text;
  guint64 offset; /* of the text */
  guint32 row;
  CwArena *arena;
} Scanner;

static inline guint64
locate (const Scanner *scanner, const char *at)
{
  return scanner->offset + (at - scanner->text);
}

static inline const char *
close_quote (const char *at)
{
  return at != NULL && *at == '"' ? at + 1 : NULL;
}

static inline const char *
scan_number (const char *at, guint32 *number)
{
  const char *first = at;
  for (*number = 0; (guchar) (*at - '0') < 10 && at - first < 9; at++)
    *number = *number * 10 + (*at - '0');
  return at > first ? close_quote (at) : NULL;
}

/* One that says nothing of the cells' values, such as a row's height. */
static const char *
skip_attribute (const char *at)
{
  if (at[0] != ' ' || !g_ascii_isalpha (at[1]))
    return NULL;
  for (at++; g_ascii_isalnum (*at) || *at == ':';)
    at++;
  if (at[-1] == 'r' && (at[-2] == ' ' || at[-2] == ':'))
    return NULL;
  if (!CW_SCAN (at, "=\""))
    return NULL;
  while (g_ascii_isalnum (*at) || *at == ':' || *at == '.')
    at++;
  return close_quote (at);
}

static const char *
scan_formula_range (const char *at, CwCellRange *range)
{
  char text[sizeof "XFD1048576:XFD1048576"] = "";
  gsize len = strcspn (at, "\"");
  if (len >= sizeof text)
    return NULL;
  memcpy (text, at, len);
  return cw_cell_range_parse (text, range) ? close_quote (at + len) : NULL;
}

/* After "<f". */
static const char *
scan_formula (const Scanner *scanner, const char *at, CwXlsxCell *cell)
{
  cell->formula_span.start = locate (scanner, at - 2);
  cell->formula_kind = CW_SCAN (at, " t=\"shared\"") ? CW_FORMULA_SHARED : CW_FORMULA_PLAIN;
  cell->formula_range = (CwCellRange){ 0 };
  cell->formula_group = 0;
  cell->formula = cw_text (NULL);
  if (CW_SCAN (at, " ref=\""))
    at = scan_formula_range (at, &cell->formula_range);
  if (at != NULL && CW_SCAN (at, " si=\""))
    at = scan_number (at, &cell->formula_group);
  if (at == NULL)
    return NULL;
  if (CW_SCAN (at, ">") || CW_SCAN (at, " aca=\"false\">"))
    {
      at = cw_xlsx_text_scan (at, FALSE, scanner->arena, &cell->formula);
      if (at == NULL || !CW_SCAN (at, "</f>"))
        return NULL;
    }
  else if (!CW_SCAN (at, "/>"))
    return NULL;
  cell->formula_span.end = locate (scanner, at);
  return at;
}

static inline const char *
scan_content (const Scanner *scanner, const char *at, CwXlsxCell *cell)
{
  if (CW_SCAN (at, "<f"))
    at = scan_formula (scanner, at, cell);
  if (at == NULL)
    return NULL;
  if (CW_SCAN (at, "<v>"))
    {
      at = cw_xlsx_text_scan (at, TRUE, scanner->arena, &cell->value);
      return at != NULL && CW_SCAN (at, "</v></c>") ? at : NULL;
    }
  if (CW_SCAN (at, "<is>"))
    {
      cell->stored_as = CW_STORED_STRING;
      at = cw_xlsx_text_scan_element (at, scanner->arena, &cell->value);
      return at != NULL && CW_SCAN (at, "</is></c>") ? at : NULL;
    }
  return CW_SCAN (at, "</c>") ? at : NULL;
}

/* After "<c". The cell comes with the first column that it may be in. */
static inline const char *
scan_cell (const Scanner *scanner, const char *at, CwXlsxCell *cell)
{
  guint32 row = scanner->row, next = cell->column;
  if (CW_SCAN (at, " r=\""))
    at = close_quote (cw_cell_name_parse (at, &row, &cell->column));
  if (at != NULL && CW_SCAN (at, " s=\""))
    at = scan_number (at, &cell->style);
  if (at == NULL || row != scanner->row || cell->column < next)
    return NULL;

  if (CW_SCAN (at, " t=\"s\""))
    cell->stored_as = CW_STORED_SHARED_STRING;
  else if (*at != ' ' || CW_SCAN (at, " t=\"n\""))
    cell->stored_as = CW_STORED_NUMBER;
  else if (CW_SCAN (at, " t=\"inlineStr\"") || CW_SCAN (at, " t=\"str\""))
    cell->stored_as = CW_STORED_STRING;
  else if (CW_SCAN (at, " t=\"b\""))
    cell->stored_as = CW_STORED_BOOLEAN;
  else
    return CW_SCAN (at, " />") ? at : NULL;

  if (CW_SCAN (at, ">"))
    return scan_content (scanner, at, cell);
  return CW_SCAN (at, "/>") || CW_SCAN (at, " />") ? at : NULL;
}

static const char *
scan_cells (const Scanner *scanner, const char *at, CwXlsxRow *row)
{
  for (guint32 next = 0; next < CW_SHEET_COLUMNS && CW_SCAN (at, "<c");)
    {
      CwXlsxCell *cell = &row->cells[row->n_cells++];
      memset (cell, 0, offsetof (CwXlsxCell, formula_span));
      cell->span.start = locate (scanner, at - 2);
      cell->column = next;
      at = scan_cell (scanner, at, cell);
      if (at == NULL)
        return NULL;
      cell->span.end = locate (scanner, at);
      next = cell->column + 1;
    }
  row->cells_end = locate (scanner, at);
  return CW_SCAN (at, "</row>") ? at : NULL;
}

gsize
cw_xlsx_scan_row (const char *text, guint64 offset, CwXlsxRow *row, CwArena *arena)
{
  Scanner scanner = { text, offset, row->number + 1, arena };
  const char *at = text;
  while (*at == '\n' || *at == '\r' || *at == ' ' || *at == '\t')
    at++;
  row->span.start = locate (&scanner, at);
  if (!CW_SCAN (at, "<row"))
    return 0;
  if (CW_SCAN (at, " r=\""))
    at = scan_number (at, &scanner.row);
  while (at != NULL && *at == ' ')
    at = skip_attribute (at);
  if (at == NULL || scanner.row <= row->number || scanner.row > CW_SHEET_ROWS)
    return 0;

  row->n_cells = 0;
  if (CW_SCAN (at, "/>"))
    row->cells_end = locate (&scanner, at);
  else
    at = CW_SCAN (at, ">") ? scan_cells (&scanner, at, row) : NULL;
  if (at == NULL)
    return 0;
  row->number = scanner.row;
  row->span.end = locate (&scanner, at);
  return at - text;
}

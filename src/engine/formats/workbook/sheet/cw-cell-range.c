#include "formats/workbook/sheet/cw-cell-range.h"

gboolean
cw_cell_range_parse (const char *text, CwCellRange *range)
{
  guint32 top = 0, left = 0;
  const char *at = text != NULL ? cw_cell_name_parse (text, &top, &left) : NULL;
  guint32 bottom = top, right = left;
  if (at != NULL && *at == ':')
    at = cw_cell_name_parse (at + 1, &bottom, &right);
  *range =
      (CwCellRange){ MIN (top, bottom), MIN (left, right), MAX (top, bottom), MAX (left, right) };
  return at != NULL && *at == '\0';
}

void
cw_append_column_letters (GString *out, guint32 column)
{
  if (column >= 26)
    cw_append_column_letters (out, column / 26 - 1);
  g_string_append_c (out, 'A' + column % 26);
}

void
cw_append_decimal (GString *out, guint32 number)
{
  if (number >= 10)
    cw_append_decimal (out, number / 10);
  g_string_append_c (out, '0' + number % 10);
}

void
cw_append_cell_name (GString *out, guint32 row, guint32 column)
{
  cw_append_column_letters (out, column);
  cw_append_decimal (out, row);
}

void
cw_append_range_name (GString *out, CwCellRange range)
{
  cw_append_cell_name (out, range.top, range.left);
  cw_append_cell_name (g_string_append_c (out, ':'), range.bottom, range.right);
}

char *
cw_cell_describe (const char *sheet, guint32 row, guint32 column)
{
  GString *out = g_string_new (sheet);
  g_string_append_c (out, '!');
  cw_append_cell_name (out, row, column);
  return g_string_free (out, FALSE);
}

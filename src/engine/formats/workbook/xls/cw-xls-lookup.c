/* What a lookup gives. Nothing is looked up: the cells that it could find say whether that is text.
 */

#include "formats/workbook/xls/cw-xls-formula-private.h"

enum
{
  FUNCTION_LOOKUP = 28,
  FUNCTION_INDEX = 29,
  FUNCTION_HLOOKUP = 101,
  FUNCTION_VLOOKUP = 102,
};

/* The rows of a column whose cells are at @least so sure to be text.
 * Returns: (nullable) (element-type guint16): NULL to a formula in it, while it is being listed */
static const GArray *
list_rows (CwXlsFormulas *self, guint sheet, guint column, CwXlsGives least)
{
  gpointer key = GUINT_TO_POINTER (sheet << 11 | column << 3 | least), known;
  if (g_hash_table_lookup_extended (self->columns, key, NULL, &known))
    return known;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint16));
  g_hash_table_insert (self->columns, key, NULL);
  const GArray *places = cw_xls_formulas_get_sheet (self, sheet)->places;
  for (guint i = 0; i < places->len; i++)
    {
      CwXlsPlace place = g_array_index (places, CwXlsPlace, i);
      if (place.column == column && cw_xls_formulas_get (self, sheet, place).gives >= least)
        g_array_append_val (rows, place.row);
    }
  g_hash_table_steal (self->columns, key); /* NULL cannot be unreffed */
  g_hash_table_insert (self->columns, key, rows);
  return rows;
}

static guint
count_above (const GArray *rows, guint row)
{
  guint low = 0;
  for (guint high = rows->len; low < high;)
    if (g_array_index (rows, guint16, (low + high) / 2) < row)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

/* Of those that list_rows() finds, in the rows of @range; or -1 if that cannot be told. */
static int
count_cells (CwXlsFormulas *self, CwXlsRange range, guint column, CwXlsGives least)
{
  const GArray *rows = list_rows (self, range.sheet, column, least);
  return rows != NULL ? (int) (count_above (rows, range.bottom + 1) - count_above (rows, range.top))
                      : -1;
}

/* What any one cell of @range gives. That is surely text only in one column that has nothing else.
 */
static CwXlsValue
survey_range (CwXlsFormulas *self, CwXlsRange range)
{
  if (range.left == range.right &&
      count_cells (self, range, range.left, CW_XLS_GIVES_TEXT) == range.bottom - range.top + 1)
    return CW_XLS_VALUE (TEXT);
  for (guint column = range.left; column <= range.right; column++)
    if (count_cells (self, range, column, CW_XLS_GIVES_UNKNOWN) != 0)
      return CW_XLS_VALUE (UNKNOWN);
  return CW_XLS_VALUE (NUMBER);
}

/* With a wildcard, @key may match a text that it does not equal. */
static gboolean
has_wildcard (CwText key)
{
  return key.len > 0 &&
         (memchr (key.data, '*', key.len) != NULL || memchr (key.data, '?', key.len) != NULL);
}

gboolean
cw_xls_function_looks_up (guint function)
{
  return function == FUNCTION_LOOKUP || function == FUNCTION_INDEX ||
         function == FUNCTION_HLOOKUP || function == FUNCTION_VLOOKUP;
}

CwXlsValue
cw_xls_formulas_look_up (CwXlsFormulas *self, guint function, const CwXlsValue *arguments, guint n)
{
  CwXlsValue table = arguments[function == FUNCTION_INDEX    ? 0
                               : function == FUNCTION_LOOKUP ? n - 1
                                                             : 1];
  if (!table.is_range)
    return CW_XLS_VALUE (UNKNOWN);
  CwXlsRange range = table.range;
  const GArray *places = cw_xls_formulas_get_sheet (self, range.sheet)->places;
  if (function == FUNCTION_VLOOKUP && places->len > 0)
    {
      /* It finds no row past the last. Nor does it find a first row with another key, unless a near
       * match of the same kind will do. */
      CwXlsValue keys[] = { arguments[0],
                            cw_xls_formulas_get_at (self, range.sheet, range.top, range.left) };
      guint last = g_array_index (places, CwXlsPlace, places->len - 1).row;
      range.bottom = CLAMP (last, range.top, range.bottom);
      range.top += range.top < range.bottom && !has_wildcard (keys[0].text) &&
                   ((n > 3 && arguments[3].number == 0) || keys[0].gives != keys[1].gives) &&
                   cw_xls_value_operate (CW_XLS_EQUAL, keys, &self->texts).number == 0;
    }
  double at = n > 2 && function != FUNCTION_LOOKUP ? arguments[2].number - 1 : NAN;
  if (function == FUNCTION_HLOOKUP && at >= 0 && at <= range.bottom - range.top)
    range.top = range.bottom = range.top + (guint) at;
  else if (function != FUNCTION_HLOOKUP && at >= 0 && at <= range.right - range.left)
    range.left = range.right = range.left + (guint) at;
  return survey_range (self, range);
}

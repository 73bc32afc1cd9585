#include "suggest/cw-type-advice.h"

#include <stdlib.h>

#include "table/cw-value.h"

typedef struct
{
  CwValue value;
  CwText text;
} Reading;

static int
compare_readings (const void *a, const void *b)
{
  CwValue first = ((const Reading *) a)->value, second = ((const Reading *) b)->value;
  return (first > second) - (first < second);
}

/* 007 and +4420… are a code and a telephone number, whatever the rest of the file holds. */
static gboolean
is_code (CwText text)
{
  return text.data[0] == '+' ||
         (text.len > 1 && text.data[0] == '0' && g_ascii_isdigit (text.data[1]));
}

static gboolean
suits (CwText text, CwValueType type, const CwNotation *notation)
{
  if (type == CW_VALUE_DATE && text.len == 8 && g_ascii_isdigit (text.data[2]) &&
      g_ascii_isdigit (text.data[4]))
    return memcmp (text.data, "19", 2) == 0 || memcmp (text.data, "20", 2) == 0;
  if (type == CW_VALUE_INTEGER && memchr (text.data, notation->decimal, text.len) != NULL)
    return FALSE;
  return !cw_value_type_is_number (type) || !is_code (text);
}

static gboolean
read_all (Reading *readings, guint n, CwValueType type, const CwNotation *notation)
{
  for (guint i = 0; i < n; i++)
    if (!suits (readings[i].text, type, notation) ||
        !cw_value_parse (readings[i].text, type, notation, &readings[i].value))
      return FALSE;
  return TRUE;
}

static gboolean
merges_cells (Reading *readings, guint n)
{
  qsort (readings, n, sizeof *readings, compare_readings);
  for (guint i = 1; i < n; i++)
    if (readings[i].value == readings[i - 1].value &&
        !cw_text_equal (readings[i].text, readings[i - 1].text))
      return TRUE;
  return FALSE;
}

CwValueType
cw_suggest_type (const CwTable *table, guint column)
{
  static const CwValueType types[] = { CW_VALUE_DATE, CW_VALUE_INTEGER, CW_VALUE_REAL,
                                       CW_VALUE_BOOLEAN };
  g_return_val_if_fail (column < table->schema->n_columns, CW_VALUE_TEXT);

  g_autofree Reading *readings = g_new (Reading, table->n_rows);
  guint n = 0;
  for (guint row = 0; row < table->n_rows; row++)
    {
      readings[n].text = cw_text_trim (cw_table_get (table, row, column));
      n += readings[n].text.len > 0;
    }
  for (guint i = 0; n > 0 && i < G_N_ELEMENTS (types); i++)
    if (read_all (readings, n, types[i], &table->schema->notation))
      return merges_cells (readings, n) ? CW_VALUE_TEXT : types[i];
  return CW_VALUE_TEXT;
}

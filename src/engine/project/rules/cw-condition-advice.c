#include "project/rules/cw-condition-advice.h"

#include "project/cw-column-map.h"
#include "suggest/cw-test-advice.h"
#include "table/cw-value.h"

/* Advice is given on the main thread, so it looks at a bounded number of cells. */
#define MOST_ROWS 200
#define MOST_COLUMNS 64

/* One row in so many must have a test. */
#define RAREST_TESTS 20

gboolean
cw_suggest_condition_usages (const CwTable *table, const CwSchema *data,
                             const CwFieldOptions *options, CwUsage *usages)
{
  const CwSchema *schema = table->schema;
  int result = -1, spare = -1;
  gboolean tests = FALSE, has_column = options != NULL && cw_schema_find (data, options->name) >= 0;
  for (guint i = 0; i < schema->n_columns; i++)
    {
      const char *label = schema->columns[i].label;
      gboolean in_data = cw_schema_find (data, label) >= 0;
      gboolean guessed =
          usages[i] == CW_USAGE_NONE || usages[i] == CW_USAGE_VALUE ||
          (usages[i] == CW_USAGE_REPLACE && !(has_column && cw_same_name (label, options->name)));
      if (usages[i] == CW_USAGE_KEY || (guessed && in_data) ||
          (usages[i] == CW_USAGE_VALUE && has_column) ||
          (options != NULL && cw_name_map_lookup (options->keys, schema, i) != NULL))
        usages[i] = CW_USAGE_WHEN;
      else if (guessed && cw_same_name (label, "share"))
        usages[i] = CW_USAGE_SHARE;
      else if (usages[i] == CW_USAGE_REPLACE)
        result = (int) i;
      else if (guessed)
        {
          usages[i] = CW_USAGE_NONE;
          if (spare < 0 || (options != NULL && cw_same_name (label, options->name)))
            spare = (int) i;
        }
      tests |= usages[i] == CW_USAGE_WHEN;
    }
  if (result < 0 && spare >= 0)
    usages[spare] = CW_USAGE_REPLACE;
  return tests;
}

static gboolean
occurs_in (const CwTable *data, CwText cell)
{
  for (guint column = 0; column < MIN (data->schema->n_columns, MOST_COLUMNS); column++)
    for (guint row = 0; row < MIN (data->n_rows, MOST_ROWS); row++)
      if (cw_text_equal (cw_table_get (data, row, column), cell))
        return TRUE;
  return FALSE;
}

CwText
cw_suggest_find_test (const CwTable *table, const CwTable *data, const CwUsage *usages)
{
  guint n_rows = MIN (table->n_rows, MOST_ROWS), n_tests = 0;
  CwText first = cw_text ("");
  for (guint row = 0; row < n_rows; row++)
    for (guint i = 0; i < MIN (table->schema->n_columns, MOST_COLUMNS); i++)
      {
        CwText cell = cw_text_trim (cw_table_get (table, row, i));
        if (usages[i] != CW_USAGE_WHEN || !cw_test_has_marks (cell))
          continue;
        /* Bands such as "<5" may be the data's own labels. */
        if (occurs_in (data, cell))
          return cw_text ("");
        first = first.len > 0 ? first : cell;
        if (++n_tests * RAREST_TESTS >= n_rows)
          return first;
      }
  return cw_text ("");
}

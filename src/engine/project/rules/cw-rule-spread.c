#include "config.h"

#include "project/rules/cw-rule-spread.h"

#include "match/conditions/cw-when.h"
#include "project/files/cw-rule-file.h"

static CwColumn *
blank_column_new (guint n_rows)
{
  CwColumn *column = cw_column_new ();
  while (column->n_rows < n_rows)
    cw_column_append (column, cw_text (""), FALSE);
  return column;
}

/* Takes over @column. */
static void
add_column (CwSchema *schema, GPtrArray *columns, const char *label, CwColumn *column)
{
  cw_schema_add (schema, label, NULL, CW_VALUE_TEXT);
  g_ptr_array_add (columns, column);
}

static void
copy_column (CwSchema *schema, GPtrArray *columns, const CwTable *from, guint column)
{
  add_column (schema, columns, from->schema->columns[column].label,
              cw_column_ref (from->columns[column]));
}

CwTable *
cw_spread_new (const CwTable *rules, const CwTable *earlier)
{
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (rules);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  guint n = tests->schema->n_columns;
  g_autofree gboolean *placed = g_new0 (gboolean, n + 1);

  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    copy_column (schema, columns, rules, i);
  for (CwUsage test = CW_FIRST_TEST; earlier != NULL && test < cw_spread_get_end (earlier); test++)
    {
      const char *name = cw_spread_get_tested (earlier, test);
      guint i = 0;
      while (i < n && (placed[i] || !g_str_equal (name, tests->schema->columns[i].label)))
        i++;
      placed[i] = TRUE;
      add_column (schema, columns, name,
                  i < n ? cw_column_ref (tests->columns[i]) : blank_column_new (rules->n_rows));
    }
  for (guint i = 0; i < n; i++)
    if (!placed[i])
      copy_column (schema, columns, tests, i);
  return cw_table_new (schema, (CwColumn **) columns->pdata, NULL);
}

/* An empty test is left out, unless a later test of the same column would then take its place. */
static gboolean
is_written (const CwTable *spread, guint row, CwUsage test)
{
  for (CwUsage later = test; later < cw_spread_get_end (spread); later++)
    if (cw_manual_rules_get_cell (spread, row, later).len > 0 &&
        g_str_equal (cw_spread_get_tested (spread, later), cw_spread_get_tested (spread, test)))
      return TRUE;
  return FALSE;
}

CwTable *
cw_spread_gather (const CwTable *spread)
{
  CwColumn *columns[CW_MANUAL_N_COLUMNS], *when = cw_column_new ();
  g_autoptr (GString) cell = g_string_new (NULL);
  for (guint row = 0; row < spread->n_rows; row++)
    {
      g_string_truncate (cell, 0);
      for (CwUsage test = CW_FIRST_TEST; test < cw_spread_get_end (spread); test++)
        if (is_written (spread, row, test))
          cw_when_append (cell, cw_spread_get_tested (spread, test),
                          cw_manual_rules_get_cell (spread, row, test));
      cw_column_append (when, (CwText){ cell->str, cell->len }, FALSE);
    }
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    columns[i] = i == CW_MANUAL_COLUMN (CW_USAGE_WHEN) ? when : cw_column_ref (spread->columns[i]);
  return cw_table_new (cw_manual_schema (), columns, NULL);
}

CwTable *
cw_spread_with_tested (const CwTable *spread, CwUsage test, const char *column)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  for (guint i = 0; i < spread->schema->n_columns; i++)
    if (i != CW_MANUAL_COLUMN (test))
      copy_column (schema, columns, spread, i);
    else if (column != NULL)
      add_column (schema, columns, column, cw_column_ref (spread->columns[i]));
  if (test == cw_spread_get_end (spread))
    add_column (schema, columns, column, blank_column_new (spread->n_rows));
  return cw_table_new (schema, (CwColumn **) columns->pdata, NULL);
}

CwTable *
cw_spread_paste (const CwTable *spread, const char *text, const GArray *order, CwUsage cursor,
                 guint *row, guint *n_rows, GError **error)
{
  g_autoptr (CwTable) cells = cw_pasted_cells_read (text, order->len, error);
  if (cells == NULL)
    return NULL;

  guint n = MIN (cells->schema->n_columns, order->len);
  g_autofree CwUsage *usages = g_memdup2 (order->data, order->len * sizeof (CwUsage));
  if (n > 0 && usages[n - 1] != CW_USAGE_SHARE)
    usages[n - 1] = n == 1 ? cursor : CW_USAGE_REPLACE;
  g_autofree CwColumn **columns = g_new (CwColumn *, spread->schema->n_columns);
  for (guint i = 0; i < spread->schema->n_columns; i++)
    {
      guint from = 0;
      while (from < n && CW_MANUAL_COLUMN (usages[from]) != i)
        from++;
      columns[i] = cw_column_new ();
      for (guint k = 0; k < cells->n_rows; k++)
        cw_column_append (
            columns[i],
            from < n ? cw_pasted_cell_unmark (cw_table_get (cells, k, from)) : cw_text (""), FALSE);
    }
  g_autoptr (CwTable) pasted = cw_table_new (spread->schema, columns, NULL);
  *n_rows = pasted->n_rows;
  return cw_manual_rules_place (spread, pasted, n == 1 ? cursor : CW_USAGE_NONE, row);
}

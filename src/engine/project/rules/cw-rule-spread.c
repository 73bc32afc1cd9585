#include "config.h"

#include "project/rules/cw-rule-spread.h"

#include "match/conditions/cw-when.h"
#include "project/cw-column-map.h"
#include "project/files/cw-rule-file.h"
#include "project/rules/cw-rule-import.h"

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
cw_spread_new (CwField *field, const char *own)
{
  const CwTable *rules = cw_field_get_rules (field);
  g_autoptr (GVariant) tested = NULL;
  g_object_get (field, "tested", &tested, NULL);
  gsize n_tested = 0;
  g_autofree const char **names = tested != NULL ? g_variant_get_strv (tested, &n_tested) : NULL;
  g_autoptr (CwTable) tests = cw_manual_rules_get_tests (rules);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  guint n = tests->schema->n_columns;
  g_autofree gboolean *placed = g_new0 (gboolean, n + 1);

  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    copy_column (schema, columns, rules, i);
  for (gsize k = 0; k < MIN (n_tested, CW_MAX_TESTS); k++)
    {
      const char *name = names[k];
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
  if (columns->len == CW_MANUAL_N_COLUMNS && own != NULL)
    add_column (schema, columns, own, blank_column_new (rules->n_rows));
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

static CwTable *
gather (const CwTable *spread)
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

gboolean
cw_spread_store (const CwTable *spread, CwField *field, GError **error)
{
  g_autoptr (CwTable) rules = gather (spread);
  GVariantBuilder tested = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  for (CwUsage test = CW_FIRST_TEST; test < cw_spread_get_end (spread); test++)
    g_variant_builder_add (&tested, "s", cw_spread_get_tested (spread, test));
  g_autoptr (GVariant) list = g_variant_ref_sink (g_variant_builder_end (&tested));

  g_object_freeze_notify (G_OBJECT (field));
  gboolean stored = cw_field_store_rules (field, rules, error);
  if (stored)
    g_object_set (field, "tested", list, NULL);
  g_object_thaw_notify (G_OBJECT (field));
  return stored;
}

int
cw_spread_find_data_column (const CwTable *spread, CwUsage test, GVariant *keys,
                            const CwSchema *data)
{
  const char *name = cw_spread_get_tested (spread, test);
  const char *chosen = cw_name_map_lookup (keys, spread->schema, CW_MANUAL_COLUMN (test));

  /* The entry for a name serves a second test of that name too. */
  int first = cw_schema_find (spread->schema, name);
  if (chosen == NULL && first >= CW_MANUAL_N_COLUMNS)
    chosen = cw_name_map_lookup (keys, spread->schema, first);
  return cw_schema_find (data, chosen != NULL ? chosen : name);
}

char *
cw_field_name_test (CwField *field, const char *column)
{
  GVariant *keys = cw_field_get_options (field)->keys;
  g_autoptr (GString) name = g_string_new (column);
  for (int entry; (entry = cw_column_map_find (keys, NULL, name->str)) >= 0;
       g_string_append_c (name, '+'))
    {
      const char *paired;
      cw_name_map_get_at (keys, entry, &paired);
      if (g_str_equal (paired, column))
        return g_strdup (name->str);
    }
  if (!g_str_equal (name->str, column))
    cw_column_map_set (field, "keys", NULL, name->str, g_variant_new_string (column));
  return g_strdup (name->str);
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
cw_spread_new_for_table (const CwTable *table, const guint *order)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_autoptr (CwColumn) blank = blank_column_new (table->n_rows);
  for (guint i = 0; i < CW_MANUAL_N_COLUMNS; i++)
    add_column (schema, columns, "", cw_column_ref (blank));
  for (guint i = 0; i < table->schema->n_columns; i++)
    copy_column (schema, columns, table, order[i]);
  return cw_table_new (schema, (CwColumn **) columns->pdata, NULL);
}

CwTable *
cw_spread_gather_table (const CwTable *spread, CwSchema *schema, const guint *order)
{
  g_autofree CwColumn **columns = g_new (CwColumn *, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[order[i]] = cw_column_ref (spread->columns[CW_MANUAL_N_COLUMNS + i]);
  return cw_table_new (schema, columns, NULL);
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
    usages[n - 1] = n == 1                                   ? cursor
                    : usages[order->len - 1] < CW_FIRST_TEST ? CW_USAGE_REPLACE
                                                             : usages[n - 1];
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

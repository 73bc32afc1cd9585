#include "table/cw-table.h"

G_DEFINE_BOXED_TYPE (CwTable, cw_table, cw_table_ref, cw_table_unref)

CwColumn *
cw_column_new (void)
{
  CwColumn *column = g_atomic_rc_box_new0 (CwColumn);
  column->bytes = g_malloc (CW_TEXT_SLACK);
  column->ends = g_new0 (guint32, 1);
  return column;
}

CwColumn *
cw_column_ref (CwColumn *column)
{
  return g_atomic_rc_box_acquire (column);
}

static void
column_clear (gpointer data)
{
  CwColumn *column = data;
  g_free (column->bytes);
  g_free (column->ends);
}

void
cw_column_unref (CwColumn *column)
{
  g_atomic_rc_box_release_full (column, column_clear);
}

static gsize
column_size (const CwColumn *column)
{
  return column->ends[column->n_rows] & ~CW_COLUMN_QUOTED;
}

static void
column_set_room (CwColumn *column, gsize bytes, gsize rows)
{
  column->bytes = g_realloc (column->bytes, bytes + CW_TEXT_SLACK);
  column->ends = g_renew (guint32, column->ends, rows + 1);
  column->bytes_room = bytes;
  column->rows_room = rows;
}

void
cw_column_append (CwColumn *column, CwText text, gboolean quoted)
{
  gsize start = column_size (column), end = start + text.len;
  g_assert (end < CW_COLUMN_QUOTED);
  if (G_UNLIKELY (end > column->bytes_room))
    column_set_room (column, end + end / 2 + 256, column->rows_room);
  if (G_UNLIKELY (column->n_rows == column->rows_room))
    column_set_room (column, column->bytes_room, column->rows_room * 3 / 2 + 64);
  memcpy (column->bytes + start, text.data, text.len);
  column->ends[++column->n_rows] = end | (quoted ? CW_COLUMN_QUOTED : 0);
}

void
cw_column_expect (CwColumn *column, double times)
{
  column_set_room (column, MAX (column->bytes_room, (gsize) (column_size (column) * times)),
                   MAX (column->rows_room, (gsize) (column->n_rows * times) + 1));
}

static void
column_append_rows (CwColumn *column, const CwColumn *from, guint first, guint end)
{
  for (guint row = first; row < end; row++)
    cw_column_append (column, cw_column_get (from, row),
                      (from->ends[row + 1] & CW_COLUMN_QUOTED) != 0);
}

CwTable *
cw_table_new (CwSchema *schema, CwColumn **columns, CwRowPlaces *lines)
{
  CwTable *table = g_atomic_rc_box_new0 (CwTable);
  table->schema = cw_schema_ref (schema);
  table->columns = g_new (CwColumn *, schema->n_columns);
  table->lines = lines != NULL ? cw_row_places_ref (lines) : NULL;
  for (guint i = 0; i < schema->n_columns; i++)
    {
      table->columns[i] = columns != NULL ? columns[i] : cw_column_new ();
      table->n_rows = table->columns[i]->n_rows;
    }
  return table;
}

CwTable *
cw_table_new_from_strings (CwSchema *schema, const char *const *cells, guint n_rows)
{
  CwTable *table = cw_table_new (schema, NULL, NULL);
  for (guint row = 0; row < n_rows; row++)
    for (guint i = 0; i < schema->n_columns; i++)
      cw_column_append (table->columns[i], cw_text (*cells++), FALSE);
  table->n_rows = n_rows;
  return table;
}

CwTable *
cw_table_ref (CwTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
table_clear (gpointer data)
{
  CwTable *table = data;
  for (guint i = 0; i < table->schema->n_columns; i++)
    cw_column_unref (table->columns[i]);
  g_free (table->columns);
  g_clear_pointer (&table->lines, cw_row_places_unref);
  g_clear_pointer (&table->source_rows, g_array_unref);
  cw_schema_unref (table->schema);
}

void
cw_table_unref (CwTable *table)
{
  g_atomic_rc_box_release_full (table, table_clear);
}

CwTable *
cw_table_with_cell (const CwTable *table, guint row, guint column, CwText text)
{
  g_return_val_if_fail (row < table->n_rows && column < table->schema->n_columns, NULL);

  g_autofree CwColumn **columns = g_new (CwColumn *, table->schema->n_columns);
  for (guint i = 0; i < table->schema->n_columns; i++)
    columns[i] = i == column ? cw_column_new () : cw_column_ref (table->columns[i]);
  column_set_room (columns[column], column_size (table->columns[column]) + text.len, table->n_rows);
  column_append_rows (columns[column], table->columns[column], 0, row);
  cw_column_append (columns[column], text, FALSE);
  column_append_rows (columns[column], table->columns[column], row + 1, table->n_rows);
  return cw_table_new (table->schema, columns, table->lines);
}

CwTable *
cw_table_splice (const CwTable *table, guint position, guint n_removed, const CwTable *added)
{
  g_return_val_if_fail (position + n_removed <= table->n_rows, NULL);
  g_return_val_if_fail (added == NULL || added->schema->n_columns == table->schema->n_columns,
                        NULL);

  CwTable *result = cw_table_new (table->schema, NULL, NULL);
  result->n_rows = table->n_rows - n_removed + (added != NULL ? added->n_rows : 0);
  for (guint i = 0; i < table->schema->n_columns; i++)
    {
      gsize size =
          column_size (table->columns[i]) + (added != NULL ? column_size (added->columns[i]) : 0);
      column_set_room (result->columns[i], size, result->n_rows);
      column_append_rows (result->columns[i], table->columns[i], 0, position);
      if (added != NULL)
        column_append_rows (result->columns[i], added->columns[i], 0, added->n_rows);
      column_append_rows (result->columns[i], table->columns[i], position + n_removed,
                          table->n_rows);
    }
  return result;
}

CwTable *
cw_table_select_rows (const CwTable *table, const guint *rows, guint n_rows)
{
  CwTable *result = cw_table_new (table->schema, NULL, NULL);
  result->n_rows = n_rows;
  for (guint i = 0; i < table->schema->n_columns; i++)
    for (guint k = 0; k < n_rows; k++)
      column_append_rows (result->columns[i], table->columns[i], rows[k], rows[k] + 1);
  return result;
}

const char *
cw_table_get_origin (const CwTable *table, guint row)
{
  return table->lines != NULL ? cw_row_places_get_origin (table->lines, row)->name
                              : table->schema->origin;
}

char *
cw_table_describe_place (const CwTable *table, guint row, int column)
{
  if (table->lines == NULL)
    return cw_origin_describe (&(CwOrigin){ table->schema->origin, .no_lines = TRUE }, row + 1, -1);
  return cw_row_places_describe (table->lines, row,
                                 column >= 0 ? table->schema->columns[column].name : NULL);
}

/* Compares the cells' text alone. */
gboolean
cw_table_equal (const CwTable *a, const CwTable *b)
{
  if (a->n_rows != b->n_rows || a->schema->n_columns != b->schema->n_columns)
    return FALSE;
  for (guint i = 0; i < a->schema->n_columns; i++)
    for (guint row = 0; a->columns[i] != b->columns[i] && row < a->n_rows; row++)
      if (!cw_text_equal (cw_table_get (a, row, i), cw_table_get (b, row, i)))
        return FALSE;
  return TRUE;
}

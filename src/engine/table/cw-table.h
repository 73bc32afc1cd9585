#pragma once

#include <glib-object.h>

#include "table/cw-row-map.h"
#include "table/cw-row-places.h"
#include "table/cw-text.h"

#define CW_COLUMN_QUOTED 0x80000000U

/* A column's cells, end to end. Filled by one owner, then shared between tables. */
typedef struct
{
  char *bytes;
  guint32 *ends; /* ends[row + 1] is where a cell ends, with CW_COLUMN_QUOTED */
  guint n_rows;

  /*< private >*/
  gsize bytes_room;
  gsize rows_room;
} CwColumn;

CwColumn *cw_column_new (void);
CwColumn *cw_column_ref (CwColumn *column);
void cw_column_unref (CwColumn *column);
void cw_column_append (CwColumn *column, CwText text, gboolean quoted);

/* Makes room for @times as much as it holds. */
void cw_column_expect (CwColumn *column, double times);

static inline CwText
cw_column_get (const CwColumn *column, guint row)
{
  guint32 start = column->ends[row] & ~CW_COLUMN_QUOTED;
  return (CwText){ column->bytes + start, (column->ends[row + 1] & ~CW_COLUMN_QUOTED) - start };
}

/* A table in memory: a replacement table, a field's manual rules, the rows of a preview. It is
 * immutable and may be shared between threads; an edit makes a new table. */
typedef struct
{
  CwSchema *schema;
  guint n_rows;
  CwColumn **columns;
  CwRowPlaces *lines;  /* (nullable): each row's file, and its line there */
  GArray *source_rows; /* (nullable) (element-type guint): where steps repeated or dropped some */
} CwTable;

#define CW_TYPE_TABLE (cw_table_get_type ())
GType cw_table_get_type (void);

/* Takes over one reference to each of @columns, which are of one length. With NULL for @columns
 * the table has no rows. */
CwTable *cw_table_new (CwSchema *schema, CwColumn **columns, CwRowPlaces *lines);

/* @cells holds @n_rows rows of strings, row after row; NULL is an empty cell. */
CwTable *cw_table_new_from_strings (CwSchema *schema, const char *const *cells, guint n_rows);
CwTable *cw_table_ref (CwTable *table);
void cw_table_unref (CwTable *table);

CwTable *cw_table_with_cell (const CwTable *table, guint row, guint column, CwText text);

/* Replaces @n_removed rows at @position by the rows of (nullable) @added, of the same width. */
CwTable *cw_table_splice (const CwTable *table, guint position, guint n_removed,
                          const CwTable *added);
CwTable *cw_table_select_rows (const CwTable *table, const guint *rows, guint n_rows);
gboolean cw_table_equal (const CwTable *a, const CwTable *b);

static inline CwText
cw_table_get (const CwTable *table, guint row, guint column)
{
  return cw_column_get (table->columns[column], row);
}

static inline gboolean
cw_table_is_quoted (const CwTable *table, guint row, guint column)
{
  return (table->columns[column]->ends[row + 1] & CW_COLUMN_QUOTED) != 0;
}

/* The row's line in its file or, where there is no file, its number from 1. */
static inline guint
cw_table_get_line (const CwTable *table, guint row)
{
  return table->lines != NULL ? g_array_index (table->lines->lines, guint32, row) : row + 1;
}

static inline CwRowMap
cw_table_get_row_map (const CwTable *table)
{
  return (CwRowMap){ table->n_rows,
                     table->source_rows != NULL ? (guint *) table->source_rows->data : NULL };
}

/* The name of the row's own file, which in a folder is not the schema's origin. */
const char *cw_table_get_origin (const CwTable *table, guint row);

/* "orders.csv, line 7" or "book.xlsx, Codes!B7". @column may be -1.
 * Returns: (transfer full) */
char *cw_table_describe_place (const CwTable *table, guint row, int column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwColumn, cw_column_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTable, cw_table_unref)

#include "config.h"

#include "formats/json/cw-json-columns.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "table/cw-key-set.h"

#define MOST_PATH_BYTES 4096

/* Parts the names in a path. No UTF-8 text has this byte. */
#define SEPARATOR "\xff"

typedef struct
{
  gint32 repeat; /* the column for one more value of the same path, or CW_NONE */

  /* Of a path's first column: the last record with that path, and the last column that it used. */
  guint64 record;
  gint32 used;
} Column;

struct CwJsonColumns
{
  CwSchema *schema;
  CwKeySet *by_path; /* each path's first column */
  GArray *columns;   /* (element-type Column) */
  GString *path;
  guint64 record; /* counts those taken */
  gsize record_bytes;
};

CwJsonColumns *
cw_json_columns_new (CwSchema *schema)
{
  CwJsonColumns *self = g_new (CwJsonColumns, 1);
  *self = (CwJsonColumns){ schema, cw_key_set_new (0), g_array_new (FALSE, FALSE, sizeof (Column)),
                           g_string_sized_new (MOST_PATH_BYTES + CW_TEXT_SLACK) };
  return self;
}

void
cw_json_columns_free (CwJsonColumns *self)
{
  cw_key_set_free (self->by_path);
  g_array_unref (self->columns);
  g_string_free (self->path, TRUE);
  g_free (self);
}

static Column *
get_column (CwJsonColumns *self, gint32 index)
{
  return &g_array_index (self->columns, Column, index);
}

static gint32
add_column (CwJsonColumns *self)
{
  g_autofree char *label = g_strdelimit (g_strdup (self->path->str), SEPARATOR, '.');
  cw_schema_add (self->schema, label, NULL, CW_VALUE_TEXT);
  g_array_append_vals (self->columns, &(Column){ CW_NONE }, 1);
  return (gint32) self->columns->len - 1;
}

/* The column for a value at the current path. Without @learns, CW_NONE where there is none. */
static gint32
find_column (CwJsonColumns *self, gboolean learns)
{
  CwText path = { self->path->str, self->path->len };
  gint32 first = cw_key_set_find (self->by_path, path);
  if (first == CW_NONE && !learns)
    return CW_NONE;
  if (first == CW_NONE)
    {
      first = add_column (self);
      *cw_key_set_add (self->by_path, path) = first;
    }

  gint32 column = first, used = get_column (self, first)->used;
  if (get_column (self, first)->record == self->record)
    column = get_column (self, used)->repeat;
  if (column == CW_NONE && !learns)
    return CW_NONE;
  if (column == CW_NONE)
    {
      column = add_column (self);
      get_column (self, used)->repeat = column;
    }
  get_column (self, first)->record = self->record;
  get_column (self, first)->used = column;
  return column;
}

void
cw_json_take_into (CwJsonScanner *scanner, CwCellRows *rows, guint column)
{
  guint8 mark = scanner->token == CW_JSON_STRING ? CW_MARK_QUOTED : 0;
  cw_cell_rows_set (rows, column, cw_json_take_cell (scanner), mark);
}

/* A preview has learnt from the first records only, and passes over the columns of later ones. */
static void
take_value (CwJsonColumns *self, CwJsonScanner *scanner, CwCellRows *rows)
{
  gint32 column = find_column (self, rows == NULL);
  if (self->columns->len > CW_MAX_COLUMNS)
    cw_json_fail (
        scanner, CW_ERROR_LIMIT,
        _ ("%s, line %lu: the table is over the limit of 16,384 columns. Check that the records use the same names."));
  else if (rows == NULL || column == CW_NONE)
    cw_json_skip (scanner);
  else
    {
      gsize before = rows->rows.n_bytes;
      cw_json_take_into (scanner, rows, column);
      self->record_bytes += rows->rows.n_bytes - before;
    }
  if (self->record_bytes > CW_MAX_RECORD_BYTES)
    cw_json_fail (
        scanner, CW_ERROR_LIMIT,
        _ ("%s, line %lu: the record is over the limit of 64 MiB. Check that the file is a table."));
}

static void
take_object (CwJsonColumns *self, CwJsonScanner *scanner, CwCellRows *rows)
{
  gsize prefix_len = self->path->len;
  for (gboolean first = TRUE;
       cw_json_next_member (scanner, first, g_string_truncate (self->path, prefix_len));
       first = FALSE)
    if (self->path->len > MOST_PATH_BYTES)
      cw_json_fail (
          scanner, CW_ERROR_LIMIT,
          _ ("%s, line %lu: a column’s name is over the limit of 4 KiB. Check that the file is a table."));
    else if (scanner->token == '{')
      {
        g_string_append (self->path, SEPARATOR);
        take_object (self, scanner, rows);
      }
    else
      take_value (self, scanner, rows);
}

void
cw_json_columns_take (CwJsonColumns *self, CwJsonScanner *scanner, CwCellRows *rows)
{
  self->record++;
  self->record_bytes = 0;
  g_string_truncate (self->path, 0);
  take_object (self, scanner, rows);
}

#include "config.h"

#include "formats/delimited/cw-row-rewrite.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/delimited/cw-csv-cell.h"
#include "io/cw-table-file.h"

typedef struct
{
  const CwRowFormat *format;
  CwRowWriting *writing;
  const CwRecord *record;
  guint n_written;
  gboolean at_name; /* of a CC Record's pair, such as @feed: no formula, and never to be altered */
  GError *error;
} Row;

static void
start_cell (Row *row)
{
  if (row->n_written++ > 0)
    g_string_append_c (row->writing->text, row->format->delimiter);
}

static void
refuse_value (Row *row, CwText value)
{
  g_autofree char *excerpt = cw_text_excerpt (value);
  if (row->error == NULL)
    cw_fail (
        &row->error, CW_ERROR_DATA, "quotes",
        _ ("“%s” holds the delimiter or a line break, and cannot be written without quotes. Change the value, or turn “quotes” on."),
        excerpt);
}

static gboolean
must_protect (const Row *row, CwText value)
{
  return row->format->protect_formulas && !row->at_name && cw_text_is_formula (value);
}

static void
put_value (Row *row, CwText value, gboolean quoted)
{
  GString *text = row->writing->text;
  char separator = cw_row_format_separator (row->format);
  char prefix = must_protect (row, value) ? '\'' : 0;
  start_cell (row);
  if (!row->format->source->dialect.quotes)
    {
      for (gsize i = 0; i < value.len; i++)
        if (value.data[i] == separator || cw_is_line_end (value.data[i]))
          refuse_value (row, value);
      quoted = FALSE;
    }
  else if (cw_csv_needs_quotes (value, separator, FALSE))
    quoted = TRUE;
  cw_csv_append_prefixed (text, prefix, value, quoted);
}

static void
put_source_cell (Row *row, guint cell)
{
  const CwBatch *batch = row->writing->batch;
  CwText raw = cw_batch_raw (batch, row->record, cell);
  CwText value = cw_raw_value (raw, batch->syntax, row->writing->arena);
  if (batch->syntax.delimiter != row->format->delimiter || must_protect (row, value))
    put_value (row, value, value.len != raw.len);
  else
    {
      start_cell (row);
      g_string_append_len (row->writing->text, raw.data, raw.len);
    }
}

static CwText
new_value (const Row *row, guint column)
{
  int slot = row->format->origins[column].slot;
  return slot >= 0 ? row->writing->slots[slot][row->writing->row] : cw_text (NULL);
}

/* Writes the output's @column, whose source is the record's @cell or, with -1, is not in it. */
static void
put_column (Row *row, guint column, int cell)
{
  CwColumnOrigin origin = row->format->origins[column];
  CwText value = new_value (row, column);
  if (cell >= 0 && (origin.slot < 0 ||
                    cw_text_equal (value, row->writing->slots[origin.source][row->writing->row])))
    put_source_cell (row, cell);
  else
    put_value (row, value, value.len == 0 && row->format->schema->n_columns == 1);
}

static int
find_cell (const Row *row, guint column)
{
  int source = row->format->origins[column].source;
  return source >= 0 ? cw_batch_find_cell (row->writing->batch, row->record, source) : -1;
}

static void
put_csv_row (Row *row)
{
  for (guint column = 0; column < row->format->schema->n_columns; column++)
    put_column (row, column, find_cell (row, column));
}

static void
put_ccr_cell (Row *row, guint cell)
{
  guint source = row->writing->batch->columns[row->record->first + cell];
  row->at_name = source == CW_NO_COLUMN;
  if (row->at_name || !row->format->recoded[source])
    {
      put_source_cell (row, cell);
      return;
    }
  guint column = source;
  while (row->format->origins[column].source != (int) source)
    column++;
  put_column (row, column, cell);
}

/* Counts, and with @put writes, the pairs of one kind that have a value but are not in the
 * record. */
static guint
add_ccr_pairs (Row *row, gboolean resources, gboolean put)
{
  const CwRowFormat *format = row->format;
  guint n = 0;
  for (guint column = 0; column < format->schema->n_columns; column++)
    {
      int source = format->origins[column].source;
      if (new_value (row, column).len == 0 || find_cell (row, column) >= 0 ||
          resources != (source >= 0 && cw_ccr_names_is_resource (format->source->ccr, source)))
        continue;
      n++;
      if (put)
        {
          row->at_name = TRUE;
          put_value (row, cw_text (format->schema->columns[column].label), FALSE);
          row->at_name = FALSE;
          put_value (row, new_value (row, column), FALSE);
        }
    }
  return n;
}

/* Writes the count at @cell and its pairs. Returns the cell after them. */
static guint
put_ccr_pairs (Row *row, guint cell, gboolean resources)
{
  guint count = cw_ccr_read_count (row->writing->batch, row->record, cell);
  guint n_added = add_ccr_pairs (row, resources, FALSE);
  if (n_added == 0)
    put_source_cell (row, cell);
  else
    {
      start_cell (row);
      g_string_append_printf (row->writing->text, "%u", count + n_added);
    }

  if (n_added > 0 && !resources)
    add_ccr_pairs (row, FALSE, TRUE);
  for (guint i = 1; i <= 2 * count; i++)
    put_ccr_cell (row, cell + i);
  if (n_added > 0 && resources)
    add_ccr_pairs (row, TRUE, TRUE);
  return cell + 1 + 2 * count;
}

static void
put_ccr_row (Row *row)
{
  for (guint cell = 0; cell < CW_CCR_FIXED_CELLS; cell++)
    put_ccr_cell (row, cell);
  put_ccr_pairs (row, put_ccr_pairs (row, CW_CCR_FIXED_CELLS, FALSE), TRUE);
}

gboolean
cw_row_rewrite (const CwRowFormat *format, CwRowWriting *writing, GError **error)
{
  const CwBatch *batch = writing->batch;
  Row row = { format, writing, &batch->records[writing->row] };
  if (format->format == CW_FORMAT_CCR)
    put_ccr_row (&row);
  else
    put_csv_row (&row);

  gsize end = row.record->end;
  g_string_append_len (writing->text, batch->data + end,
                       cw_skip_line_end (batch->data, batch->len, end) - end);
  if (row.error != NULL)
    g_propagate_error (error, row.error);
  return row.error == NULL;
}

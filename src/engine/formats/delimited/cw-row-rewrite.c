#include "config.h"

#include "formats/delimited/cw-row-rewrite.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/delimited/cw-csv-cell.h"

typedef struct
{
  const CwRowFormat *format;
  CwOutputRows *writing;
  const CwBatch *batch;
  const CwRecord *record;
  guint n_written;
  GError *error;
} Row;

static void
start_cell (Row *row)
{
  if (row->n_written++ > 0)
    g_string_append_c (row->writing->bytes, row->format->style.syntax.delimiter);
}

static void
refuse_value (Row *row, CwText value)
{
  g_autofree char *excerpt = cw_text_excerpt (value);
  if (row->error == NULL)
    cw_fail (
        &row->error, CW_ERROR_DATA, "quotes",
        _ ("“%s” holds the delimiter or a line break, or starts a comment, and cannot be written without quotes. Change the value, or turn “%s” on."),
        excerpt, cw_key_label ("quotes"));
}

/* Written without quotes, a value's own quote is taken off by the spreadsheet. */
static gboolean
must_protect (const Row *row, CwText value, gboolean is_copied)
{
  if (!row->format->style.syntax.quotes && value.len > 0 && value.data[0] == '"')
    value = (CwText){ value.data + 1, value.len - 1 };
  return cw_row_format_protects (row->format, value, is_copied);
}

static void
put_text (Row *row, CwText value, gboolean quoted, gboolean is_copied)
{
  GString *text = row->writing->bytes;
  char separator = cw_row_format_separator (row->format);
  char prefix = must_protect (row, value, is_copied) ? '\'' : 0;
  row->writing->count += prefix != 0;
  gboolean comment = row->n_written == 0 && cw_row_format_starts_comment (row->format, value);
  start_cell (row);
  if (!row->format->style.syntax.quotes)
    {
      for (gsize i = 0; i < value.len; i++)
        if (value.data[i] == separator || cw_is_line_end (value.data[i]))
          refuse_value (row, value);
      if (comment)
        refuse_value (row, value);
      quoted = FALSE;
    }
  else if (comment || cw_csv_needs_quotes (value, separator, FALSE))
    quoted = TRUE;
  cw_csv_append_prefixed (text, prefix, value, quoted, row->format->style.syntax.backslash);
}

static void
put_value (Row *row, CwText value, gboolean quoted)
{
  put_text (row, value, quoted, FALSE);
}

static void
put_source_cell (Row *row, guint cell)
{
  const CwBatch *batch = row->batch;
  CwText raw = cw_batch_raw (batch, row->record, cell);
  CwText value = cw_raw_value (raw, batch->syntax, row->writing->arena);
  if (!cw_csv_syntax_equal (batch->syntax, row->format->style.syntax) ||
      must_protect (row, value, TRUE) ||
      (row->n_written == 0 && cw_row_format_starts_comment (row->format, raw)))
    put_text (row, value, value.len != raw.len, TRUE);
  else
    {
      start_cell (row);
      g_string_append_len (row->writing->bytes, raw.data, raw.len);
    }
}

static CwText
new_value (const Row *row, guint column)
{
  int slot = row->format->layout->columns[column].slot;
  return slot >= 0 ? row->writing->slots[slot][row->writing->row] : cw_text (NULL);
}

/* Writes the output's @column, whose source is the record's @cell or, with -1, is not in it. */
static void
put_column (Row *row, guint column, int cell)
{
  CwOutputColumn origin = row->format->layout->columns[column];
  CwText value = new_value (row, column);
  gboolean alone = row->format->layout->schema->n_columns == 1;
  gboolean would_vanish = alone && cell >= 0 && row->record->n_cells > 1 &&
                          cw_batch_raw (row->batch, row->record, cell).len == 0;
  if (cell >= 0 && !would_vanish &&
      (origin.slot < 0 ||
       cw_text_equal (value, row->writing->slots[origin.old_slot][row->writing->row])))
    put_source_cell (row, cell);
  else
    put_value (row, value, value.len == 0 && alone);
}

static int
find_cell (const Row *row, guint column)
{
  int source = row->format->layout->columns[column].source;
  return source >= 0 ? cw_batch_find_cell (row->batch, row->record, source) : -1;
}

static void
put_csv_row (Row *row)
{
  for (guint column = 0; column < row->format->layout->schema->n_columns; column++)
    put_column (row, column, find_cell (row, column));
}

/* The output's column for the record's @cell, or -1 where it is left out. */
static int
find_output (const Row *row, guint cell)
{
  return row->format->outputs[row->batch->columns[row->record->first + cell]];
}

static void
put_ccr_name (Row *row, guint column, int cell)
{
  if (cell >= 0 && !cw_output_layout_is_renamed (row->format->layout, column))
    put_source_cell (row, cell);
  else
    put_value (row, cw_text (row->format->layout->schema->columns[column].label), FALSE);
}

/* Counts, and with @put writes, the pairs of one kind that have a value but are not in the
 * record. */
static guint
add_ccr_pairs (Row *row, gboolean resources, gboolean put)
{
  const CwRowFormat *format = row->format;
  guint n = 0;
  for (guint column = 0; column < format->layout->schema->n_columns; column++)
    {
      int source = format->layout->columns[column].source;
      if (new_value (row, column).len == 0 || find_cell (row, column) >= 0 ||
          resources != (source >= 0 && cw_ccr_names_is_resource (format->source->ccr, source)))
        continue;
      n++;
      if (put)
        {
          put_ccr_name (row, column, -1);
          put_value (row, new_value (row, column), FALSE);
        }
    }
  return n;
}

/* Writes the count at @cell and its pairs. Returns the cell after them. */
static guint
put_ccr_pairs (Row *row, guint cell, gboolean resources)
{
  guint count = cw_ccr_read_count (row->batch, row->record, cell);
  guint n_added = add_ccr_pairs (row, resources, FALSE);
  guint n_kept = 0;
  for (guint i = 1; i <= count; i++)
    n_kept += find_output (row, cell + 2 * i) >= 0;
  if (n_kept + n_added == count)
    put_source_cell (row, cell);
  else
    {
      start_cell (row);
      g_string_append_printf (row->writing->bytes, "%u", n_kept + n_added);
    }

  if (n_added > 0 && !resources)
    add_ccr_pairs (row, FALSE, TRUE);
  for (guint value = cell + 2; value <= cell + 2 * count; value += 2)
    if (find_output (row, value) >= 0)
      {
        put_ccr_name (row, find_output (row, value), value - 1);
        put_column (row, find_output (row, value), value);
      }
  if (n_added > 0 && resources)
    add_ccr_pairs (row, TRUE, TRUE);
  return cell + 1 + 2 * count;
}

static void
put_ccr_row (Row *row)
{
  for (guint cell = 0; cell < CW_CCR_FIXED_CELLS; cell++)
    put_column (row, find_output (row, cell), cell);
  put_ccr_pairs (row, put_ccr_pairs (row, CW_CCR_FIXED_CELLS, FALSE), TRUE);
}

static gboolean
end_row (Row *row, CwText line_end, GError **error)
{
  g_string_append_len (row->writing->bytes, line_end.data, line_end.len);
  if (row->error != NULL)
    g_propagate_error (error, row->error);
  return row->error == NULL;
}

gboolean
cw_row_rewrite (const CwRowFormat *format, CwOutputRows *out, GError **error)
{
  const CwBatch *batch = cw_output_rows_get_batch (out);
  Row row = { format, out, batch, &cw_output_rows_get_records (out)[out->row] };
  if (format->style.ccr)
    put_ccr_row (&row);
  else
    put_csv_row (&row);

  gsize end = row.record->end;
  CwText own = { batch->data + end, cw_skip_line_end (batch->data, batch->len, end) - end };
  return end_row (&row, format->keeps_line_ends ? own : cw_text (format->style.newline), error);
}

gboolean
cw_row_write_cells (const CwRowFormat *format, const CwText *cells, guint n, CwOutputRows *out,
                    GError **error)
{
  Row row = { format, out };
  const char separator = cw_row_format_separator (format);
  for (guint i = 0; i < n; i++)
    {
      CwText cell = cells[i];
      gboolean formula = cw_row_format_protects (format, cell, FALSE);
      gboolean quoted = cell.len == 0 ? n == 1 : cw_text_is_padded (cell);
      if (G_UNLIKELY (formula || quoted || cw_csv_needs_quotes (cell, separator, TRUE) ||
                      (i == 0 && cw_row_format_starts_comment (format, cell))))
        put_value (&row, cell, quoted);
      else
        {
          start_cell (&row);
          g_string_append_len (out->bytes, cell.data, cell.len);
        }
    }
  return end_row (&row, cw_text (format->style.newline), error);
}

#include "formats/delimited/cw-sample.h"

#include "cw-limits.h"
#include "formats/delimited/cw-csv-parse.h"

static void
row_clear (gpointer row)
{
  g_ptr_array_unref (((CwSampleRow *) row)->cells);
}

static void
describe_record (CwSampleRow *row, const CwBatch *batch, CwArena *arena)
{
  const CwRecord *record = &batch->records[0];
  row->width = record->n_cells;
  for (guint cell = 0; cell < record->n_cells; cell++)
    {
      CwText raw = cw_batch_raw (batch, record, cell);
      if (cell < CW_MAX_COLUMNS)
        g_ptr_array_add (row->cells, cw_text_dup (cw_raw_value (raw, batch->syntax, arena)));
      if (!cw_raw_is_blank (raw, batch->syntax))
        {
          row->filled++;
          row->extent = cell + 1;
        }
    }
}

GArray *
cw_sample_rows (CwText text, gboolean whole_file, gsize offset, guint line, CwCsvSyntax syntax)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (CwSampleRow));
  g_array_set_clear_func (rows, row_clear);
  g_auto (CwBatch) batch = { .syntax = syntax };
  g_auto (CwArena) arena = { 0 };

  for (guint last_line = line + CW_SAMPLE_LINES; offset < text.len && line < last_line;)
    {
      const char *start = text.data + offset;
      gsize rest = text.len - offset, len = cw_csv_first_record (start, rest, syntax);
      if (len == rest && !whole_file && rows->len > 0)
        break;
      cw_batch_set_text (&batch, start, len);
      cw_csv_parse (&batch);

      CwSampleRow row = { offset, line, .cells = g_ptr_array_new_with_free_func (g_free) };
      if (batch.n_records > 0)
        describe_record (&row, &batch, &arena);
      else
        {
          row.width = row.filled = row.extent = 1;
          len = cw_csv_first_record (start, rest, (CwCsvSyntax){ 0 });
        }
      if (row.filled > 0)
        g_array_append_val (rows, row);
      else
        row_clear (&row);
      line += batch.n_records > 0 ? batch.n_lines : 1;
      offset += len;
    }
  return rows;
}

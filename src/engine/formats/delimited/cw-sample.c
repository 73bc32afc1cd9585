#include "formats/delimited/cw-sample.h"

#include "formats/delimited/cw-csv-parse.h"

static void
add_record (GArray *rows, guint line, gsize offset, const CwBatch *batch, CwArena *arena)
{
  const CwRecord *record = &batch->records[0];
  g_autofree CwText *cells = g_new (CwText, record->n_cells);
  for (guint cell = 0; cell < record->n_cells; cell++)
    cells[cell] = cw_raw_value (cw_batch_raw (batch, record, cell), batch->syntax, arena);
  cw_sample_add (rows, line, offset, cells, record->n_cells);
}

GArray *
cw_sample_rows (CwText text, gboolean whole_file, gsize offset, guint line, CwCsvSyntax syntax)
{
  GArray *rows = cw_sample_new ();
  g_auto (CwBatch) batch = { .syntax = syntax };
  g_auto (CwArena) arena = { 0 };

  for (guint last_line = line + CW_SAMPLE_LINES; offset < text.len && line < last_line;)
    {
      const char *start = text.data + offset;
      gsize rest = text.len - offset, len = cw_csv_first_record (start, rest, syntax);
      if (len == rest && !whole_file && rows->len > 0)
        break;
      if (cw_csv_is_comment (start, len, syntax))
        {
          line++;
          last_line++;
          offset += len;
          continue;
        }
      cw_batch_set_text (&batch, start, len);
      cw_csv_parse (&batch);

      if (batch.n_records > 0)
        add_record (rows, line, offset, &batch, &arena);
      else
        {
          CwSampleRow malformed = { offset, line, 1, 1, 1, g_ptr_array_new () };
          g_array_append_val (rows, malformed);
          len = cw_csv_first_record (start, rest, (CwCsvSyntax){ 0 });
        }
      line += batch.n_records > 0 ? batch.n_lines : 1;
      offset += len;
    }
  return rows;
}

#include "formats/delimited/cw-csv-text.h"

#include "formats/delimited/cw-csv-cell.h"
#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-delimited-private.h"
#include "io/cw-table-file.h"

typedef struct
{
  CwText text;
  const CwDelimitedSource *source;
  GString *out;
  gsize done;   /* how much of the text has been copied or passed over */
  guint64 line; /* on which that ends */
} Rewrite;

static CwText
peek_record (const Rewrite *self, CwCsvSyntax syntax)
{
  const char *start = self->text.data + self->done;
  return (CwText){ start, cw_csv_first_record (start, self->text.len - self->done, syntax) };
}

static void
pass (Rewrite *self, CwText text, gboolean copy)
{
  if (copy)
    g_string_append_len (self->out, text.data, (gssize) text.len);
  self->done += text.len;
  self->line += cw_count_lines (text.data, text.len);
}

static void
copy_to_line (Rewrite *self, guint64 line)
{
  while (self->line < line && self->done < self->text.len)
    pass (self, peek_record (self, (CwCsvSyntax){ 0 }), TRUE);
}

static void
put_cell (Rewrite *self, const CwTable *table, guint row, guint column, gboolean quoted)
{
  CwCsvSyntax syntax = self->source->blocks.syntax;
  CwText cell = cw_table_get (table, row, column);
  quoted = (quoted && cell.len > 0) || cw_table_is_quoted (table, row, column) ||
           cw_csv_needs_quotes (cell, syntax.delimiter, FALSE) ||
           (column == 0 && cw_csv_is_comment (cell.data, cell.len, syntax));
  cw_csv_append_prefixed (self->out, 0, cell, quoted, syntax.backslash);
}

static void
put_new_row (Rewrite *self, const CwTable *table, guint row)
{
  const CwDialect *dialect = &self->source->source.dialect;
  if (self->out->len > 0 && self->done == self->text.len &&
      !cw_is_line_end (self->out->str[self->out->len - 1]))
    g_string_append (self->out, dialect->newline);
  for (guint i = 0; i < table->schema->n_columns; i++)
    {
      g_string_append_len (self->out, &dialect->delimiter, i > 0);
      put_cell (self, table, row, i, FALSE);
    }
  g_string_append (self->out, dialect->newline);
}

/* Such quotes are the file's style, and stay when the cell changes. */
static gboolean
has_spare_quotes (const Rewrite *self, const CwTable *table, guint row, guint column)
{
  CwText cell = cw_table_get (table, row, column);
  return cw_table_is_quoted (table, row, column) && !cw_text_is_padded (cell) &&
         !cw_csv_needs_quotes (cell, self->source->blocks.syntax.delimiter, FALSE);
}

/* A short row stays as short as it can, and blank cells past the last column stay too. */
static void
put_old_row (Rewrite *self, CwText old, const CwTable *before, guint origin, const CwTable *after,
             guint row)
{
  guint width = before->schema->n_columns, end = after->schema->n_columns;
  while (end > 0 && end <= width &&
         cw_text_equal (cw_table_get (before, origin, end - 1), cw_table_get (after, row, end - 1)))
    end--;
  gsize kept = 0;
  if (end > 0)
    {
      g_auto (CwBatch) batch = { .syntax = self->source->blocks.syntax };
      cw_batch_set_text (&batch, old.data, old.len);
      cw_csv_parse (&batch);
      const CwRecord *record = batch.records;
      for (guint i = 0; i < end; i++)
        {
          g_string_append_len (self->out, &batch.syntax.delimiter, i > 0);
          if (i >= width ||
              !cw_text_equal (cw_table_get (before, origin, i), cw_table_get (after, row, i)))
            put_cell (self, after, row, i, i < width && has_spare_quotes (self, before, origin, i));
          else if (i < record->n_cells)
            g_string_append_len (self->out, cw_batch_raw (&batch, record, i).data,
                                 (gssize) cw_batch_raw (&batch, record, i).len);
        }
      kept = batch.ends[record->first + MIN (end, record->n_cells) - 1];
    }
  g_string_append_len (self->out, old.data + kept, (gssize) (old.len - kept));
}

static void
put_header (Rewrite *self, const CwSchema *schema)
{
  const CwSource *source = &self->source->source;
  CwText header = peek_record (self, self->source->blocks.syntax);
  gsize end = self->source->header.records[0].end;
  g_string_append_len (self->out, header.data, (gssize) end);
  for (guint i = source->schema->n_columns; i < schema->n_columns; i++)
    cw_csv_append_cell (g_string_append_c (self->out, source->dialect.delimiter),
                        cw_text (schema->columns[i].label), source->dialect.delimiter);
  g_string_append_len (self->out, header.data + end, (gssize) (header.len - end));
  pass (self, header, FALSE);
}

GBytes *
cw_csv_text_rewrite (GBytes *text, const CwSource *source, const CwTable *before,
                     const CwTable *after, const guint *origins)
{
  Rewrite self = { { g_bytes_get_data (text, NULL), g_bytes_get_size (text) },
                   cw_delimited_source_from (source),
                   g_string_sized_new (g_bytes_get_size (text)),
                   .line = 1 };
  CwCsvSyntax syntax = self.source->blocks.syntax;
  pass (&self, (CwText){ self.text.data, source->dialect.bom ? strlen ("\xef\xbb\xbf") : 0 }, TRUE);
  copy_to_line (&self, source->dialect.skip + 1);
  if (source->dialect.header)
    put_header (&self, after->schema);
  copy_to_line (&self, before->n_rows > 0 ? cw_table_get_line (before, 0)
                                          : self.line + MAX (source->options.under_header, 0));

  for (guint origin = 0, row = 0;; origin++)
    {
      for (; row < after->n_rows && origins[row] == G_MAXUINT; row++)
        put_new_row (&self, after, row);
      if (origin == before->n_rows)
        break;
      copy_to_line (&self, cw_table_get_line (before, origin));
      CwText old = peek_record (&self, syntax);
      if (row < after->n_rows && origins[row] == origin)
        put_old_row (&self, old, before, origin, after, row++);
      pass (&self, old, FALSE);
    }
  g_string_append_len (self.out, self.text.data + self.done, (gssize) (self.text.len - self.done));
  return g_string_free_to_bytes (self.out);
}

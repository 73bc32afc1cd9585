/* Writes rows by splicing new values into the file's own text, so that whatever lies between two
 * changed cells is copied whole. */

#include "formats/delimited/cw-row-format.h"

#include "cw-limits.h"
#include "formats/delimited/cw-csv-cell.h"
#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-row-rewrite.h"
#include "io/cw-table-file.h"

#define MOST_TEXT_AT_ONCE (4 * CW_MIB)
#define SHORT_STRETCH 512

CwRowFormat *
cw_row_format_new (const CwSource *source, CwSchema *schema, CwColumnOrigin *origins,
                   CwFormat format, char delimiter, gboolean protect_formulas)
{
  CwRowFormat *self = g_new (CwRowFormat, 1);
  *self =
      (CwRowFormat){ source, cw_schema_ref (schema), origins, format, delimiter, protect_formulas };
  self->edits = g_new (CwColumnOrigin, schema->n_columns);
  self->recoded = g_new0 (gboolean, source->schema->n_columns);
  for (int column = 0, previous = 0; column < (int) schema->n_columns; column++)
    {
      CwColumnOrigin origin = origins[column];
      if (origin.source >= 0)
        {
          previous = origin.source;
          self->recoded[origin.source] = origin.slot >= 0;
        }
      if (origin.slot >= 0)
        self->edits[self->n_edits++] =
            (CwColumnOrigin){ origin.source >= 0 ? origin.source : ~previous, origin.slot };
    }
  return self;
}

void
cw_row_format_free (CwRowFormat *format)
{
  cw_schema_unref (format->schema);
  g_free (format->origins);
  g_free (format->edits);
  g_free (format->recoded);
  g_free (format);
}

static guint
count_source_formulas (const CwRowFormat *format, const CwBatch *batch)
{
  const CwRecord *record = batch->records, *end = record + batch->n_records;
  guint n = 0;
  for (guint i = 0; i < batch->n_signed_cells; i++)
    {
      guint32 at = batch->signed_cells[i];
      while (record < end && at >= record->first + record->n_cells)
        record++;
      if (record == end || at < record->first)
        continue;
      guint column = batch->columns != NULL ? batch->columns[at] : at - record->first;
      if (column == CW_NO_COLUMN || format->recoded[column])
        continue;
      CwText raw = cw_batch_raw (batch, record, at - record->first);
      n += cw_text_is_formula (cw_raw_is_quoted (raw, batch->syntax) ? cw_raw_inside (raw) : raw);
    }
  return n;
}

static guint
count_formulas (const CwRowFormat *format, const CwRowWriting *writing)
{
  guint n = count_source_formulas (format, writing->batch);
  for (guint i = 0; i < format->n_edits; i++)
    {
      const CwText *values = writing->slots[format->edits[i].slot];
      for (guint row = 0; row < writing->batch->n_records; row++)
        if (G_UNLIKELY (cw_starts_formula (values[row].data[0])))
          n += cw_text_is_formula (values[row]);
    }
  return n;
}

/* May write up to CW_TEXT_SLACK bytes too many, which is quicker than stopping. */
static inline char *
copy_stretch (char *out, const char *from, gsize len)
{
  if (G_UNLIKELY (len > SHORT_STRETCH))
    return mempcpy (out, from, len);
  gsize i = 0;
  do
    memcpy (out + i, from + i, CW_TEXT_SLACK);
  while ((i += CW_TEXT_SLACK) < len);
  return out + len;
}

/* Makes room for @more bytes at @out. Returns where that is now. */
static inline char *
make_room (GString *text, char *out, gsize more)
{
  gsize len = out - text->str;
  if (G_LIKELY (len + more + CW_TEXT_SLACK < text->allocated_len))
    return out;
  g_string_set_size (text, len + more + CW_TEXT_SLACK);
  return text->str + len;
}

/* Splices rows until one needs rewriting, or does not follow the one before in the text. */
static void
splice_rows (const CwRowFormat *format, CwRowWriting *writing)
{
  const CwBatch *batch = writing->batch;
  const char *data = batch->data;
  const guint width = format->source->schema->n_columns;
  const char separator = cw_row_format_separator (format);
  const gboolean quotes = batch->syntax.quotes;
  GString *text = writing->text;
  char *out = text->str + text->len;
  gsize copied = batch->records[writing->row].start, next = copied;

  guint row = writing->row;
  for (; row < batch->n_records && (gsize) (out - text->str) < MOST_TEXT_AT_ONCE; row++)
    {
      const CwRecord *record = &batch->records[row];
      const guint32 *ends = batch->ends + record->first;
      if (G_UNLIKELY (record->start != next || record->n_cells != width ||
                      ends[width - 1] != record->end))
        break;

      const gsize len_before = out - text->str, copied_before = copied;
      for (const CwColumnOrigin *edit = format->edits; edit < format->edits + format->n_edits;
           edit++)
        {
          CwText value = writing->slots[edit->slot][row];
          gboolean added = edit->source < 0;
          if (!added && cw_text_equal (value, writing->slots[edit->source][row]))
            continue;
          gboolean quoted = cw_csv_needs_quotes (value, separator, TRUE) ||
                            (value.len == 0 && format->delimiter == 0);
          if (G_UNLIKELY (quoted && !quotes))
            {
              out = text->str + len_before;
              copied = copied_before;
              goto done;
            }

          gsize end = ends[added ? ~edit->source : edit->source];
          gsize start = added               ? end
                        : edit->source == 0 ? record->start
                                            : ends[edit->source - 1] + 1;
          out = make_room (text, out, start - copied + 2 * value.len + 4);
          out = copy_stretch (out, data + copied, start - copied);
          *out = format->delimiter;
          out += added;
          out = G_UNLIKELY (quoted) ? cw_csv_put_quoted (out, 0, value)
                                    : copy_stretch (out, value.data, value.len);
          copied = end;
        }
      next = cw_skip_line_end (data, batch->len, record->end);
    }

done:
  out = copy_stretch (make_room (text, out, next - copied), data + copied, next - copied);
  text->len = out - text->str;
  writing->row = row;
}

gboolean
cw_row_format_write (const CwRowFormat *format, CwRowWriting *writing, GError **error)
{
  const CwBatch *batch = writing->batch;
  if (writing->row == 0)
    writing->n_formulas = count_formulas (format, writing);
  gboolean can_splice = batch->columns == NULL && batch->syntax.delimiter == format->delimiter &&
                        !(format->protect_formulas && writing->n_formulas > 0);

  g_string_truncate (writing->text, 0);
  while (writing->row < batch->n_records && writing->text->len < MOST_TEXT_AT_ONCE)
    {
      guint first = writing->row;
      if (can_splice)
        splice_rows (format, writing);
      if (writing->row > first)
        continue;
      if (!cw_row_rewrite (format, writing, error))
        return FALSE;
      writing->row++;
    }
  return TRUE;
}

/* A CC Record file has no header of its own to give a CSV file. */
static void
make_header (const CwSource *source, CwBatch *header)
{
  g_autoptr (GString) line = g_string_new (NULL);
  for (guint i = 0; i < source->schema->n_columns; i++)
    {
      if (i > 0)
        g_string_append_c (line, ',');
      cw_csv_append_cell (line, cw_text (source->schema->columns[i].label), ',');
    }
  g_string_append (line, source->dialect.newline);
  cw_batch_set_text (header, line->str, line->len);
  header->syntax = (CwCsvSyntax){ ',', TRUE };
  cw_csv_parse (header);
}

gboolean
cw_row_format_write_header (const CwRowFormat *format, GString *text, guint64 *n_formulas,
                            GError **error)
{
  g_auto (CwBatch) made = { 0 };
  if (format->source->ccr != NULL && format->format == CW_FORMAT_CSV)
    make_header (format->source, &made);

  guint n_slots = format->source->schema->n_columns;
  for (guint i = 0; i < format->n_edits; i++)
    n_slots = MAX (n_slots, (guint) format->edits[i].slot + 1);
  g_auto (CwArena) arena = { 0 };
  g_autofree CwText *labels = g_new (CwText, format->schema->n_columns);
  g_autofree CwText **slots = g_new0 (CwText *, n_slots);
  for (guint column = 0; column < format->schema->n_columns; column++)
    {
      CwColumnOrigin origin = format->origins[column];
      labels[column] = cw_arena_copy (&arena, cw_text (format->schema->columns[column].label));
      if (origin.slot >= 0)
        slots[origin.slot] = &labels[column];
      if (origin.source >= 0)
        slots[origin.source] = &labels[column];
    }

  CwRowWriting writing = { made.n_records > 0 ? &made : &format->source->header, slots, text,
                           &arena };
  gboolean written = cw_row_format_write (format, &writing, error);
  *n_formulas += writing.n_formulas;
  return written;
}

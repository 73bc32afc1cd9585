/* Writes rows by splicing new values into the file's own text, so that whatever lies between two
 * changed cells is copied whole. */

#include "formats/delimited/cw-row-format.h"

#include "cw-limits.h"
#include "formats/delimited/cw-csv-cell.h"
#include "formats/delimited/cw-row-rewrite.h"

#define MOST_TEXT_AT_ONCE (4 * CW_MIB)
#define SHORT_COPY 512
#define ROWS_AHEAD 16

static gboolean
keeps_columns (const CwOutputLayout *layout)
{
  int next = 0;
  for (guint column = 0; column < layout->schema->n_columns; column++)
    {
      int source = layout->columns[column].source;
      if (source >= 0 ? source != next++ : next == 0)
        return FALSE;
    }
  return next == (int) layout->source->schema->n_columns;
}

CwRowFormat *
cw_row_format_new (const CwOutputLayout *layout, const CwTextStyle *style)
{
  CwRowFormat *self = g_new (CwRowFormat, 1);
  *self = (CwRowFormat){ layout, *style, cw_delimited_source_from (layout->source) };
  self->edits = g_new (CwOutputColumn, layout->schema->n_columns);
  self->outputs = g_new (int, layout->source->schema->n_columns);
  for (guint column = 0; column < layout->source->schema->n_columns; column++)
    self->outputs[column] = -1;
  for (int column = 0, previous = 0; column < (int) layout->schema->n_columns; column++)
    {
      CwOutputColumn from = layout->columns[column];
      if (from.source >= 0)
        self->outputs[previous = from.source] = column;
      else
        from.source = ~previous;
      if (from.slot >= 0)
        self->edits[self->n_edits++] = from;
    }
  self->keeps_line_ends = g_str_equal (layout->source->dialect.newline, style->newline);
  self->can_splice = self->source != NULL && self->source->ccr == NULL && self->keeps_line_ends &&
                     cw_csv_syntax_equal (self->source->blocks.syntax, style->syntax) &&
                     keeps_columns (layout);
  return self;
}

void
cw_row_format_free (CwRowFormat *format)
{
  g_free (format->edits);
  g_free (format->outputs);
  g_free (format);
}

static guint
count_copied_formulas (const CwRowFormat *format, const CwOutputRows *writing)
{
  const CwBatch *batch = cw_output_rows_get_batch (writing);
  const CwRecord *records = cw_output_rows_get_records (writing);
  const CwRecord *record = records, *end = record + writing->map.n;
  guint n = 0;
  for (guint i = 0; i < batch->n_signed_cells; i++)
    {
      guint32 at = batch->signed_cells[i];
      while (record < end && at >= record->first + record->n_cells)
        record++;
      if (record == end || at < record->first)
        continue;
      guint column = batch->columns != NULL ? batch->columns[at] : at - record->first;
      if (column == CW_NO_COLUMN || format->outputs[column] < 0 ||
          !cw_text_is_live_formula (cw_batch_peek (batch, record, at - record->first)))
        continue;
      for (const CwRecord *copy = record; copy < end && copy->first == record->first; copy++)
        n += !cw_output_rows_is_new (writing, format->outputs[column], copy - records);
    }
  return n;
}

static gboolean
protects_some_cell (const CwRowFormat *format, const CwOutputRows *writing)
{
  const CwBatch *batch = cw_output_rows_get_batch (writing);
  const CwRecord *record = &cw_output_rows_get_records (writing)[writing->row];
  for (guint cell = 0; cell < record->n_cells; cell++)
    if (cw_row_format_protects (format, cw_batch_peek (batch, record, cell), TRUE))
      return TRUE;
  return FALSE;
}

/* A batch's first row is always written, so that long comments before it are not written again. */
static inline gboolean
has_room (const CwOutputRows *writing)
{
  return writing->row == 0 || writing->bytes->len < MOST_TEXT_AT_ONCE;
}

/* May write up to CW_TEXT_SLACK bytes too many, which is quicker than stopping. */
static inline char *
copy_bytes (char *out, const char *from, gsize len)
{
  if (G_UNLIKELY (len > SHORT_COPY))
    return mempcpy (out, from, len);
  gsize i = 0;
  do
    memcpy (out + i, from + i, CW_TEXT_SLACK);
  while ((i += CW_TEXT_SLACK) < len);
  return out + len;
}

/* Reads no further than it must, since the next line of the cache would be another miss. */
static inline char *
copy_value (char *out, CwText value)
{
  if (value.len > CW_VECTOR_SIZE)
    return copy_bytes (out, value.data, value.len);
  memcpy (out, value.data, CW_VECTOR_SIZE);
  return out + value.len;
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
splice_rows (const CwRowFormat *format, CwOutputRows *writing, guint end_row)
{
  const CwBatch *batch = cw_output_rows_get_batch (writing);
  const CwRecord *records = cw_output_rows_get_records (writing);
  const char *data = batch->data;
  const guint width = format->layout->source->schema->n_columns;
  const char delimiter = format->style.syntax.delimiter;
  const char separator = cw_row_format_separator (format);
  const gboolean quotes = batch->syntax.quotes;
  GString *text = writing->bytes;
  char *out = text->str + text->len;
  gsize copied = records[writing->row].start, next = copied;

  guint row = writing->row;
  for (; row < end_row && (gsize) (out - text->str) < MOST_TEXT_AT_ONCE; row++)
    {
      const CwRecord *record = &records[row];
      const guint32 *ends = batch->ends + record->first;
      if (G_UNLIKELY (record->start != next || record->n_cells != width ||
                      ends[width - 1] != record->end))
        break;

      const gsize len_before = out - text->str, copied_before = copied;
      for (const CwOutputColumn *edit = format->edits; edit < format->edits + format->n_edits;
           edit++)
        {
          /* The new values of a large table are scattered, and mostly out of the cache. */
          __builtin_prefetch (writing->slots[edit->slot][MIN (row + ROWS_AHEAD, end_row - 1)].data);
          CwText value = writing->slots[edit->slot][row];
          gboolean added = edit->source < 0;
          if (!added && cw_text_equal (value, writing->slots[edit->old_slot][row]))
            continue;
          gboolean quoted = cw_csv_needs_quotes (value, separator, TRUE) ||
                            (value.len == 0 && delimiter == 0) ||
                            (edit->source == 0 && cw_row_format_starts_comment (format, value));
          if (G_UNLIKELY ((quoted && !quotes) || cw_row_format_protects (format, value, FALSE)))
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
          out = copy_bytes (out, data + copied, start - copied);
          *out = delimiter;
          out += added;
          out = G_UNLIKELY (quoted) ? cw_csv_put_quoted (out, 0, value, batch->syntax.backslash)
                                    : copy_value (out, value);
          copied = end;
        }
      next = cw_skip_line_end (data, batch->len, record->end);
    }

done:
  out = copy_bytes (make_room (text, out, next - copied), data + copied, next - copied);
  text->len = out - text->str;
  writing->row = row;
}

static gboolean
write_records (const CwRowFormat *format, CwOutputRows *writing, guint end, GError **error)
{
  while (writing->row < end && has_room (writing))
    {
      guint first = writing->row;
      if (format->can_splice && format->style.protect != CW_PROTECT_ALL)
        splice_rows (format, writing, end);
      else if (format->can_splice && !protects_some_cell (format, writing))
        splice_rows (format, writing, first + 1);
      if (writing->row == first && !cw_row_rewrite (format, writing, error))
        return FALSE;
      writing->row += writing->row == first;

      /* A file's last record may lack its line ending, which it needs if it is repeated. */
      if (G_UNLIKELY (writing->map.from != NULL) && writing->row < writing->map.n &&
          format->keeps_line_ends &&
          cw_output_rows_get_records (writing)[writing->row - 1].end >=
              cw_output_rows_get_batch (writing)->len)
        g_string_append (writing->bytes, format->style.newline);
    }
  return TRUE;
}

/* For rows of another format. @columns has the cells of each of the output's. */
static gboolean
write_cells (const CwRowFormat *format, CwOutputRows *writing, const CwText *const *columns,
             guint end, GError **error)
{
  guint width = format->layout->schema->n_columns;
  g_autofree CwText *cells = g_new (CwText, width);
  for (; writing->row < end && has_room (writing); writing->row++)
    {
      for (guint column = 0; column < width; column++)
        cells[column] = columns[column][writing->row];
      if (!cw_row_write_cells (format, cells, width, writing, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_strings (const CwRowFormat *format, const char *const *strings, CwOutputRows *writing,
               GError **error)
{
  guint n = g_strv_length ((GStrv) strings);
  g_autofree CwText *cells = g_new (CwText, n + 1);
  for (guint i = 0; i < n; i++)
    cells[i] = cw_arena_copy (writing->arena, cw_text (strings[i]));
  return cw_row_write_cells (format, cells, n, writing, error);
}

static gboolean
write_aside (const CwRowFormat *format, const CwAside *aside, CwOutputRows *writing, GError **error)
{
  g_autofree const char **cells = cw_output_layout_place_aside (format->layout, aside);
  gboolean is_copied = format->source != NULL, protects = FALSE;
  for (guint i = 0; cells[i] != NULL; i++)
    {
      protects |= cw_row_format_protects (format, cw_text (cells[i]), is_copied);
      writing->other_count += is_copied && cw_text_is_live_formula (cw_text (cells[i]));
    }
  gboolean as_it_is =
      !aside->in_columns || (format->can_splice && format->layout->schema->n_columns ==
                                                       format->layout->source->schema->n_columns);
  if (aside->raw != NULL && as_it_is && !protects)
    {
      g_string_append (writing->bytes, aside->raw);
      return TRUE;
    }

  /* A comment is to stay one. */
  CwRowFormat plain = *format;
  plain.style.syntax.comment = aside->in_columns ? format->style.syntax.comment : NULL;
  plain.style.protect = protects ? format->style.protect : CW_PROTECT_NONE;
  return write_strings (&plain, cells, writing, error);
}

gboolean
cw_row_format_write (const CwRowFormat *format, CwOutputRows *writing, GError **error)
{
  const CwRows *rows = writing->rows;
  guint width = format->layout->schema->n_columns;
  g_autofree const CwText **columns = format->source == NULL ? g_new (const CwText *, width) : NULL;
  for (guint column = 0; columns != NULL && column < width; column++)
    columns[column] = cw_output_rows_get_column (writing, column);
  if (writing->row == 0 && format->source != NULL)
    writing->data = cw_row_map_apply (writing->map, cw_output_rows_get_batch (writing)->records,
                                      sizeof (CwRecord), writing->arena);
  if (writing->row == 0)
    writing->other_count = format->source != NULL && format->style.protect == CW_PROTECT_WRITTEN
                               ? count_copied_formulas (format, writing)
                               : 0;

  /* An aside goes out with the row before it, so that a later call does not repeat it. */
  guint n_asides = rows->asides != NULL && !format->layout->joined ? rows->asides->len : 0;
  guint resumed_at = writing->row;
  for (guint i = 0; i <= n_asides; i++)
    {
      const CwAside *aside = i < n_asides ? &g_array_index (rows->asides, CwAside, i) : NULL;
      guint end = aside != NULL ? cw_row_map_find (writing->map, aside->before) : writing->map.n;
      if (aside != NULL && resumed_at > 0 && end <= resumed_at)
        continue;
      if (columns != NULL ? !write_cells (format, writing, columns, end, error)
                          : !write_records (format, writing, end, error))
        return FALSE;
      if (aside == NULL || writing->row < end)
        break;
      if (!write_aside (format, aside, writing, error))
        return FALSE;
    }
  return TRUE;
}

/* The file's own header keeps its bytes, but for the labels that are new. */
static gboolean
rewrite_header (const CwRowFormat *format, CwOutputRows *head, GError **error)
{
  const CwOutputLayout *layout = format->layout;
  guint width = layout->schema->n_columns;
  g_autofree CwOutputColumn *columns = g_new (CwOutputColumn, width);
  g_autofree CwText *labels = g_new (CwText, width + 1);
  g_autofree CwText **slots = g_new (CwText *, width + 1);
  for (guint i = 0; i < width; i++)
    {
      int source = layout->columns[i].source;
      gboolean is_new = source < 0 || cw_output_layout_is_renamed (layout, i);
      columns[i] = (CwOutputColumn){ source, is_new ? (int) i : -1, is_new ? (int) width : -1 };
      labels[i] = cw_arena_copy (head->arena, cw_text (layout->schema->columns[i].label));
      slots[i] = &labels[i];
    }
  labels[width] = cw_text (NULL);
  slots[width] = &labels[width];

  CwOutputLayout labelled = { layout->source, layout->schema, columns };
  g_autoptr (CwRowFormat) own = cw_row_format_new (&labelled, &format->style);
  CwDelimitedRows header = { .rows.n = 1, .batch = format->source->header };
  CwOutputRows writing = { &labelled,   &header.rows, slots,
                           head->arena, .map.n = 1,   .bytes = head->bytes };
  gboolean written = cw_row_format_write (own, &writing, error);
  head->count += writing.count;
  head->other_count += writing.other_count;
  return written;
}

gboolean
cw_row_format_write_head (const CwRowFormat *format, CwOutputRows *head, GError **error)
{
  const CwOutputLayout *layout = format->layout;
  const CwSource *source = layout->source;
  for (guint i = 0; source->preamble != NULL && !layout->joined && i < source->preamble->len; i++)
    if (!write_aside (format, &g_array_index (source->preamble, CwAside, i), head, error))
      return FALSE;

  /* A CC Record file has no header of its own to give a CSV file. */
  gboolean written = TRUE;
  if (format->source != NULL && format->source->header.n_records > 0)
    written = rewrite_header (format, head, error);
  else if (!format->style.ccr && (source->dialect.header || source->dialect.ccr))
    {
      g_autofree const char **labels = g_new0 (const char *, layout->schema->n_columns + 1);
      for (guint i = 0; i < layout->schema->n_columns; i++)
        labels[i] = layout->schema->columns[i].label;
      written = write_strings (format, labels, head, error);
    }
  return written;
}

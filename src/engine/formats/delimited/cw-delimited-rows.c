/* From a source's records to its rows, and what there is to say about them. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"
#include "cw-problem-groups.h"
#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-delimited-private.h"
#include "io/bytes/cw-encoding.h"
#include "io/cw-closing-lines.h"
#include "io/cw-edge-rows.h"
#include "io/cw-header.h"
#include "io/cw-record-filter.h"
#include "io/cw-total-words.h"

static gboolean
is_blank_from (const CwBatch *batch, const CwRecord *record, guint cell)
{
  for (; cell < record->n_cells; cell++)
    if (!cw_text_is_blank (cw_batch_peek (batch, record, cell)))
      return FALSE;
  return TRUE;
}

static void
check_cell_sizes (CwBatch *batch)
{
  for (guint row = 0; row < batch->n_records; row++)
    {
      const CwRecord *record = &batch->records[row];
      for (guint cell = 0;
           cell < record->n_cells && record->end - record->start > CW_MAX_CELL_BYTES; cell++)
        if (cw_batch_peek (batch, record, cell).len > CW_MAX_CELL_BYTES)
          cw_batch_set_fault (batch, CW_FAULT_LONG_CELL, record->start, row);
    }
}

/* Whether @record is what was left of an aside. Gives the asides their places on the way. */
static gboolean
passes_aside (const CwBatch *batch, CwRows *rows, const CwRecord *record, guint kept, guint *next)
{
  while (*next < batch->asides->len &&
         g_array_index (batch->asides, CwSpan, *next).end <= record->start)
    ++*next;
  if (*next == batch->asides->len ||
      g_array_index (batch->asides, CwSpan, *next).start > record->start)
    return FALSE;
  g_array_index (rows->asides, CwAside, *next).before = kept;
  return TRUE;
}

static gboolean
keeps_blank (const CwDelimitedSource *self, const CwBatch *batch, const CwRecord *record,
             guint width)
{
  return record->start >= batch->records_start && record->start < batch->records_end &&
         (width == 1 || (self->source.options.blank_rows == CW_BLANK_ROWS_KEEP && width > 0 &&
                         record->n_cells > 1));
}

static void
count_short (CwBatch *batch, CwRows *rows, const CwRecord *record)
{
  if (batch->n_short++ == 0)
    batch->first_short = record->start;
  if (rows->fewest_cells == 0 || record->n_cells < rows->fewest_cells)
    rows->fewest_cells = record->n_cells;
  rows->ends_short = batch->last && record->end == batch->len;
}

/* Whether @record may be like "North Total,,5". Its second cell is empty, in quotes or not. */
static inline gboolean
may_end_group (const CwBatch *batch, const CwRecord *record, const guint8 *total_filter)
{
  const guint32 *ends = &batch->ends[record->first];
  return record->n_cells > 2 && G_UNLIKELY (ends[1] - ends[0] <= strlen (",\"\"")) &&
         cw_total_filter_passes_end (total_filter, cw_batch_raw (batch, record, 0));
}

/* The records at the start that shape_rows() would leave as they are: in most batches, all. */
static guint
count_plain_rows (const CwBatch *batch, guint width, const guint8 *total_filter)
{
  const guchar delimiter = batch->syntax.delimiter;
  const CwRecord *record = batch->records, *end = record + batch->n_records;
  for (; record < end; record++)
    {
      const char *text = batch->data + record->start;
      if (record->n_cells != width || (guchar) *text <= '"' || (guchar) *text == delimiter ||
          total_filter[cw_total_filter_hash (text)] || may_end_group (batch, record, total_filter))
        break;
    }
  return record - batch->records;
}

/* Drops blank records and asides, and holds the others to @width, unless that is 0. */
static void
shape_rows (const CwDelimitedSource *self, CwBatch *batch, CwRows *rows, guint width)
{
  const guchar delimiter = batch->syntax.delimiter;
  const gboolean has_asides = batch->asides != NULL;
  const guint8 *total_filter = cw_total_filter_get ();
  guint kept = has_asides ? 0 : count_plain_rows (batch, width, total_filter), next_aside = 0;
  for (guint row = kept; row < batch->n_records; row++)
    {
      CwRecord record = batch->records[row];
      if (G_UNLIKELY (has_asides) && passes_aside (batch, rows, &record, kept, &next_aside))
        continue;
      const char *text = batch->data + record.start;
      if (G_UNLIKELY ((guchar) *text <= '"' || (guchar) *text == delimiter))
        {
          if (!keeps_blank (self, batch, &record, width) && is_blank_from (batch, &record, 0))
            {
              batch->n_blank++;
              batch->blank_records |= record.n_cells > 1;
              continue;
            }
          while (text < batch->data + record.end &&
                 ((guchar) *text <= '"' || (guchar) *text == delimiter))
            text++;
        }
      if (G_UNLIKELY (record.n_cells != width) && width > 0)
        {
          if (!is_blank_from (batch, &record, width))
            {
              cw_batch_set_fault (batch, CW_FAULT_EXTRA_CELL, record.start, kept);
              return;
            }
          if (record.n_cells < width && self->source.options.short_rows != CW_SHORT_ROWS_PAD)
            count_short (batch, rows, &record);
          record.n_cells = MIN (record.n_cells, width);
        }
      batch->records[kept++] = record;
      if (G_UNLIKELY (total_filter[cw_total_filter_hash (text)] ||
                      may_end_group (batch, &record, total_filter)))
        cw_rows_try_subtotal (rows, kept - 1, width);
    }
  batch->n_records = kept;
}

static void
drop_final_blank_lines (CwBatch *batch)
{
  while (batch->n_records > 0 &&
         batch->records[batch->n_records - 1].start == batch->records[batch->n_records - 1].end)
    {
      batch->n_records--;
      batch->n_blank++;
    }
}

static void
source_parse (const CwSource *source, CwRows *rows)
{
  const CwDelimitedSource *self = (const CwDelimitedSource *) source;
  CwBatch *batch = &((CwDelimitedRows *) rows)->batch;
  cw_csv_parse (batch);
  if (batch->len > CW_MAX_CELL_BYTES)
    check_cell_sizes (batch);
  shape_rows (self, batch, rows, self->ccr != NULL ? 0 : source->schema->n_columns);
  if (self->blocks.one_column && batch->last && batch->fault == CW_FAULT_NONE)
    drop_final_blank_lines (batch);
  if (self->ccr != NULL && source->schema != NULL)
    cw_ccr_names_assign_columns (self->ccr, batch);
  rows->n = batch->n_records;
  batch->n_blank += batch->n_trimmed;

  /* Those past a fault have no place, and must not go out before the rows. */
  for (guint i = 0; rows->asides != NULL && i < rows->asides->len; i++)
    if (rows->n == 0 ||
        g_array_index (batch->asides, CwSpan, i).start > batch->records[rows->n - 1].start)
      g_array_index (rows->asides, CwAside, i).before = rows->n;
}

static void
describe_fault (const CwDelimitedSource *self, const CwBatch *batch, gulong line, GError **error)
{
  const char *name = self->blocks.input->name;
  switch (batch->fault)
    {
    case CW_FAULT_ENCODING:
      cw_fail_undecodable (name, line, self->source.encoding, batch->data[batch->fault_at], error);
      break;
    case CW_FAULT_OPEN_QUOTE:
      if (batch->cut)
        cw_fail (
            error, CW_ERROR_LIMIT, "quotes",
            _ ("%s, line %lu: a quote opens here and is not closed within 64 MiB, the limit for a record. Close it or, if quotes are plain text in this file, turn “%s” off."),
            name, line, cw_key_label ("quotes"));
      else
        cw_fail (
            error, CW_ERROR_FILE, "quotes",
            _ ("%s, line %lu: a quote opens here and is never closed. Close it or, if quotes are plain text in this file, turn “%s” off."),
            name, line, cw_key_label ("quotes"));
      break;
    case CW_FAULT_TEXT_AFTER_QUOTE:
      cw_fail (
          error, CW_ERROR_FILE, "quotes",
          _ ("%s, line %lu: the quote that opens here is closed with text after it. Double the quotes inside the cell or, if quotes are plain text in this file, turn “%s” off."),
          name, line, cw_key_label ("quotes"));
      break;
    case CW_FAULT_EXTRA_CELL:
      cw_fail (
          error, CW_ERROR_FILE, "delimiter",
          g_dngettext (
              GETTEXT_PACKAGE,
              "%s, line %lu: the row has more cells than the table’s %u column. Put quotes round any cell that holds the delimiter, or check “%s” and “%s”.",
              "%s, line %lu: the row has more cells than the table’s %u columns. Put quotes round any cell that holds the delimiter, or check “%s” and “%s”.",
              self->source.schema->n_columns),
          name, line, self->source.schema->n_columns, cw_key_label ("delimiter"),
          cw_key_label ("skip"));
      break;
    case CW_FAULT_LONG_CELL:
      cw_fail (
          error, CW_ERROR_LIMIT, "quotes",
          _ ("%s, line %lu: a cell is over the limit of 16 MiB. Shorten it, or look for a stray quote."),
          name, line);
      break;
    case CW_FAULT_LONG_RECORD:
      cw_fail (
          error, CW_ERROR_LIMIT, "path",
          _ ("%s, line %lu: the record is over the limit of 64 MiB. Check that the file is a table."),
          name, line);
      break;
    case CW_FAULT_MANY_COLUMNS:
      cw_fail (
          error, CW_ERROR_LIMIT, "delimiter",
          _ ("%s, line %lu: the table is over the limit of 16,384 columns. Split it, or check “%s”."),
          name, line, cw_key_label ("delimiter"));
      break;
    case CW_FAULT_CCR_COUNT:
      cw_fail (
          error, CW_ERROR_FILE, "format",
          _ ("%s, line %lu: the record’s counts of identifiers and resources disagree with its cells. Mend the record or, if this is no CC Record file, set “%s” to CSV."),
          name, line, cw_key_label ("format"));
      break;
    default:
      cw_fail (error, CW_ERROR_FILE, "path",
               _ ("%s, line %lu: the file changed while it was being read. Run again."), name,
               line);
    }
}

gboolean
cw_delimited_check_batch (const CwDelimitedSource *self, const CwBatch *batch, guint64 line,
                          GError **error)
{
  GError *fault = NULL;
  if (batch->fault != CW_FAULT_NONE)
    {
      line += cw_count_lines (batch->data, batch->fault_at);
      describe_fault (self, batch, line, &fault);
      cw_error_get_place (fault)->line = line;
    }
  else if (batch->read_error != NULL)
    fault = g_error_copy (batch->read_error);
  else
    return TRUE;
  g_propagate_error (error, fault);
  return FALSE;
}

static void
advise_on_fault (const CwDelimitedSource *self, const CwBatch *batch, GError *error)
{
  if (batch->fault != CW_FAULT_OPEN_QUOTE && batch->fault != CW_FAULT_TEXT_AFTER_QUOTE &&
      batch->fault != CW_FAULT_EXTRA_CELL && batch->fault != CW_FAULT_CCR_COUNT)
    return;
  gsize start = batch->fault_at;
  while (start > 0 && !cw_is_line_end (batch->data[start - 1]))
    start--;
  CwText rest = { batch->data + start, batch->len - start };
  CwText line = { rest.data, cw_csv_first_record (rest.data, rest.len, (CwCsvSyntax){ 0 }) };
  if (!batch->syntax.backslash && memmem (line.data, line.len, "\\\"", 2) != NULL)
    {
      g_autofree char *advice =
          g_strdup_printf (_ ("If \\\" stands for a quote in this file, set “%s” to “%s”."),
                           cw_key_label ("escape"), cw_key_value_label ("escape", "backslash"));
      cw_error_append (error, advice);
      return;
    }

  guint64 n_after = 0;
  for (gsize at = line.len; at + 1 < rest.len; at++)
    n_after += cw_is_line_end (rest.data[at - 1]) && !cw_is_line_end (rest.data[at]);
  cw_edge_rows_advise (error, line, self->source.n_rows + batch->n_records,
                       batch->last ? n_after : G_MAXUINT64);
}

static void
source_settle (CwSource *source, CwRows *rows)
{
  CwDelimitedSource *self = (CwDelimitedSource *) source;
  const CwBatch *batch = &((CwDelimitedRows *) rows)->batch;
  CwTally *tally = &self->tally;
  ((CwDelimitedRows *) rows)->line = tally->line;
  if (!cw_delimited_check_batch (self, batch, tally->line, &rows->error))
    {
      advise_on_fault (self, batch, rows->error);
      return;
    }
  if (tally->n_short == 0 && batch->n_short > 0)
    tally->first_short_line = tally->line + cw_count_lines (batch->data, batch->first_short);
  tally->n_short += batch->n_short;
  tally->n_blank += batch->n_blank;
  tally->keepable |=
      batch->blank_records && source->options.blank_rows != CW_BLANK_ROWS_KEEP && self->ccr == NULL;
  tally->line += batch->n_lines;
}

static void
source_remark (const CwSource *source, GPtrArray *problems)
{
  const CwDelimitedSource *self = (const CwDelimitedSource *) source;
  const CwTally *tally = &self->tally;
  const char *name = source->origin.name;
  if (self->n_passed_over > 0)
    cw_remark_on_titles (name, source->dialect.skip - source->preamble->len, problems);
  if (tally->keepable)
    cw_remark_on_blank_rows (name, tally->n_blank, problems);
  else
    cw_remark_on_blank_lines (name, tally->n_blank, problems);
  if (tally->n_short > 0)
    {
      GError *warning = cw_error_set_topic (
          "short rows",
          cw_problems_add (
              problems, CW_ERROR_WARNING, NULL,
              g_dngettext (GETTEXT_PACKAGE, "%s: %'lu short row lacks its last cells, on line %lu.",
                           "%s: %'lu short rows lack their last cells, the first on line %lu.",
                           tally->n_short),
              name, (gulong) tally->n_short, (gulong) tally->first_short_line));
      cw_error_get_place (warning)->line = tally->first_short_line;
    }
}

static void
rows_free (CwRows *rows)
{
  cw_batch_clear (&((CwDelimitedRows *) rows)->batch);
  g_free (rows);
}

static void
rows_get_column (const CwRows *rows, guint column, guint first, guint n, CwText *cells,
                 guint8 *marks, CwArena *arena)
{
  /* A copy, which the compiler knows that the stores below leave alone. */
  const CwBatch copy = ((const CwDelimitedRows *) rows)->batch, *batch = &copy;
  for (guint row = 0; row < n; row++)
    {
      const CwRecord *record = &batch->records[first + row];
      int cell = cw_batch_find_cell (batch, record, column);
      CwText raw = cell < 0 ? (CwText){ batch->data, 0 } : cw_batch_raw (batch, record, cell);
      CwText value = cw_raw_value (raw, batch->syntax, arena);
      cells[row] = value;
      if (marks != NULL)
        marks[row] = value.len != raw.len ? CW_MARK_QUOTED : 0;
    }
}

static void
rows_get_lines (const CwRows *rows, guint n, guint64 *lines)
{
  const CwBatch *batch = &((const CwDelimitedRows *) rows)->batch;
  guint64 line = ((const CwDelimitedRows *) rows)->line;
  gboolean line_a_row = batch->n_lines == batch->n_records && !batch->last;
  for (guint row = 0, counted = 0; row < n; row++)
    {
      guint32 start = batch->records[row].start;
      line += line_a_row ? row > 0 : cw_count_lines (batch->data + counted, start - counted);
      lines[row] = line;
      counted = start;
    }
}

static guint
rows_count_cells (const CwRows *rows, guint row)
{
  return ((const CwDelimitedRows *) rows)->batch.records[row].n_cells;
}

static CwRows *
source_new_rows (const CwSource *source)
{
  static const CwRowsClass class = { rows_free, rows_get_column, rows_get_lines, rows_count_cells };
  CwDelimitedRows *self = g_new0 (CwDelimitedRows, 1);
  self->rows.class = &class;
  return &self->rows;
}

static gboolean
source_begin (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  CwDelimitedSource *self = (CwDelimitedSource *) source;
  self->tally = (CwTally){ .line = self->first_line };
  self->finder =
      (CwAsideFinder){ self->ccr != NULL ? 0 : source->schema->n_columns,
                       MAX (source->options.under_header, 0), self->blocks.footer,
                       source->options.under_header_starts, source->options.footer_starts };
  return cw_blocks_seek (&self->blocks, self->rows_offset, error);
}

static gboolean
source_read (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  CwDelimitedSource *self = (CwDelimitedSource *) source;
  CwBatch *batch = &((CwDelimitedRows *) rows)->batch;
  gboolean filled = cw_blocks_next (&self->blocks, batch, size, cancellable);
  source->position = self->blocks.input->position;
  rows->n_bytes = batch->len;
  rows->last = batch->last;
  if (filled)
    cw_asides_take_out (&self->finder, batch, rows);
  return filled;
}

static void
source_clear (CwSource *source)
{
  CwDelimitedSource *self = (CwDelimitedSource *) source;
  cw_blocks_clear (&self->blocks);
  cw_batch_clear (&self->header);
  g_clear_pointer (&self->ccr, cw_ccr_names_free);
}

const CwSourceClass cw_delimited_source_class = {
  .clear = source_clear,
  .new_rows = source_new_rows,
  .begin = source_begin,
  .read = source_read,
  .parse = source_parse,
  .settle = source_settle,
  .remark = source_remark,
};

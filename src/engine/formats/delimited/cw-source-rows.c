/* From a source's records to its rows, and what there is to say about them. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "formats/delimited/cw-csv-parse.h"
#include "io/cw-source.h"

static gboolean
is_blank_from (const CwBatch *batch, const CwRecord *record, guint cell)
{
  for (; cell < record->n_cells; cell++)
    if (!cw_raw_is_blank (cw_batch_raw (batch, record, cell), batch->syntax))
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
        {
          CwText raw = cw_batch_raw (batch, record, cell);
          if ((cw_raw_is_quoted (raw, batch->syntax) ? cw_raw_inside (raw) : raw).len >
              CW_MAX_CELL_BYTES)
            cw_batch_set_fault (batch, CW_FAULT_LONG_CELL, record->start, row);
        }
    }
}

/* Drops blank records and holds the others to @width, unless that is 0. */
static void
shape_rows (CwBatch *batch, guint width)
{
  const guchar delimiter = batch->syntax.delimiter;
  guint kept = 0;
  for (guint row = 0; row < batch->n_records; row++)
    {
      CwRecord record = batch->records[row];
      guchar first = batch->data[record.start];
      if (G_UNLIKELY (first <= '"' || first == delimiter) && width != 1 &&
          is_blank_from (batch, &record, 0))
        {
          batch->n_blank++;
          continue;
        }
      if (G_UNLIKELY (record.n_cells != width) && width > 0)
        {
          if (!is_blank_from (batch, &record, width))
            {
              cw_batch_set_fault (batch, CW_FAULT_EXTRA_CELL, record.start, kept);
              return;
            }
          if (record.n_cells < width && batch->n_short++ == 0)
            batch->first_short = record.start;
          record.n_cells = MIN (record.n_cells, width);
        }
      batch->records[kept++] = record;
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

void
cw_source_parse (const CwSource *source, CwBatch *batch)
{
  cw_csv_parse (batch);
  if (batch->len > CW_MAX_CELL_BYTES)
    check_cell_sizes (batch);
  shape_rows (batch, source->ccr != NULL ? 0 : source->schema->n_columns);
  if (source->blocks.one_column && batch->last && batch->fault == CW_FAULT_NONE)
    drop_final_blank_lines (batch);
  if (source->ccr != NULL && source->schema != NULL)
    cw_ccr_names_assign_columns (source->ccr, batch);
}

static void
describe_fault (const CwSource *source, const CwBatch *batch, gulong line, GError **error)
{
  const char *name = cw_input_get_name (source->blocks.input);
  switch (batch->fault)
    {
    case CW_FAULT_ENCODING:
      cw_fail (
          error, CW_ERROR_FILE, "encoding",
          _ ("%s, line %lu: this is not %s text. Set “encoding” to the one that the file was saved in, such as windows-1252 or UTF-16, or save the file as CSV in UTF-8."),
          name, line, source->encoding);
      break;
    case CW_FAULT_OPEN_QUOTE:
      if (batch->cut)
        cw_fail (
            error, CW_ERROR_LIMIT, "quotes",
            _ ("%s, line %lu: a quote opens here and is not closed within 64 MiB, the limit for a record. Close it or, if quotes are plain text in this file, turn “quotes” off."),
            name, line);
      else
        cw_fail (
            error, CW_ERROR_FILE, "quotes",
            _ ("%s, line %lu: a quote opens here and is never closed. Close it or, if quotes are plain text in this file, turn “quotes” off."),
            name, line);
      break;
    case CW_FAULT_TEXT_AFTER_QUOTE:
      cw_fail (
          error, CW_ERROR_FILE, "quotes",
          _ ("%s, line %lu: the quote that opens here is closed with text after it. Double the quotes inside the cell or, if quotes are plain text in this file, turn “quotes” off."),
          name, line);
      break;
    case CW_FAULT_EXTRA_CELL:
      cw_fail (
          error, CW_ERROR_FILE, "delimiter",
          g_dngettext (
              GETTEXT_PACKAGE,
              "%s, line %lu: the row has more cells than the table’s %u column. Put quotes round any cell that holds the delimiter, or check “delimiter” and “skip”.",
              "%s, line %lu: the row has more cells than the table’s %u columns. Put quotes round any cell that holds the delimiter, or check “delimiter” and “skip”.",
              source->schema->n_columns),
          name, line, source->schema->n_columns);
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
          _ ("%s, line %lu: the table is over the limit of 16,384 columns. Split it, or check “delimiter”."),
          name, line);
      break;
    case CW_FAULT_CCR_COUNT:
      cw_fail (
          error, CW_ERROR_FILE, "format",
          _ ("%s, line %lu: the record’s counts of identifiers and resources disagree with its cells. Mend the record or, if this is no CC Record file, set “format” to CSV."),
          name, line);
      break;
    default:
      cw_fail (error, CW_ERROR_FILE, "path",
               _ ("%s, line %lu: the file changed while it was being read. Run again."), name,
               line);
    }
}

gboolean
cw_source_tally (const CwSource *source, const CwBatch *batch, CwTally *tally, GError **error)
{
  if (batch->fault != CW_FAULT_NONE)
    {
      GError *fault = NULL;
      guint64 line = cw_tally_line_at (tally, batch, batch->fault_at);
      describe_fault (source, batch, line, &fault);
      cw_error_get_place (fault)->line = line;
      g_propagate_error (error, fault);
      return FALSE;
    }
  if (batch->read_error != NULL)
    {
      g_propagate_error (error, g_error_copy (batch->read_error));
      return FALSE;
    }
  if (tally->n_short == 0 && batch->n_short > 0)
    tally->first_short_line = cw_tally_line_at (tally, batch, batch->first_short);
  tally->n_short += batch->n_short;
  tally->n_blank += batch->n_blank;
  tally->rows += batch->n_records;
  tally->line += batch->n_lines;
  return TRUE;
}

void
cw_source_remark (const CwSource *source, const CwTally *tally, GPtrArray *problems)
{
  const char *name = source->schema->origin;
  if (source->n_passed_over > 0)
    cw_problems_add (problems, CW_ERROR_NOTE, "skip",
                     g_dngettext (GETTEXT_PACKAGE, "%s: %u line above the header was passed over.",
                                  "%s: %u lines above the header were passed over.",
                                  source->dialect.skip),
                     name, source->dialect.skip);
  if (tally->n_blank > 0)
    cw_problems_add (problems, CW_ERROR_NOTE, NULL,
                     g_dngettext (GETTEXT_PACKAGE, "%s: %lu blank line was left out.",
                                  "%s: %lu blank lines were left out.", tally->n_blank),
                     name, (gulong) tally->n_blank);
  if (tally->n_short > 0)
    {
      GError *warning = cw_problems_add (
          problems, CW_ERROR_WARNING, NULL,
          g_dngettext (GETTEXT_PACKAGE,
                       "%s: %lu short row was padded with empty cells, on line %lu.",
                       "%s: %lu short rows were padded with empty cells, the first on line %lu.",
                       tally->n_short),
          name, (gulong) tally->n_short, (gulong) tally->first_short_line);
      cw_error_get_place (warning)->line = tally->first_short_line;
    }
}

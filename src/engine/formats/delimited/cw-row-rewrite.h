#pragma once

#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-row-format.h"

static inline const CwBatch *
cw_output_rows_get_batch (const CwOutputRows *out)
{
  return &((const CwDelimitedRows *) out->rows)->batch;
}

/* The record of each row to write, which cw_row_format_write() has listed. */
static inline const CwRecord *
cw_output_rows_get_records (const CwOutputRows *out)
{
  return out->data;
}

/* Appends out->row of a text file cell by cell, with its line ending. This is the plain way, which
 * suits any row and any style. */
gboolean cw_row_rewrite (const CwRowFormat *format, CwOutputRows *out, GError **error);

/* Appends a line of cells that come from no text file, and counts their formulas. Each has
 * CW_TEXT_SLACK. */
gboolean cw_row_write_cells (const CwRowFormat *format, const CwText *cells, guint n,
                             CwOutputRows *out, GError **error);

/* The delimiter that a new value must not hold unquoted. Other programs would split a one-column
 * file at its commas. */
static inline char
cw_row_format_separator (const CwRowFormat *format)
{
  CwCsvSyntax syntax = format->style.syntax;
  return syntax.delimiter != 0 || !syntax.quotes ? syntax.delimiter : ',';
}

/* Whether @value, as the first of its line, would turn that into a comment. */
static inline gboolean
cw_row_format_starts_comment (const CwRowFormat *format, CwText value)
{
  return cw_csv_is_comment (value.data, value.len, format->style.syntax);
}

/* libcsv reports each cell's value but not its place. A cursor follows it through the raw text,
 * which gives the spans, and shows the bad quotes that libcsv's lax mode would let pass. */

#include "formats/delimited/cw-csv-parse.h"

#include <csv.h>

#include "formats/delimited/cw-csv-scan.h"

/* Bytes that valid UTF-8 never holds, to switch off a special character. */
#define NO_DELIMITER 0xff
#define NO_QUOTE 0xfe

#define FEED_BYTES ((gsize) 64 * 1024)

typedef struct
{
  CwBatch *batch;
  gsize len; /* of the valid text */
  gsize at;
  CwRecord record;
  gboolean after_cr;
} Cursor;

static int
is_space (unsigned char c)
{
  return c == ' ';
}
static int
is_tab (unsigned char c)
{
  return c == '\t';
}

static void
skip_padding (Cursor *cursor)
{
  while (cursor->at < cursor->len &&
         cw_is_padding (cursor->batch->data[cursor->at], cursor->batch->syntax))
    cursor->at++;
}

static gboolean
at_cell_end (const Cursor *cursor)
{
  char c = cursor->batch->data[cursor->at];
  return cursor->at == cursor->len || cw_is_line_end (c) || c == cursor->batch->syntax.delimiter;
}

/* Steps over a quoted cell, which must be @value quoted again and no more. */
static CwFault
pass_quoted (Cursor *cursor, const char *value, gsize len)
{
  const char *text = cursor->batch->data;
  gsize n = 0;
  for (cursor->at++; cursor->at < cursor->len; cursor->at++, n++)
    {
      if (text[cursor->at] == '"' && text[++cursor->at] != '"')
        {
          skip_padding (cursor);
          return n == len && at_cell_end (cursor) ? CW_FAULT_NONE : CW_FAULT_TEXT_AFTER_QUOTE;
        }
      if (n >= len || value[n] != text[cursor->at])
        return CW_FAULT_TEXT_AFTER_QUOTE;
    }
  return CW_FAULT_OPEN_QUOTE;
}

static void
add_cell (Cursor *cursor)
{
  cursor->batch->ends[cursor->batch->n_ends++] = cursor->at;
  cursor->record.n_cells++;
}

static void
cell_cb (void *value, size_t len, void *data)
{
  Cursor *cursor = data;
  CwBatch *batch = cursor->batch;
  if (batch->fault != CW_FAULT_NONE)
    return;
  if (cursor->record.n_cells > 0)
    cursor->at++;

  gsize start = cursor->at;
  char first = batch->data[start];
  skip_padding (cursor);
  if (batch->syntax.quotes && batch->data[cursor->at] == '"')
    {
      first = batch->data[cursor->at + 1];
      CwFault fault = pass_quoted (cursor, value, len);
      if (fault != CW_FAULT_NONE)
        {
          cw_batch_set_fault (batch, fault, start, batch->n_records);
          return;
        }
    }
  else
    {
      cursor->at += len;
      skip_padding (cursor);
    }
  if (cw_starts_formula (first) && cursor->at > start)
    batch->signed_cells[batch->n_signed_cells++] = batch->n_ends;
  add_cell (cursor);
}

static void
record_cb (int ending, void *data)
{
  Cursor *cursor = data;
  CwBatch *batch = cursor->batch;
  if (batch->fault != CW_FAULT_NONE)
    return;

  /* libcsv ends a second record at the LF of a CRLF. */
  if (cursor->after_cr)
    {
      cursor->after_cr = FALSE;
      return;
    }
  if (cursor->record.n_cells == 0)
    {
      if (batch->data[cursor->at] == '\t' && batch->syntax.delimiter != '\t')
        batch->signed_cells[batch->n_signed_cells++] = batch->n_ends;
      skip_padding (cursor);
      add_cell (cursor);
    }
  cursor->record.end = cursor->at;
  batch->records[batch->n_records++] = cursor->record;
  cursor->at = cw_skip_line_end (batch->data, cursor->len, cursor->at);
  cursor->after_cr = cursor->at == cursor->record.end + 2;
  cursor->record = (CwRecord){ .start = cursor->at, .first = batch->n_ends };
}

static int
is_blank (unsigned char c)
{
  return c == ' ' || c == '\t';
}

static void
run_libcsv (Cursor *cursor)
{
  const CwBatch *batch = cursor->batch;
  char delimiter = batch->syntax.delimiter;
  struct csv_parser parser;
  csv_init (&parser, CSV_REPALL_NL);
  csv_set_realloc_func (&parser, g_realloc);
  csv_set_free_func (&parser, g_free);
  csv_set_blk_size (&parser, MAX (128, cursor->len / 16));
  csv_set_delim (&parser, delimiter != 0 ? delimiter : NO_DELIMITER);
  csv_set_quote (&parser, batch->syntax.quotes ? '"' : NO_QUOTE);
  csv_set_space_func (&parser, delimiter == '\t' ? is_space : delimiter == ' ' ? is_tab : is_blank);
  for (gsize at = 0; at < cursor->len && batch->fault == CW_FAULT_NONE; at += FEED_BYTES)
    csv_parse (&parser, batch->data + at, MIN (FEED_BYTES, cursor->len - at), cell_cb, record_cb,
               cursor);
  csv_fini (&parser, cell_cb, record_cb, cursor);
  csv_free (&parser);

  /* A last line of blanks alone is nothing to libcsv. */
  if (cursor->at < cursor->len)
    record_cb (-1, cursor);
}

void
cw_csv_parse_plain (CwBatch *batch)
{
  cw_batch_begin_index (batch);
  const char *valid_end = NULL;
  g_utf8_validate_len (batch->data, batch->len, &valid_end);
  Cursor cursor = { .batch = batch, .len = valid_end - batch->data };
  run_libcsv (&cursor);
  batch->n_lines = cw_count_lines (batch->data, cursor.len);

  /* A block that was cut may end within a character. */
  gboolean undecodable = cursor.len + (batch->cut ? 3 : 0) < batch->len;
  if ((!undecodable && !batch->cut) || batch->fault == CW_FAULT_TEXT_AFTER_QUOTE)
    return;
  guint n_whole = batch->n_records;
  if (n_whole > 0 && batch->records[n_whole - 1].end == cursor.len)
    n_whole--;
  if (undecodable)
    cw_batch_set_fault (batch, CW_FAULT_ENCODING, cursor.len, n_whole);
  else if (batch->fault == CW_FAULT_NONE)
    cw_batch_set_fault (batch, CW_FAULT_LONG_RECORD,
                        n_whole < batch->n_records ? batch->records[n_whole].start : cursor.len,
                        n_whole);
}

/* To the parsers an escaped quote is made to look like a doubled one, which is as long. */
void
cw_csv_parse (CwBatch *batch)
{
  g_autoptr (GArray) escapes =
      batch->syntax.backslash ? cw_csv_find_escapes (batch->data, batch->len, batch->syntax) : NULL;
  for (guint i = 0; escapes != NULL && i < escapes->len; i++)
    batch->data[g_array_index (escapes, guint32, i)] = '"';
  const CwCsvScan *scan = cw_csv_list_scans ()[0];
  if (scan == NULL || !cw_csv_scan (scan, batch))
    cw_csv_parse_plain (batch);
  for (guint i = 0; escapes != NULL && i < escapes->len; i++)
    batch->data[g_array_index (escapes, guint32, i)] = '\\';
}

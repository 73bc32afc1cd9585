/* Opening a text file as a table: its settings, its first lines and its columns. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-csv-text.h"
#include "formats/delimited/cw-delimited-private.h"
#include "formats/delimited/cw-other-files.h"
#include "formats/delimited/cw-sniff.h"
#include "formats/fixed/cw-fixed-hint.h"
#include "io/bytes/cw-encoding.h"
#include "io/cw-edge-rows.h"
#include "io/cw-header.h"
#include "io/cw-source-load.h"
#include "io/cw-table-file.h"

#define HEAD_BYTES ((gsize) 64 * 1024)
#define MOST_HEAD_BYTES (4 * CW_MIB)

static gboolean
check_read (CwDelimitedSource *self, GError **error)
{
  if (self->blocks.error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->blocks.error));
  return FALSE;
}

/* The next record, or as much of it as the limit allows. */
static CwText
peek_record (CwDelimitedSource *self, CwCsvSyntax syntax, GCancellable *cancellable)
{
  for (gsize size = 256;; size = MIN (4 * size, CW_MAX_RECORD_BYTES + 3))
    {
      CwText text = cw_blocks_peek (&self->blocks, size, cancellable);
      gsize len = cw_csv_first_record (text.data, text.len, syntax);
      if (len < text.len || text.len < size || len > CW_MAX_RECORD_BYTES + 2)
        return (CwText){ text.data, len };
    }
}

/* Reports a fault in what stands before the rows. */
static gboolean
parse_record (CwDelimitedSource *self, CwBatch *batch, CwText text, CwCsvSyntax syntax,
              guint64 line, GError **error)
{
  cw_batch_set_text (batch, text.data, text.len);
  batch->syntax = syntax;
  batch->cut = text.len > CW_MAX_RECORD_BYTES + 2;
  cw_csv_parse (batch);
  if (batch->n_records > 0 && batch->records[0].n_cells > CW_MAX_COLUMNS)
    cw_batch_set_fault (batch, CW_FAULT_MANY_COLUMNS, 0, 0);
  return cw_delimited_check_batch (self, batch, line, error);
}

/* Passes the next line, which stands above the header. A comment is kept. */
static gboolean
pass_line (CwDelimitedSource *self, CwText line, CwBatch *batch, GError **error)
{
  if (!parse_record (self, batch, line, (CwCsvSyntax){ 0 }, ++self->source.dialect.skip, error))
    return FALSE;
  if (cw_csv_is_comment (line.data, line.len,
                         (CwCsvSyntax){ .comment = self->source.options.comment }))
    {
      CwAside comment = cw_aside_for_comment (line);
      g_array_append_val (self->source.preamble, comment);
    }
  cw_blocks_skip (&self->blocks, line.len);
  return TRUE;
}

/* Passes lines until @n are behind, and then any comments. */
static gboolean
skip_lines (CwDelimitedSource *self, guint n, GCancellable *cancellable, GError **error)
{
  g_auto (CwBatch) batch = { 0 };
  CwCsvSyntax lines = { .comment = self->source.options.comment };
  for (guint i = 0; self->source.dialect.skip < n || self->source.options.comment != NULL; i++)
    {
      cw_blocks_peek (&self->blocks, i % 64 == 0 ? HEAD_BYTES : 0, cancellable);
      CwText line = peek_record (self, lines, cancellable);
      if (line.len == 0 ||
          (self->source.dialect.skip >= n && !cw_csv_is_comment (line.data, line.len, lines)))
        break;
      if (!pass_line (self, line, &batch, error))
        return FALSE;
    }
  return TRUE;
}

static guint
count_comments (CwText text, const char *comment)
{
  CwCsvSyntax lines = { .comment = comment };
  guint n = 0;
  for (gsize at = 0; comment != NULL && at < text.len;
       at += cw_csv_first_record (text.data + at, text.len - at, lines))
    n += cw_csv_is_comment (text.data + at, text.len - at, lines);
  return n;
}

static const char *
find_newline (CwText record)
{
  char last = record.len > 0 ? record.data[record.len - 1] : 0;
  if (last == '\r')
    return "\r";
  return last == '\n' && record.len > 1 && record.data[record.len - 2] == '\r' ? "\r\n" : "\n";
}

static gboolean
find_layout (CwDelimitedSource *self, const CwSourceNeeds *needs, CwLayout *layout,
             GCancellable *cancellable, GError **error)
{
  CwText head = cw_blocks_peek (&self->blocks, HEAD_BYTES, cancellable);
  while (!self->blocks.drained && head.len < MOST_HEAD_BYTES &&
         cw_count_lines (head.data, head.len) <=
             CW_SAMPLE_LINES + 1 + count_comments (head, self->source.options.comment))
    head = cw_blocks_peek (&self->blocks, 4 * head.len, cancellable);
  if (!check_read (self, error))
    return FALSE;

  /* A wrong encoding is the likeliest cause of whatever else is odd about the first lines. */
  const char *valid_end = NULL;
  g_utf8_validate_len (head.data, head.len, &valid_end);
  gsize valid = valid_end - head.data;
  gboolean undecodable = valid + (self->blocks.drained ? 0 : 3) < head.len;
  g_autoptr (GError) unclear = NULL;
  gboolean found =
      cw_sniff ((CwText){ head.data, valid }, self->blocks.drained && !undecodable,
                self->blocks.input->name, &self->source.options, needs->wanted, layout, &unclear);
  if (undecodable && (!found || cw_count_lines (head.data, valid) < CW_SAMPLE_LINES))
    {
      CwBatch batch = {
        .data = (char *) head.data, .len = head.len, .fault = CW_FAULT_ENCODING, .fault_at = valid
      };
      return cw_delimited_check_batch (self, &batch, self->source.dialect.skip + 1, error);
    }
  if (!found)
    g_propagate_error (error, g_steal_pointer (&unclear));
  return found;
}

static gboolean
open_csv (CwDelimitedSource *self, const CwSourceNeeds *needs, CwNotation notation,
          GCancellable *cancellable, GError **error)
{
  const CwReadOptions *options = &self->source.options;
  CwLayout layout = { .skip = self->source.dialect.skip };
  if (!find_layout (self, needs, &layout, cancellable, error) ||
      !skip_lines (self, layout.skip, cancellable, error))
    return FALSE;
  CwCsvSyntax syntax = self->blocks.syntax = cw_csv_syntax_for (options, layout.delimiter);
  CwText first = peek_record (self, syntax, cancellable);
  self->source.dialect.delimiter = layout.delimiter;
  self->source.dialect.header = options->header;
  self->source.dialect.newline = find_newline (first);
  self->n_passed_over = layout.n_passed_over;
  self->first_line = self->source.dialect.skip + 1;
  self->source.schema = cw_schema_new (self->blocks.input->name, notation);

  if (options->header)
    {
      if (!check_read (self, error) ||
          !parse_record (self, &self->header, first, syntax, self->first_line, error))
        return FALSE;
      cw_blocks_skip (&self->blocks, first.len);
      self->first_line += self->header.n_lines;
      layout.width = self->header.records[0].n_cells;
    }
  else if (layout.width > CW_MAX_COLUMNS)
    return cw_delimited_check_batch (self, &(CwBatch){ .fault = CW_FAULT_MANY_COLUMNS },
                                     self->first_line, error);

  g_auto (CwArena) arena = { 0 };
  for (guint i = 0; i < layout.width; i++)
    {
      g_autofree char *label =
          options->header
              ? cw_text_dup (cw_raw_value (cw_batch_raw (&self->header, self->header.records, i),
                                           syntax, &arena))
              : g_strdup_printf ("%u", i + 1);
      cw_schema_add (self->source.schema, label, NULL, CW_VALUE_TEXT);
    }
  self->blocks.one_column = layout.width == 1;
  self->source.may_have_totals = TRUE;
  self->rows_offset = self->blocks.offset;
  return TRUE;
}

static gboolean
open_ccr (CwDelimitedSource *self, const CwSourceNeeds *needs, CwNotation notation,
          GCancellable *cancellable, GError **error)
{
  const CwReadOptions *options = &self->source.options;
  if (options->delimiter != NULL && *options->delimiter != '\0' &&
      !cw_delimiter_parse (options->delimiter, &self->source.dialect.delimiter, error))
    return FALSE;
  self->blocks.syntax = cw_csv_syntax_for (options, self->source.dialect.delimiter);
  self->source.dialect.newline =
      find_newline (peek_record (self, self->blocks.syntax, cancellable));
  self->first_line = self->source.dialect.skip + 1;
  self->rows_offset = self->blocks.offset;
  self->ccr = cw_ccr_names_new ();

  CwSource *source = &self->source;
  g_autoptr (CwRows) rows = cw_source_new_rows (source);
  if (!cw_source_begin (source, &(CwReading){ 0 }, cancellable, error))
    return FALSE;

  /* The columns are the names that the records use. A preview stops once it has those it wants. */
  while (cw_source_read (source, rows, CW_BLOCK_BYTES, cancellable))
    {
      cw_source_parse (source, rows);
      cw_ccr_names_learn (self->ccr, &((CwDelimitedRows *) rows)->batch);
      if (!cw_source_settle (source, rows, error))
        return FALSE;
      if (needs->enough_rows == 0 || source->n_rows <= needs->enough_rows)
        continue;

      g_autoptr (CwSchema) so_far =
          cw_ccr_names_make_schema (self->ccr, source->origin.name, notation);
      if (cw_schema_has_all (so_far, needs->wanted))
        break;
    }
  source->schema = cw_ccr_names_make_schema (self->ccr, source->origin.name, notation);
  return TRUE;
}

/* A file that starts with comments has no header where one is looked for. */
static void
advise_comment (CwSource *source, GError *error)
{
  g_autofree char *advice = cw_edge_rows_advise_comment ();
  if (error == NULL)
    source->schema->advice = g_steal_pointer (&advice);
  else if (g_error_matches (error, CW_ERROR, CW_ERROR_FILE))
    cw_error_append (error, advice);
}

/* Takes over @input, which is of the file at @path. */
static CwSource *
open_input (CwInput *input, const char *path, gboolean ccr, const CwReadOptions *options,
            const CwSourceNeeds *needs, GCancellable *cancellable, GError **error)
{
  CwDelimitedSource *self = cw_source_alloc (&cw_delimited_source_class, sizeof (CwDelimitedSource),
                                             input->name, options);
  g_autoptr (CwSource) source = &self->source;
  cw_blocks_init (&self->blocks, input);
  self->blocks.footer = cw_read_options_get_footer (options);
  if (options->encoding != NULL)
    source->encoding = options->encoding;
  source->dialect =
      (CwDialect){ ccr, ',', options->quotes, .backslash = options->escape == CW_ESCAPE_BACKSLASH };
  source->preamble = cw_asides_new ();
  source->stamp = g_strdup (input->stamp);
  source->size = input->size;

  CwText head = cw_blocks_peek (&self->blocks, HEAD_BYTES, cancellable);
  g_autoptr (GString) start = g_string_new_len (head.data, head.len);
  source->dialect.bom = g_str_has_prefix (start->str, CW_BYTE_ORDER_MARK);
  gsize mark_len = source->dialect.bom ? strlen (CW_BYTE_ORDER_MARK) : 0;
  cw_blocks_skip (&self->blocks, mark_len);
  if (options->format == NULL && cw_refuse_xml (path, input->name, start->str + mark_len, error))
    return NULL;

  CwNotation notation;
  GError *failure = NULL;
  if (cw_read_options_get_notation (options, &notation, &failure) &&
      skip_lines (self, MAX (options->skip, 0), cancellable, &failure))
    (ccr ? open_ccr : open_csv) (self, needs, notation, cancellable, &failure);
  if (start->str[mark_len] == '#' && options->comment == NULL)
    advise_comment (source, failure);
  if (!ccr &&
      (failure != NULL ? g_error_matches (failure, CW_ERROR, CW_ERROR_FILE) &&
                             g_strcmp0 (cw_error_get_place (failure)->setting, "encoding") != 0
                       : !cw_schema_has_all (source->schema, needs->wanted)))
    cw_hint_at_widths (source, (CwText){ start->str, start->len }, start->len < HEAD_BYTES,
                       failure);
  self->tally = (CwTally){ 0 };
  if (failure == NULL)
    return g_steal_pointer (&source);
  if (g_error_matches (failure, CW_ERROR, CW_ERROR_FILE))
    cw_explain_other_file (path, source->origin.name, (CwText){ start->str, start->len }, &failure);
  g_propagate_error (error, failure);
  return NULL;
}

static CwSource *
open_file (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
           GCancellable *cancellable, GError **error)
{
  gboolean ccr = cw_formats_find_reader (path, options) == &cw_ccr_format;
  CwInput *input =
      cw_input_open (path, options->encoding, needs->rewindable || ccr, cancellable, error);
  if (input == NULL)
    return NULL;
  return open_input (input, path, ccr, options, needs, cancellable, error);
}

CwSource *
cw_csv_text_open (GBytes *text, const char *name, const CwReadOptions *options,
                  const CwSourceNeeds *needs, GCancellable *cancellable, GError **error)
{
  return open_input (cw_input_new_for_bytes (text, name), "-", FALSE, options, needs, cancellable,
                     error);
}

CwTable *
cw_table_read_bytes (GBytes *bytes, const char *name, const CwReadOptions *options, GError **error)
{
  g_autoptr (CwSource) source =
      cw_csv_text_open (bytes, name, options, &(CwSourceNeeds){ 0 }, NULL, error);
  return source != NULL ? cw_source_load_whole (source, NULL, error) : NULL;
}

const CwFormatClass cw_csv_format = {
  .name = "csv",
  .label = N_ ("CSV"),
  .suffixes = (const char *const[]){ ".csv", ".tsv", ".tab", ".csv.gz", ".txt", NULL },
  .keys = CW_KEYS_FILE | CW_KEYS_TEXT | CW_KEYS_CSV | CW_KEYS_LINES,
  .open = open_file,
  .new_sink = cw_delimited_new_sink,
};

const CwFormatClass cw_ccr_format = {
  .name = "ccr",
  .label = N_ ("CC Record"),
  .suffixes = (const char *const[]){ ".ccr", NULL },
  .keys = CW_KEYS_FILE | CW_KEYS_TEXT,
  .open = open_file,
  .new_sink = cw_delimited_new_sink,
};

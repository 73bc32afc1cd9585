/* Opening a file as a table: its settings, its first lines and its columns. */

#include "config.h"

#include "io/cw-source.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "formats/delimited/cw-csv-parse.h"
#include "formats/delimited/cw-sample.h"
#include "formats/delimited/cw-sniff.h"
#include "io/bytes/cw-encoding.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define HEAD_BYTES ((gsize) 64 * 1024)
#define MOST_HEAD_BYTES (4 * CW_MIB)

static gboolean
read_notation (const CwReadOptions *options, CwNotation *notation, GError **error)
{
  const char *decimal = options->decimal != NULL ? options->decimal : ".";
  const char *thousands = options->thousands != NULL ? options->thousands : "";
  *notation = (CwNotation){ decimal[0], g_utf8_get_char (thousands), options->date_order };
  if (!g_str_equal (decimal, ".") && !g_str_equal (decimal, ","))
    return cw_fail (error, CW_ERROR_PROJECT, "decimal",
                    _ ("“%s” cannot be the decimal mark. Set “decimal” to a point or a comma."),
                    decimal);
  if (g_utf8_strlen (thousands, -1) > 1 || g_str_equal (thousands, decimal) ||
      g_ascii_isalnum (thousands[0]) || thousands[0] == '-' || thousands[0] == '+')
    return cw_fail (
        error, CW_ERROR_PROJECT, "thousands",
        _ ("“%s” cannot be the thousands mark. Set “thousands” to one mark that differs from the decimal mark."),
        thousands);
  return TRUE;
}

static gboolean
check_read (CwSource *source, GError **error)
{
  if (source->blocks.error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&source->blocks.error));
  return FALSE;
}

/* The next record, or as much of it as the limit allows. */
static CwText
peek_record (CwSource *source, CwCsvSyntax syntax, GCancellable *cancellable)
{
  for (gsize size = 256;; size = MIN (4 * size, CW_MAX_RECORD_BYTES + 3))
    {
      CwText text = cw_blocks_peek (&source->blocks, size, cancellable);
      gsize len = cw_csv_first_record (text.data, text.len, syntax);
      if (len < text.len || text.len < size || len > CW_MAX_RECORD_BYTES + 2)
        return (CwText){ text.data, len };
    }
}

/* Reports a fault in what stands before the rows. */
static gboolean
parse_record (CwSource *source, CwBatch *batch, CwText text, CwCsvSyntax syntax, guint64 line,
              GError **error)
{
  cw_batch_set_text (batch, text.data, text.len);
  batch->syntax = syntax;
  batch->cut = text.len > CW_MAX_RECORD_BYTES + 2;
  cw_csv_parse (batch);
  if (batch->n_records > 0 && batch->records[0].n_cells > CW_MAX_COLUMNS)
    cw_batch_set_fault (batch, CW_FAULT_MANY_COLUMNS, 0, 0);
  return cw_source_tally (source, batch, &(CwTally){ .line = line }, error);
}

static gboolean
skip_lines (CwSource *source, int n, GCancellable *cancellable, GError **error)
{
  g_auto (CwBatch) batch = { 0 };
  for (int i = 0; i < n; i++)
    {
      cw_blocks_peek (&source->blocks, i % 64 == 0 ? HEAD_BYTES : 0, cancellable);
      CwText line = peek_record (source, (CwCsvSyntax){ 0 }, cancellable);
      if (line.len == 0)
        break;
      if (!parse_record (source, &batch, line, (CwCsvSyntax){ 0 }, i + 1, error))
        return FALSE;
      cw_blocks_skip (&source->blocks, line.len);
    }
  return TRUE;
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
find_layout (CwSource *source, const CwReadOptions *options, const CwSourceNeeds *needs,
             CwLayout *layout, GCancellable *cancellable, GError **error)
{
  CwText head = cw_blocks_peek (&source->blocks, HEAD_BYTES, cancellable);
  while (!source->blocks.drained && head.len < MOST_HEAD_BYTES &&
         cw_count_lines (head.data, head.len) <= CW_SAMPLE_LINES + 1)
    head = cw_blocks_peek (&source->blocks, 4 * head.len, cancellable);
  if (!check_read (source, error))
    return FALSE;

  /* A wrong encoding is the likeliest cause of whatever else is odd about the first lines. */
  const char *valid_end = NULL;
  g_utf8_validate_len (head.data, head.len, &valid_end);
  gsize valid = valid_end - head.data;
  gboolean undecodable = valid + (source->blocks.drained ? 0 : 3) < head.len;
  g_autoptr (GError) unclear = NULL;
  gboolean found =
      cw_sniff ((CwText){ head.data, valid }, source->blocks.drained && !undecodable,
                cw_input_get_name (source->blocks.input), options, needs->wanted, layout, &unclear);
  if (undecodable && (!found || cw_count_lines (head.data, valid) < CW_SAMPLE_LINES))
    {
      CwBatch batch = {
        .data = (char *) head.data, .len = head.len, .fault = CW_FAULT_ENCODING, .fault_at = valid
      };
      return cw_source_tally (source, &batch, &(CwTally){ .line = MAX (options->skip, 0) + 1 },
                              error);
    }
  if (!found)
    g_propagate_error (error, g_steal_pointer (&unclear));
  return found;
}

static gboolean
open_csv (CwSource *source, const CwReadOptions *options, const CwSourceNeeds *needs,
          CwNotation notation, GCancellable *cancellable, GError **error)
{
  CwLayout layout = { 0 };
  if (!find_layout (source, options, needs, &layout, cancellable, error))
    return FALSE;
  cw_blocks_skip (&source->blocks, layout.offset);
  CwCsvSyntax syntax = source->blocks.syntax = (CwCsvSyntax){ layout.delimiter, options->quotes };
  CwText first = peek_record (source, syntax, cancellable);
  source->dialect.delimiter = layout.delimiter;
  source->dialect.header = options->header;
  source->dialect.skip = layout.skip;
  source->dialect.newline = find_newline (first);
  source->n_passed_over = layout.n_passed_over;
  source->first_line = layout.skip + 1;
  source->schema = cw_schema_new (cw_input_get_name (source->blocks.input), notation);

  if (options->header)
    {
      if (!check_read (source, error) ||
          !parse_record (source, &source->header, first, syntax, source->first_line, error))
        return FALSE;
      cw_blocks_skip (&source->blocks, first.len);
      source->first_line += source->header.n_lines;
      layout.width = source->header.records[0].n_cells;
    }
  else if (layout.width > CW_MAX_COLUMNS)
    return cw_source_tally (source, &(CwBatch){ .fault = CW_FAULT_MANY_COLUMNS },
                            &(CwTally){ .line = source->first_line }, error);

  g_auto (CwArena) arena = { 0 };
  for (guint i = 0; i < layout.width; i++)
    {
      g_autofree char *label =
          options->header
              ? cw_text_dup (cw_raw_value (
                    cw_batch_raw (&source->header, source->header.records, i), syntax, &arena))
              : g_strdup_printf ("%u", i + 1);
      cw_schema_add (source->schema, label, NULL, CW_VALUE_TEXT);
    }
  source->blocks.one_column = layout.width == 1;
  source->rows_offset = source->blocks.offset;
  return TRUE;
}

static gboolean
has_wanted (const CwSchema *schema, const CwSourceNeeds *needs)
{
  for (guint i = 0; needs->wanted != NULL && needs->wanted[i] != NULL; i++)
    if (cw_schema_find (schema, needs->wanted[i]) < 0)
      return FALSE;
  return TRUE;
}

static gboolean
open_ccr (CwSource *source, const CwReadOptions *options, const CwSourceNeeds *needs,
          CwNotation notation, GCancellable *cancellable, GError **error)
{
  source->dialect.delimiter = ',';
  if (options->delimiter != NULL && *options->delimiter != '\0' &&
      !cw_delimiter_parse (options->delimiter, &source->dialect.delimiter, error))
    return FALSE;
  source->blocks.syntax = (CwCsvSyntax){ source->dialect.delimiter, options->quotes };
  source->dialect.newline = find_newline (peek_record (source, source->blocks.syntax, cancellable));
  source->dialect.skip = MAX (options->skip, 0);
  source->first_line = source->dialect.skip + 1;
  source->rows_offset = source->blocks.offset;
  source->ccr = cw_ccr_names_new ();

  g_auto (CwBatch) batch = { 0 };
  CwTally tally = { .line = source->first_line };
  for (gboolean more = TRUE; more;)
    {
      more = cw_source_read (source, &batch, CW_BLOCK_BYTES, cancellable);
      if (more)
        {
          cw_source_parse (source, &batch);
          cw_ccr_names_learn (source->ccr, &batch);
          if (!cw_source_tally (source, &batch, &tally, error))
            return FALSE;
        }
      if (more && (needs->enough_rows == 0 || tally.rows <= needs->enough_rows))
        continue;
      g_autoptr (CwSchema) schema = cw_ccr_names_make_schema (
          source->ccr, cw_input_get_name (source->blocks.input), notation);
      if (!more || has_wanted (schema, needs))
        {
          source->schema = g_steal_pointer (&schema);
          more = FALSE;
        }
    }
  return TRUE;
}

CwSource *
cw_source_new (CwInput *input, CwFormat format, const CwReadOptions *options,
               const CwSourceNeeds *needs, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwSource) source = g_new0 (CwSource, 1);
  cw_blocks_init (&source->blocks, input);
  source->encoding = g_strdup (options->encoding != NULL ? options->encoding : "UTF-8");
  source->dialect = (CwDialect){ .format = format, .quotes = options->quotes };

  CwText start = cw_blocks_peek (&source->blocks, HEAD_BYTES, cancellable);
  source->dialect.bom = g_str_has_prefix (start.data, BYTE_ORDER_MARK);
  cw_blocks_skip (&source->blocks, source->dialect.bom ? strlen (BYTE_ORDER_MARK) : 0);

  CwNotation notation;
  if (!read_notation (options, &notation, error) ||
      !skip_lines (source, options->skip, cancellable, error) ||
      !(format == CW_FORMAT_CCR ? open_ccr : open_csv) (source, options, needs, notation,
                                                        cancellable, error))
    return NULL;
  return g_steal_pointer (&source);
}

CwSource *
cw_source_open (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                GCancellable *cancellable, GError **error)
{
  CwFormat format = options->format;
  if (format == CW_FORMAT_AUTO)
    format = cw_path_has_extension (path, ".ccr") ? CW_FORMAT_CCR : CW_FORMAT_CSV;
  CwInput *input = cw_input_open (path, options->encoding,
                                  needs->rewindable || format == CW_FORMAT_CCR, cancellable, error);
  return input != NULL ? cw_source_new (input, format, options, needs, cancellable, error) : NULL;
}

void
cw_source_free (CwSource *source)
{
  cw_blocks_clear (&source->blocks);
  cw_batch_clear (&source->header);
  g_clear_pointer (&source->schema, cw_schema_unref);
  g_clear_pointer (&source->ccr, cw_ccr_names_free);
  g_free (source->encoding);
  g_free (source);
}

gboolean
cw_source_begin (CwSource *source, CwTally *tally, GError **error)
{
  *tally = (CwTally){ .line = source->first_line };
  return cw_blocks_seek (&source->blocks, source->rows_offset, error);
}

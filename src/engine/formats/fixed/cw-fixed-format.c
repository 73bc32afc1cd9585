/* Text of fixed width: a record on each line, cut by "widths". */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"
#include "formats/cw-format-list.h"
#include "formats/delimited/cw-asides.h"
#include "formats/delimited/cw-other-files.h"
#include "formats/fixed/cw-fixed-hint.h"
#include "formats/fixed/cw-fixed-line.h"
#include "io/bytes/cw-encoding.h"
#include "io/cw-edge-rows.h"
#include "io/cw-header.h"
#include "io/cw-record-filter.h"
#include "io/cw-widths-advice.h"

#define HEAD_BYTES ((gsize) 64 * 1024)
#define MOST_SAMPLE_BYTES (4 * CW_MIB)
#define FEWEST_EVEN_LINES 3

/* On a row's first cell, which then holds the whole line. It may be a note that will be set aside.
 */
#define MARK_UNCUT 0x80

typedef struct
{
  CwSource source;
  CwBlocks blocks;
  GArray *widths;
  gboolean is_packed; /* its cells touch, so that a cut through a word is no sign of a note */
  guint n_titles;
  char *dashes; /* (nullable): the line that underlines the header */
  gboolean
      drops_repeats; /* of it, unless they could be records with "--" or "---" for each value */
  guint64 rows_offset, first_line;

  /* Of a reading */
  CwRecordFilter *filter;
  gboolean is_over;
  guint64 line;     /* the next, from 1 */
  gsize even_len;   /* of every line so far, in characters; 0 once two differ */
  guint64 cut_line; /* a last line that is shorter than those, and has no ending */
} Fixed;

static gboolean
check_text (const Fixed *self, CwText text, guint64 line, GError **error)
{
  const char *name = self->source.origin.name, *bad = NULL;
  if (text.len > CW_MAX_CELL_BYTES)
    cw_fail (
        error, CW_ERROR_LIMIT, "path",
        _ ("%s, line %lu: the line is over the limit of 16 MiB. Check that the file is a table."),
        name, (gulong) line);
  else if (!g_utf8_validate_len (text.data, text.len, &bad))
    cw_fail_undecodable (name, line, self->source.encoding, *bad, error);
  else
    return TRUE;
  cw_error_get_place (*error)->line = line;
  return FALSE;
}

static gboolean
check_read (Fixed *self, GError **error)
{
  if (self->blocks.error != NULL)
    g_propagate_error (error, g_error_copy (self->blocks.error));
  return self->blocks.error == NULL;
}

static gboolean
cut_record (const Fixed *self, CwText text, guint64 line, CwText *cells, GError **error)
{
  guint excess = cw_fixed_line_cut (text, self->widths, cells).excess;
  if (excess == 0)
    return TRUE;

  g_autofree char *excerpt = cw_text_excerpt (cw_fixed_line_trim (text));
  cw_fail (
      error, CW_ERROR_FILE, "widths",
      _ ("%s, line %lu: “%s” has text past the last width. Add a width to “%s”, or make the last one larger."),
      self->source.origin.name, (gulong) line, excerpt, cw_key_label ("widths"));
  cw_error_get_place (*error)->line = line;

  /* With room to spare, or each longer line would stop the run in turn. */
  g_autoptr (GArray) wider = g_array_copy (self->widths);
  guint *last = &g_array_index (wider, guint, wider->len - 1);
  *last = MIN (2 * (*last + excess), CW_MAX_WIDTH);
  g_autofree char *widths = cw_widths_to_text (wider);
  cw_error_add_fix (*error, _ ("Widen Last Column"), "widths", NULL, widths);
  return FALSE;
}

static gboolean
is_note (const Fixed *self, CwText text, CwFixedFit fit)
{
  return (fit.excess > 0 || (fit.splits_word && !self->is_packed)) &&
         cw_fixed_line_is_sentence (text);
}

/* Reading */

static gboolean
may_be_footer (const Fixed *self, CwText text, CwFixedFit fit, CwText first_cell)
{
  const CwReadOptions *options = &self->source.options;
  CwText starts = cw_text (options->footer_starts), trimmed = cw_fixed_line_trim (text);
  return (cw_read_options_get_footer (options) > 0 && is_note (self, text, fit)) ||
         (starts.len > first_cell.len && starts.len <= trimmed.len &&
          g_ascii_strncasecmp (trimmed.data, starts.data, starts.len) == 0);
}

static void
add_line (Fixed *self, CwCellRows *rows, CwFixedLine line)
{
  CwText text = cw_arena_copy (&rows->arena, line.text);
  CwText *cells = cw_cell_rows_add (rows, self->line);
  CwFixedFit fit = cw_fixed_line_cut (text, self->widths, cells);
  rows->rows.n_bytes += text.len;
  if (fit.excess > 0 || cw_is_comment (&self->source.options, text) ||
      may_be_footer (self, text, fit, cells[0]))
    {
      for (guint column = 0; column < rows->width; column++)
        cells[column] = (CwText){ text.data, column == 0 ? text.len : 0 };
      rows->marks[cells - rows->cells] = MARK_UNCUT;
    }

  guint64 n_before = self->line - self->first_line;
  gsize len = n_before == 0 || self->even_len > 0 ? g_utf8_strlen (text.data, text.len) : 0;
  if (line.size == text.len && len < self->even_len && n_before >= FEWEST_EVEN_LINES)
    self->cut_line = self->line;
  self->even_len = n_before == 0 || len == self->even_len ? len : 0;
}

/* The lines that were left whole, and have turned out to be records. */
static void
cut_the_rest (const Fixed *self, CwCellRows *rows)
{
  GError *error = NULL;
  for (guint row = 0; row < rows->rows.n; row++)
    {
      gsize first = (gsize) row * rows->width;
      CwText text = rows->cells[first];
      if (rows->marks[first] != MARK_UNCUT)
        continue;
      rows->marks[first] = 0;
      if (cut_record (self, text, rows->lines[row], rows->cells + first, &error))
        continue;

      guint64 n_after = rows->rows.last ? rows->rows.n - row - 1 : G_MAXUINT64;
      cw_edge_rows_advise (error, text, rows->lines[row] - self->first_line, n_after);
      g_clear_error (&rows->rows.error);
      rows->rows.error = error;
      rows->rows.n = row;
      rows->rows.last = FALSE;
      for (GArray *asides = rows->rows.asides;
           asides != NULL && asides->len > 0 &&
           g_array_index (asides, CwAside, asides->len - 1).before > row;)
        g_array_remove_index (asides, asides->len - 1);
    }
}

static gboolean
read_cb (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  Fixed *self = (Fixed *) source;
  CwCellRows *cells = cw_cell_rows_from (rows);
  if (self->is_over)
    return FALSE;
  g_cancellable_set_error_if_cancelled (cancellable, &rows->error);
  while (rows->error == NULL && !rows->last &&
         (rows->n == 0 || rows->n_bytes + (gsize) rows->n * cells->width * 8 < size))
    {
      CwFixedLine line = cw_fixed_line_peek (&self->blocks, 0, cancellable);
      if (line.size == 0)
        rows->last = check_read (self, &rows->error);
      else if (check_text (self, line.text, self->line, &rows->error))
        {
          if (!self->drops_repeats || !cw_text_equal (line.text, cw_text (self->dashes)))
            add_line (self, cells, line);
          cw_blocks_skip (&self->blocks, line.size);
          self->line++;
        }
    }
  source->position = self->blocks.input->position;
  cw_record_filter_apply (self->filter, cells);
  cut_the_rest (self, cells);
  self->is_over = rows->last || rows->error != NULL;
  return TRUE;
}

static gboolean
begin_cb (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  Fixed *self = (Fixed *) source;
  g_clear_pointer (&self->filter, cw_record_filter_free);
  self->filter = cw_record_filter_new (&source->options, self->widths->len);
  self->is_over = FALSE;
  self->line = self->first_line;
  self->cut_line = 0;
  return cw_blocks_seek (&self->blocks, self->rows_offset, error);
}

static void
remark_cb (const CwSource *source, GPtrArray *problems)
{
  const Fixed *self = (const Fixed *) source;
  const char *name = source->origin.name;
  if (self->n_titles > 0)
    cw_remark_on_titles (name, self->n_titles, problems);
  if (self->dashes != NULL)
    cw_problems_add (problems, CW_ERROR_NOTE, NULL,
                     _ ("%s: the line of dashes under the header was left out."), name);
  if (self->filter != NULL)
    cw_record_filter_remark (self->filter, name, problems);
  if (self->cut_line > 0 && cw_read_options_get_footer (&source->options) == 0)
    cw_error_get_place (
        cw_problems_add (
            problems, CW_ERROR_WARNING, NULL,
            _ ("%s, line %lu: the last line is shorter than all others. The file may be cut off."),
            name, (gulong) self->cut_line))
        ->line = self->cut_line;
}

static void
clear_cb (CwSource *source)
{
  Fixed *self = (Fixed *) source;
  cw_blocks_clear (&self->blocks);
  g_free (self->dashes);
  g_clear_pointer (&self->widths, g_array_unref);
  g_clear_pointer (&self->filter, cw_record_filter_free);
}

/* Opening */

/* Passes lines until @n are behind. Comments among them are kept. */
static gboolean
skip_lines (Fixed *self, guint n, GCancellable *cancellable, GError **error)
{
  for (CwFixedLine line; self->first_line <= n &&
                         (line = cw_fixed_line_peek (&self->blocks, 0, cancellable)).size > 0;)
    {
      if (!check_text (self, line.text, self->first_line++, error))
        return FALSE;
      if (cw_is_comment (&self->source.options, line.text))
        {
          CwAside comment = cw_aside_for_comment ((CwText){ line.text.data, line.size });
          g_array_append_val (self->source.preamble, comment);
        }
      cw_blocks_skip (&self->blocks, line.size);
    }
  return TRUE;
}

/* The first lines, as rows, but for comments and dashes. With @finds_titles, one that reads as a
 * title is a single cell, unless it is the row @named. Sets is_packed.
 * Returns: (transfer full) (nullable) (element-type CwSampleRow) */
static GArray *
take_sample (Fixed *self, gboolean finds_titles, int named, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (GArray) sample = cw_sample_new ();
  g_autofree CwText *cells = g_new (CwText, self->widths->len);
  guint n_splitting = 0, n_above = self->first_line - 1;
  for (gsize at = 0; sample->len < CW_SAMPLE_LINES && at < MOST_SAMPLE_BYTES; n_above++)
    {
      CwFixedLine line = cw_fixed_line_peek (&self->blocks, at, cancellable);
      if (line.size == 0 && !check_read (self, error))
        return NULL;
      if (line.size == 0)
        break;
      if (!check_text (self, line.text, n_above + 1, error))
        return NULL;
      CwFixedFit fit = cw_fixed_line_cut (line.text, self->widths, cells);
      if (!cw_is_comment (&self->source.options, line.text) && !cw_line_is_dashes (line.text))
        {
          gboolean is_title =
              finds_titles && (int) sample->len != named && is_note (self, line.text, fit);
          n_splitting += fit.splits_word;
          if (is_title || (fit.excess > 0 && cells[0].len == 0 && sample->len == 0))
            cw_sample_add (sample, n_above, at, &line.text, 1);
          else
            cw_sample_add (sample, n_above, at, cells, self->widths->len);
        }
      at += line.size;
    }
  self->is_packed = 2 * n_splitting > sample->len;
  return g_steal_pointer (&sample);
}

/* Fills in the @names, which last until the next line is read, and passes the header. */
static gboolean
read_header (Fixed *self, int named, const char *const *wanted, CwText *names,
             GCancellable *cancellable, GError **error)
{
  CwSource *source = &self->source;
  g_autoptr (GArray) sample = take_sample (self, TRUE, named, cancellable, error);
  guint header = 0;
  if (sample == NULL ||
      !cw_sample_find_header (sample, source->origin.name, &source->options, wanted, &header,
                              error) ||
      !skip_lines (self, g_array_index (sample, CwSampleRow, header).line, cancellable, error))
    return FALSE;
  self->n_titles = header > 0 ? self->first_line - 1 - source->preamble->len : 0;

  CwFixedLine line = cw_fixed_line_peek (&self->blocks, 0, cancellable);
  cw_blocks_skip (&self->blocks, line.size);
  return cut_record (self, line.text, self->first_line++, names, error);
}

static gboolean
find_columns (Fixed *self, const char *const *wanted, GCancellable *cancellable, GError **error)
{
  CwSource *source = &self->source;
  const CwReadOptions *options = &source->options;
  CwNotation notation;
  if (!cw_read_options_get_notation (options, &notation, error) ||
      !skip_lines (self, MAX (options->skip, 0), cancellable, error))
    return FALSE;

  g_autoptr (GArray) sample = take_sample (self, FALSE, -1, cancellable, error);
  g_autofree CwText *names = g_new0 (CwText, self->widths->len);
  if (sample == NULL ||
      (options->header && !read_header (self, cw_sample_find_names (sample, options, wanted),
                                        wanted, names, cancellable, error)))
    return FALSE;
  source->schema = cw_schema_new (source->origin.name, notation);
  g_autoptr (GString) header = g_string_new (NULL);
  for (guint i = 0; i < self->widths->len; i++)
    {
      g_autofree char *label =
          options->header ? cw_text_dup (names[i]) : g_strdup_printf ("%u", i + 1);
      cw_schema_add (source->schema, label, NULL, CW_VALUE_TEXT);
      g_string_append (header, label);
    }

  /* Where "under_header" is set, it counts that line too. */
  CwFixedLine next = cw_fixed_line_peek (&self->blocks, 0, cancellable);
  if (options->header && options->under_header == 0 &&
      cw_line_underlines (next.text, cw_text (header->str)))
    {
      self->dashes = cw_text_dup (next.text);
      self->drops_repeats = g_regex_match_simple ("\\S{4}", self->dashes, 0, 0);
      cw_blocks_skip (&self->blocks, next.size);
      self->first_line++;
    }
  self->rows_offset = self->blocks.offset;
  return TRUE;
}

static CwSource *
open_file (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
           GCancellable *cancellable, GError **error)
{
  static const CwSourceClass class = {
    .clear = clear_cb, .begin = begin_cb, .read = read_cb, .remark = remark_cb
  };
  CwInput *input = cw_input_open (path, options->encoding, needs->rewindable, cancellable, error);
  if (input == NULL)
    return NULL;
  Fixed *self = cw_source_alloc (&class, sizeof *self, input->name, options);
  g_autoptr (CwSource) source = &self->source;
  cw_blocks_init (&self->blocks, input);
  self->widths = cw_widths_parse (options->widths);
  self->first_line = 1;
  if (options->encoding != NULL)
    source->encoding = options->encoding;
  source->dialect.header = options->header;
  source->preamble = cw_asides_new ();
  source->stamp = g_strdup (input->stamp);
  source->size = input->size;
  source->may_have_totals = TRUE;

  CwText head = cw_blocks_peek (&self->blocks, HEAD_BYTES, cancellable);
  g_autoptr (GString) start = g_string_new_len (head.data, head.len);
  source->dialect.bom = cw_text_has_prefix (head, CW_BYTE_ORDER_MARK);
  cw_blocks_skip (&self->blocks, source->dialect.bom ? strlen (CW_BYTE_ORDER_MARK) : 0);

  GError *failure = NULL;
  if (self->widths != NULL)
    find_columns (self, needs->wanted, cancellable, &failure);
  else if (check_read (self, &failure))
    cw_fail_without_widths (source, head, self->blocks.drained, &failure);
  if (failure == NULL)
    return g_steal_pointer (&source);
  if (g_error_matches (failure, CW_ERROR, CW_ERROR_FILE))
    cw_explain_other_file (path, source->origin.name, (CwText){ start->str, start->len }, &failure);
  g_propagate_error (error, failure);
  return NULL;
}

const CwFormatClass cw_fixed_format = {
  .name = "fixed",
  .label = N_ ("Fixed width"),
  .suffixes = (const char *const[]){ ".fwf", NULL },
  .keys = CW_KEYS_FILE | CW_KEYS_TEXT | CW_KEYS_LINES | CW_KEYS_WIDTHS,
  .open = open_file,
};

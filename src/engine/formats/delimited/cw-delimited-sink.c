/* Writing CSV and CC Records: the output's settings, and its file. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/delimited/cw-other-files.h"
#include "formats/delimited/cw-row-format.h"
#include "formats/delimited/cw-sniff.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-text-output.h"

typedef struct
{
  CwSink sink;
  const char *encoding;
  gboolean bom;
  CwTextStyle style;
  CwRowFormat *format; /* of the file whose rows come now */
  CwTextOutput *output;
  gboolean line_open;           /* the text so far lacks a final line ending */
  gulong n_protected, n_copied; /* formulas */
} Sink;

static void
sink_clear (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  g_clear_pointer (&self->format, cw_row_format_free);
  g_clear_pointer (&self->output, cw_text_output_free);
}

static gboolean
sink_open (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  if (cw_sink_open_file (sink, error))
    self->output = cw_text_output_new (sink->file, sink->path, self->encoding, self->bom, error);
  return self->output != NULL;
}

static gboolean
write_text (Sink *self, const GString *text, GError **error)
{
  if (text->len == 0)
    return TRUE;
  if (self->line_open && !cw_text_output_write (self->output, cw_text (self->style.newline), error))
    return FALSE;
  self->line_open = !cw_is_line_end (text->str[text->len - 1]);
  return cw_text_output_write (self->output, (CwText){ text->str, text->len }, error);
}

static void
count_formulas (Sink *self, const CwOutputRows *out)
{
  self->n_protected += out->count;
  self->n_copied += out->other_count;
}

static gboolean
check_ccr (const CwOutputLayout *layout, GError **error)
{
  if (!layout->source->dialect.ccr)
    return cw_fail (
        error, CW_ERROR_PROJECT, "format",
        _ ("%s is no CC Record file, so nothing tells its identifiers from its resources. Write it as CSV."),
        layout->source->schema->origin);
  int left_out = cw_output_layout_find_left_out (layout);
  return left_out < 0 || left_out >= CW_CCR_FIXED_CELLS ||
         cw_fail (error, CW_ERROR_PROJECT, "format",
                  _ ("Every CC Record has “%s”. Keep that column, or write the output as CSV."),
                  layout->source->schema->columns[left_out].name);
}

static gboolean
sink_begin (CwSink *sink, const CwOutputLayout *layout, GError **error)
{
  Sink *self = (Sink *) sink;
  if (self->style.ccr && !check_ccr (layout, error))
    return FALSE;
  gboolean first = self->format == NULL;
  g_clear_pointer (&self->format, cw_row_format_free);
  self->format = cw_row_format_new (layout, &self->style);
  if (!first)
    return TRUE;
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (CwArena) arena = { 0 };
  CwOutputRows head = { layout, .arena = &arena, .bytes = text };
  if (!cw_row_format_write_head (self->format, &head, error))
    return FALSE;
  count_formulas (self, &head);
  return write_text (self, text, error);
}

static gboolean
sink_encode (const CwSink *sink, CwOutputRows *out, GError **error)
{
  return cw_row_format_write (((const Sink *) sink)->format, out, error);
}

static gboolean
sink_write (CwSink *sink, CwOutputRows *out, GError **error)
{
  Sink *self = (Sink *) sink;
  if (out->row == out->map.n)
    count_formulas (self, out);
  return write_text (self, out->bytes, error);
}

static gboolean
sink_finish (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  if (self->n_protected > 0)
    cw_problems_add (
        problems, CW_ERROR_NOTE, "protect_formulas",
        g_dngettext (
            GETTEXT_PACKAGE,
            "%'lu cell got a ' before it, so that no spreadsheet runs it as a formula.",
            "%'lu cells got a ' before them, so that no spreadsheet runs them as formulas.",
            self->n_protected),
        self->n_protected);
  if (self->n_copied > 0 && self->style.protect == CW_PROTECT_WRITTEN)
    {
      GError *warning = cw_problems_add (
          problems, CW_ERROR_WARNING, "protect_formulas",
          g_dngettext (
              GETTEXT_PACKAGE,
              "%'lu cell that no rule changed would run as a formula in a spreadsheet, as it would in the input. Turn “%s” on for all cells to put a ' before it.",
              "%'lu cells that no rule changed would run as formulas in a spreadsheet, as they would in the input. Turn “%s” on for all cells to put a ' before them.",
              self->n_copied),
          self->n_copied, cw_key_label ("protect_formulas"));
      cw_error_add_fix (warning, _ ("Protect All Cells"), "protect_formulas", NULL, "true");
    }
  return cw_text_output_finish (self->output, error);
}

static gboolean
writes_ccr (const CwWriteOptions *options, const char *path, const CwSource *source)
{
  if (options->format != NULL)
    return g_str_equal (options->format, "ccr");
  return cw_path_has_extension (path, ".ccr") ||
         (source->dialect.ccr && !cw_path_has_extension (path, ".csv") &&
          !cw_path_has_extension (path, ".tsv"));
}

static gboolean
choose_delimiter (const CwWriteOptions *options, const CwSink *sink, char *delimiter,
                  GError **error)
{
  gboolean one_column = sink->layout->schema->n_columns == 1;
  *delimiter = sink->layout->source->dialect.delimiter;
  if (options->delimiter != NULL)
    {
      if (!cw_delimiter_parse (options->delimiter, delimiter, error))
        return FALSE;
      return *delimiter != 0 || one_column ||
             cw_fail (error, CW_ERROR_PROJECT, "delimiter",
                      _ ("The output has several columns, so it needs a delimiter. Set “%s”."),
                      cw_key_label ("delimiter"));
    }
  if (cw_path_has_extension (sink->path, ".tsv"))
    *delimiter = '\t';
  else if (*delimiter == 0 && !one_column)
    *delimiter = sink->layout->schema->notation.decimal == ',' ? ';' : ',';
  return TRUE;
}

CwSink *
cw_delimited_new_sink (const char *path, const CwWriteOptions *options,
                       const CwOutputLayout *layout, GError **error)
{
  static const CwSinkClass class = { sink_clear,  cw_sink_check_file, sink_open,  sink_begin,
                                     sink_encode, sink_write,         sink_finish };
  if (!cw_check_text_output (path, options->format, error))
    return NULL;
  const CwSource *source = layout->source;
  Sink *self = cw_sink_alloc (&class, sizeof (Sink), path, layout);
  g_autoptr (CwSink) sink = &self->sink;
  self->encoding = options->encoding != NULL ? options->encoding : source->encoding;
  self->bom = options->bom == CW_BOM_AS_READ ? source->dialect.bom : options->bom == CW_BOM_YES;
  self->style = (CwTextStyle){
    .ccr = writes_ccr (options, path, source),
    .syntax = { 0, source->dialect.quotes, source->dialect.backslash, source->options.comment },
    .newline = source->dialect.newline,
  };

  /* CC Records are for a program that would take the ' for data. */
  self->style.protect = self->style.ccr ? CW_PROTECT_NONE : options->protect_formulas;

  g_autoptr (GConverter) encoder = cw_encoding_open (self->encoding, TRUE, error);
  if (encoder == NULL || !choose_delimiter (options, sink, &self->style.syntax.delimiter, error) ||
      (self->style.ccr && !check_ccr (layout, error)))
    return NULL;
  return g_steal_pointer (&sink);
}

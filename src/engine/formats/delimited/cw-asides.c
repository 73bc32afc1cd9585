#include "formats/delimited/cw-asides.h"

#include "formats/delimited/cw-csv-parse.h"
#include "io/cw-line-starts.h"

static CwText
without_line_end (CwText text)
{
  while (text.len > 0 && cw_is_line_end (text.data[text.len - 1]))
    text.len--;
  return text;
}

CwAside
cw_aside_for_comment (CwText text)
{
  CwAside aside = { .cells = g_new0 (char *, 2), .raw = cw_text_dup (text) };
  aside.cells[0] = cw_text_dup (without_line_end (text));
  return aside;
}

gboolean
cw_csv_record_counts (CwText text, CwCsvSyntax syntax)
{
  if (cw_csv_is_comment (text.data, text.len, syntax))
    return FALSE;
  for (const char *c = text.data; c < text.data + text.len && !cw_is_line_end (*c); c++)
    if (syntax.delimiter == 0 ||
        (*c != syntax.delimiter && *c != ' ' && *c != '\t' && (*c != '"' || !syntax.quotes)))
      return TRUE;
  return FALSE;
}

/* Returns FALSE for a stray quote that has swallowed other lines: those may be records. */
static gboolean
read_record (CwText text, CwCsvSyntax syntax, guint width, CwAside *aside)
{
  g_auto (CwBatch) batch = { .syntax = syntax };
  cw_batch_set_text (&batch, text.data, text.len);
  cw_csv_parse (&batch);
  if (batch.n_records == 0)
    {
      if (cw_count_lines (text.data, without_line_end (text).len) > 0)
        return FALSE;
      text.len = cw_csv_first_record (text.data, text.len, (CwCsvSyntax){ 0 });
      *aside = cw_aside_for_comment (text);
      return TRUE;
    }

  const CwRecord *record = batch.records;
  guint n = record->n_cells;
  while (n > width && width > 0 && cw_text_is_blank (cw_batch_peek (&batch, record, n - 1)))
    n--;
  g_auto (CwArena) arena = { 0 };
  *aside = (CwAside){ .cells = g_new0 (char *, n + 1),
                      .in_columns = n == width,
                      .raw = cw_text_dup (text) };
  for (guint i = 0; i < n; i++)
    aside->cells[i] = cw_text_dup (cw_raw_value (cw_batch_raw (&batch, record, i), syntax, &arena));
  return TRUE;
}

/* What does not decode stays, for the parser to report. */
static void
take_out (const CwAsideFinder *finder, CwBatch *batch, CwSpan span, CwAsideKind kind, CwRows *rows)
{
  CwText text = { batch->data + span.start, span.end - span.start };
  CwAside aside;
  if (!g_utf8_validate_len (text.data, text.len, NULL))
    return;
  if (kind == CW_ASIDE_COMMENT)
    aside = cw_aside_for_comment (text);
  else if (!read_record (text, batch->syntax, finder->width, &aside))
    return;
  aside.kind = kind;
  cw_rows_add_aside (rows, aside);

  if (batch->asides == NULL)
    batch->asides = g_array_new (FALSE, FALSE, sizeof (CwSpan));
  g_array_append_val (batch->asides, span);
  for (guint32 at = span.start; at < span.end; at++)
    if (!cw_is_line_end (batch->data[at]))
      batch->data[at] = 'x';
}

static CwSpan
find_record (const CwBatch *batch, gsize at)
{
  return (CwSpan){ at,
                   at + cw_csv_first_record (batch->data + at, batch->len - at, batch->syntax) };
}

static gboolean
counts (const CwBatch *batch, CwSpan span)
{
  return cw_csv_record_counts ((CwText){ batch->data + span.start, span.end - span.start },
                               batch->syntax);
}

/* Any record starts with a NULL @starts. */
static gboolean
starts_with (const CwBatch *batch, CwSpan span, const char *starts)
{
  CwText text = { batch->data + span.start, span.end - span.start };
  CwAside aside;
  if (starts == NULL || !g_utf8_validate_len (text.data, text.len, NULL) ||
      !read_record (text, batch->syntax, 0, &aside))
    return starts == NULL;
  g_auto (GStrv) cells = aside.cells;
  g_free (aside.raw);
  return cw_line_match_start ((const char *const *) cells, starts) != CW_START_DIFFERS;
}

void
cw_asides_take_out (CwAsideFinder *finder, CwBatch *batch, CwRows *rows)
{
  g_clear_pointer (&batch->asides, g_array_unref);
  batch->records_start = 0;
  batch->records_end = G_MAXUINT32;
  guint footer = batch->last && !batch->cut && batch->read_error == NULL ? finder->footer : 0;
  if (footer == 0 && finder->under_header == 0 &&
      !cw_csv_may_hold_comment (batch->data, batch->len, batch->syntax))
    return;

  guint n_left = 0;
  for (CwSpan span = { 0 }; footer > 0 && span.end < batch->len; n_left += counts (batch, span))
    span = find_record (batch, span.end);

  gboolean in_footer = FALSE;
  for (CwSpan span = { 0 }; span.end < batch->len;)
    {
      span = find_record (batch, span.end);
      if (finder->under_header > 0 && counts (batch, span))
        finder->under_header *=
            starts_with (batch, span, g_steal_pointer (&finder->under_header_starts));
      if (finder->under_header > 0)
        batch->records_start = span.end;
      if (cw_csv_is_comment (batch->data + span.start, span.end - span.start, batch->syntax))
        take_out (finder, batch, span, CW_ASIDE_COMMENT, rows);
      else if (counts (batch, span))
        {
          in_footer = in_footer || (footer > 0 && n_left-- <= footer &&
                                    starts_with (batch, span, finder->footer_starts));
          if (in_footer)
            batch->records_end = MIN (batch->records_end, span.start);
          if (finder->under_header > 0 || in_footer)
            take_out (finder, batch, span,
                      finder->under_header > 0 ? CW_ASIDE_UNDER_HEADER : CW_ASIDE_FOOTER, rows);
          finder->under_header -= finder->under_header > 0;
        }
    }
}

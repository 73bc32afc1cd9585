#include "config.h"

#include "formats/delimited/cw-blocks.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "formats/delimited/cw-asides.h"
#include "formats/delimited/cw-csv-parse.h"
#include "io/cw-source.h"

#define SEEK_STRIDE ((gsize) 256 * 1024)
#define FIRST_LOOK 1024
#define LONGEST_FIRST_LOOK ((gsize) 64 * 1024)
#define FAR_ENOUGH CW_MIB

void
cw_blocks_init (CwBlocks *blocks, CwInput *input)
{
  *blocks = (CwBlocks){ .input = input, .pending = g_string_new (NULL) };
}

void
cw_blocks_clear (CwBlocks *blocks)
{
  g_clear_pointer (&blocks->input, cw_input_free);
  if (blocks->pending != NULL)
    g_string_free (blocks->pending, TRUE);
  g_clear_error (&blocks->error);
}

static gsize
read_input (CwBlocks *blocks, char *buffer, gsize len, GCancellable *cancellable)
{
  gsize n = 0;
  if (!blocks->drained)
    blocks->drained =
        !cw_input_read (blocks->input, buffer, len, &n, cancellable, &blocks->error) || n < len;
  return n;
}

static CwText
pending_text (const CwBlocks *blocks)
{
  return (CwText){ blocks->pending->str + blocks->pending_at,
                   blocks->pending->len - blocks->pending_at };
}

CwText
cw_blocks_peek (CwBlocks *blocks, gsize len, GCancellable *cancellable)
{
  gsize have = pending_text (blocks).len;
  if (have < len && !blocks->drained)
    {
      g_string_erase (blocks->pending, 0, blocks->pending_at);
      blocks->pending_at = 0;
      g_string_set_size (blocks->pending, len);
      g_string_truncate (blocks->pending, have + read_input (blocks, blocks->pending->str + have,
                                                             len - have, cancellable));
    }
  return pending_text (blocks);
}

void
cw_blocks_skip (CwBlocks *blocks, gsize len)
{
  blocks->pending_at += len;
  blocks->offset += len;
}

gboolean
cw_blocks_seek (CwBlocks *blocks, guint64 offset, GError **error)
{
  if (blocks->offset == offset)
    return TRUE;
  if (!cw_input_rewind (blocks->input, error))
    return FALSE;
  g_string_truncate (blocks->pending, 0);
  g_clear_error (&blocks->error);
  blocks->pending_at = blocks->offset = blocks->safe_until = 0;
  blocks->drained = FALSE;
  for (gsize n = 1; blocks->offset < offset && n > 0;)
    {
      n = cw_blocks_peek (blocks, SEEK_STRIDE, NULL).len;
      cw_blocks_skip (blocks, MIN (n, offset - blocks->offset));
    }
  return TRUE;
}

/* Returns whether the text ends within @len. */
static gboolean
fill (CwBlocks *blocks, CwBatch *batch, gsize len, GCancellable *cancellable)
{
  cw_batch_reserve (batch, len);
  CwText pending = pending_text (blocks);
  gsize taken = MIN (pending.len, len - batch->len);
  memcpy (batch->data + batch->len, pending.data, taken);
  blocks->pending_at += taken;
  batch->len += taken;
  if (batch->len < len)
    batch->len += read_input (blocks, batch->data + batch->len, len - batch->len, cancellable);
  return batch->len < len;
}

static void
put_back (CwBlocks *blocks, CwBatch *batch, gsize from)
{
  gsize len = batch->len - from;
  if (len > blocks->pending_at)
    {
      g_string_erase (blocks->pending, 0, blocks->pending_at);
      g_string_prepend_len (blocks->pending, batch->data + from, len);
      blocks->pending_at = 0;
    }
  else
    {
      blocks->pending_at -= len;
      memcpy (blocks->pending->str + blocks->pending_at, batch->data + from, len);
    }
  batch->len = from;
}

/* Counts up to @most records, of which the last may be incomplete. */
static guint
count_records (CwText text, CwCsvSyntax syntax, guint most, gsize *first)
{
  guint n = 0;
  for (gsize at = 0; at < text.len && n < most;)
    {
      CwText rest = { text.data + at, text.len - at };
      if (cw_is_line_end (rest.data[0]))
        {
          at++;
          continue;
        }
      gsize len = cw_csv_first_record (rest.data, rest.len, syntax);
      gboolean may_be_comment =
          len == rest.len && syntax.comment != NULL && len < strlen (syntax.comment);
      if (!may_be_comment && cw_csv_record_counts (rest, syntax) && n++ == 0)
        *first = at;
      at += len;
    }
  return n;
}

static void
take_the_rest (CwBlocks *blocks, CwBatch *batch)
{
  CwText rest = pending_text (blocks);
  gsize len = rest.len;
  while (len > 0 && cw_is_line_end (rest.data[len - 1]))
    len--;
  len = len > 0 ? cw_skip_line_end (rest.data, rest.len, len) : 0;
  cw_batch_reserve (batch, batch->len + len);
  memcpy (batch->data + batch->len, rest.data, len);
  batch->len += len;
  batch->n_trimmed = cw_count_lines (rest.data + len, rest.len - len);
  batch->last = TRUE;
  blocks->pending_at += rest.len;
  blocks->offset += rest.len - len;
}

/* Makes @batch the last, with all that follows, where that is only the file's last few records.
 * Only a footer and the blank lines that end one column must be seen whole, however long. */
static void
look_ahead (CwBlocks *blocks, CwBatch *batch, GCancellable *cancellable)
{
  guint64 end = blocks->offset + batch->len;
  guint needed = blocks->footer > 0 || blocks->one_column ? blocks->footer + 1 : 0;
  guint wished = blocks->footer + CW_LAST_ROWS_TOGETHER;
  for (gsize size = MAX (blocks->look, FIRST_LOOK); end > blocks->safe_until;
       size = MIN (4 * size, CW_MAX_RECORD_BYTES + FAR_ENOUGH))
    {
      CwText text = cw_blocks_peek (blocks, size, cancellable);
      gsize first = 0;
      guint n = count_records (text, blocks->syntax, wished, &first);
      if (n == wished || (n >= needed && text.len >= FAR_ENOUGH) || blocks->error != NULL)
        {
          blocks->look = MIN (size, LONGEST_FIRST_LOOK);
          blocks->safe_until = end + (n > 0 ? first : 0);
          return;
        }
      if (blocks->drained)
        {
          take_the_rest (blocks, batch);
          return;
        }
      if (size > CW_MAX_RECORD_BYTES)
        {
          cw_fail (
              &blocks->error, CW_ERROR_LIMIT, "path",
              _ ("%s has over 64 MiB of blank lines or footer in a row, which is the limit. Check that the file is a table."),
              blocks->input->name);
          blocks->drained = TRUE;
          blocks->pending_at = blocks->pending->len;
          return;
        }
    }
}

gboolean
cw_blocks_next (CwBlocks *blocks, CwBatch *batch, gsize size, GCancellable *cancellable)
{
  if (blocks->drained && pending_text (blocks).len == 0 && blocks->error == NULL)
    return FALSE;
  g_clear_error (&batch->read_error);
  batch->len = batch->n_trimmed = 0;
  batch->cut = FALSE;
  batch->syntax = blocks->syntax;

  /* Past the limit by a line ending and the byte that shows it to be whole. */
  const gsize most = CW_MAX_RECORD_BYTES + 3;
  gsize end = 0;
  for (size = MIN (size, most); end == 0; size = MIN (2 * size, most))
    {
      batch->last = fill (blocks, batch, size, cancellable);
      if (batch->last && blocks->error == NULL)
        break;
      end = cw_csv_whole_records (batch->data, batch->len, blocks->syntax);
      if (batch->last)
        {
          batch->len = end;
          batch->read_error = g_steal_pointer (&blocks->error);
          break;
        }
      if (end > 0)
        {
          put_back (blocks, batch, end);
          look_ahead (blocks, batch, cancellable);
        }
      else if (size == most)
        {
          batch->cut = batch->last = blocks->drained = TRUE;
          blocks->pending_at = blocks->pending->len;
          break;
        }
    }
  blocks->offset += batch->len;
  return TRUE;
}

#include "formats/fixed/cw-fixed-line.h"

#include "cw-limits.h"
#include "io/cw-widths.h"

#define READ_BYTES ((gsize) 64 * 1024)
#define DOS_END_OF_FILE "\x1a"

CwFixedLine
cw_fixed_line_peek (CwBlocks *blocks, gsize at, GCancellable *cancellable)
{
  CwText ahead = cw_blocks_peek (blocks, 0, cancellable);
  gsize end = at;
  for (;;)
    {
      while (end < ahead.len && !cw_is_line_end (ahead.data[end]))
        end++;
      /* One more byte tells CR from CRLF. */
      if (end + 1 < ahead.len || blocks->drained || end - at > CW_MAX_CELL_BYTES)
        break;
      ahead = cw_blocks_peek (blocks, 2 * ahead.len + READ_BYTES, cancellable);
    }

  CwFixedLine line = { { ahead.data + at, end - at }, end - at + (end < ahead.len) };
  line.size += end + 1 < ahead.len && memcmp (ahead.data + end, "\r\n", 2) == 0;
  gboolean is_rest = end == ahead.len && blocks->drained;
  if (is_rest && (blocks->error != NULL || cw_text_equal (line.text, cw_text (DOS_END_OF_FILE))))
    line.size = line.text.len = 0;
  return line;
}

/* The bytes of the space that starts at @c, or 0. */
static inline gsize
space_at (const char *c, const char *end)
{
  return c == end                                                ? 0
         : *c == ' ' || *c == '\t'                               ? 1
         : end - c >= 2 && memcmp (c, CW_NO_BREAK_SPACE, 2) == 0 ? 2
                                                                 : 0;
}

/* The bytes of the space that ends before @c, or 0. */
static inline gsize
space_before (const char *start, const char *c)
{
  return c == start                                   ? 0
         : space_at (c - 1, c) == 1                   ? 1
         : c - start >= 2 && space_at (c - 2, c) == 2 ? 2
                                                      : 0;
}

static inline const char *
find_end (CwText text)
{
  const char *end = text.data + text.len;
  for (gsize n; (n = space_before (text.data, end)) > 0;)
    end -= n;
  return end;
}

CwText
cw_fixed_line_trim (CwText line)
{
  const char *start = line.data, *end = find_end (line);
  for (gsize n; (n = space_at (start, end)) > 0;)
    start += n;
  return (CwText){ start, end - start };
}

CwFixedFit
cw_fixed_line_cut (CwText line, const GArray *widths, CwText *cells)
{
  CwFixedFit fit = { 0 };
  const char *c = line.data, *end = find_end (line);
  for (guint column = 0; column < widths->len; column++)
    {
      const char *start = c;
      for (guint n = g_array_index (widths, guint, column); n > 0 && c < end; n--)
        c += (guchar) *c < 0x80 ? 1 : g_utf8_next_char (c) - c;
      cells[column] = cw_fixed_line_trim ((CwText){ start, c - start });
      fit.splits_word |= c < end && space_at (c, end) == 0 && space_before (line.data, c) == 0;
    }
  fit.excess = c < end ? g_utf8_strlen (c, end - c) : 0;
  return fit;
}

gboolean
cw_fixed_line_is_sentence (CwText line)
{
  line = cw_fixed_line_trim (line);
  return memchr (line.data, ' ', line.len) != NULL && memmem (line.data, line.len, "  ", 2) == NULL;
}

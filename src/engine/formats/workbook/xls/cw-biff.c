#include "formats/workbook/xls/cw-biff.h"

#define HEADER_BYTES 4
#define LAST_TYPE 0x10ff
#define REPLACEMENT_CHARACTER 0xfffd

/* The flags of a text. */
#define IS_WIDE 1
#define HAS_GUIDES 4
#define HAS_RUNS 8

gboolean
cw_biff_next (CwBiff *biff)
{
  const guint8 *header = biff->end;

  /* Some report writers leave one empty header between two records. */
  if (biff->limit - header >= HEADER_BYTES && memcmp (header, "\0\0\0", HEADER_BYTES) == 0)
    header += HEADER_BYTES;
  if (biff->limit - header < HEADER_BYTES)
    return FALSE;
  guint type = header[0] | header[1] << 8, len = header[2] | header[3] << 8;

  /* Records have no checksum. A type that none has shows that bytes were lost or overwritten. */
  if (type == 0 || type > LAST_TYPE || len > biff->limit - header - HEADER_BYTES)
    return FALSE;
  *biff = (CwBiff){ header + HEADER_BYTES, header + HEADER_BYTES + len, biff->limit, type };
  return TRUE;
}

gboolean
cw_biff_has_more (CwBiff *biff)
{
  while (biff->at == biff->end)
    {
      CwBiff next = *biff;
      if (!cw_biff_next (&next) || next.type != CW_BIFF_CONTINUE)
        return FALSE;
      biff->at = next.at;
      biff->end = next.end;
    }
  return TRUE;
}

void
cw_biff_skip (CwBiff *biff, gsize len)
{
  while (len > 0 && cw_biff_has_more (biff))
    {
      gsize step = MIN (len, (gsize) (biff->end - biff->at));
      biff->at += step;
      len -= step;
    }
  biff->overrun |= len > 0;
}

guint64
cw_biff_read (CwBiff *biff, guint len)
{
  guint64 number = 0;
  for (guint i = 0; i < len; i++)
    if (G_LIKELY (biff->at < biff->end) || cw_biff_has_more (biff))
      number |= (guint64) *biff->at++ << 8 * i;
    else
      biff->overrun = TRUE;
  return number;
}

/* @first_half is that of a surrogate pair whose second is awaited, or 0. A half by itself, and a
 * NUL, are no text. */
static char *
write_unit (char *out, gunichar unit, gunichar *first_half)
{
  gboolean is_second_half = (unit & 0xfc00) == 0xdc00;
  if (*first_half != 0 && is_second_half)
    unit = 0x10000 + ((*first_half & 0x3ff) << 10) + (unit & 0x3ff);
  else if (*first_half != 0)
    out += g_unichar_to_utf8 (REPLACEMENT_CHARACTER, out);
  else if (is_second_half)
    unit = REPLACEMENT_CHARACTER;
  *first_half = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
  return *first_half != 0 ? out
                          : out + g_unichar_to_utf8 (unit != 0 ? unit : REPLACEMENT_CHARACTER, out);
}

CwText
cw_biff_read_text (CwBiff *biff, guint len, CwArena *arena)
{
  gsize n_units = cw_biff_read (biff, len);

  /* Some programs end a record after the length of an empty text. */
  guint flags = n_units > 0 || cw_biff_has_more (biff) ? cw_biff_read (biff, 1) : 0;
  gsize n_after = flags & HAS_RUNS ? 4 * cw_biff_read (biff, 2) : 0;
  n_after += flags & HAS_GUIDES ? cw_biff_read (biff, 4) : 0;

  char *start = cw_arena_reserve (arena, 3 * n_units), *out = start;
  gunichar first_half = 0;
  while (n_units > 0 && !biff->overrun)
    {
      /* Each continuation says anew how wide its characters are. */
      if (biff->at == biff->end)
        {
          flags = cw_biff_read (biff, 1);
          continue;
        }
      gunichar unit = *biff->at++;
      if (flags & IS_WIDE)
        {
          biff->overrun = biff->at == biff->end;
          unit |= biff->overrun ? 0 : *biff->at++ << 8;
        }
      if (unit - 1 < 0x7f && first_half == 0)
        *out++ = (char) unit;
      else
        out = write_unit (out, unit, &first_half);
      n_units--;
    }
  if (first_half != 0)
    out += g_unichar_to_utf8 (REPLACEMENT_CHARACTER, out);
  cw_biff_skip (biff, n_after);
  return cw_arena_commit (arena, out - start);
}

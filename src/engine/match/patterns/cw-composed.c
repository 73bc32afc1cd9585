#include "match/patterns/cw-composed.h"

#include "table/cw-text-key.h"

/* The next letter, with all that attaches to it. */
static CwText
peek_letter (CwText text, gsize at)
{
  const char *start = text.data + at, *end = start;
  cw_utf8_take (&end);
  for (const char *next = end;
       next < text.data + text.len && cw_unichar_attaches (cw_utf8_take (&next));)
    end = next;
  return (CwText){ start, end - start };
}

/* Uses the room past the end of @scratch. */
static gsize
measure_composed (CwText letter, GString *scratch)
{
  gsize len = scratch->len;
  if (letter.len == 1)
    return 1;
  g_string_set_size (scratch, len + CW_TEXT_KEY_ROOM (letter.len));
  gsize composed = cw_text_write_key (scratch->str + len, letter, 0);
  g_string_truncate (scratch, len);
  return composed;
}

void
cw_composed_append_written (CwComposed *self, gsize start, gsize end, GString *out)
{
  while (start < end)
    {
      if (self->letter_end <= start && self->written_at < self->written.len)
        {
          self->letter = peek_letter (self->written, self->written_at);
          self->written_at += self->letter.len;
          self->letter_start = self->letter_end;
          self->letter_end += measure_composed (self->letter, out);
          continue;
        }

      gsize stop = self->letter_end > start ? MIN (self->letter_end, end) : end;
      CwText kept = start == self->letter_start && stop == self->letter_end
                        ? self->letter
                        : (CwText){ self->composed.data + start, stop - start };
      g_string_append_len (out, kept.data, (gssize) kept.len);
      start = stop;
    }
}

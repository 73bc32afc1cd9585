#include "match/patterns/cw-subject.h"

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
cw_subject_append_written (CwSubject *subject, gsize start, gsize end, GString *out)
{
  while (start < end)
    {
      if (subject->letter_end <= start && subject->written_at < subject->written.len)
        {
          subject->letter = peek_letter (subject->written, subject->written_at);
          subject->written_at += subject->letter.len;
          subject->letter_start = subject->letter_end;
          subject->letter_end += measure_composed (subject->letter, out);
          continue;
        }

      gsize stop = subject->letter_end > start ? MIN (subject->letter_end, end) : end;
      CwText kept = start == subject->letter_start && stop == subject->letter_end
                        ? subject->letter
                        : (CwText){ subject->composed.data + start, stop - start };
      g_string_append_len (out, kept.data, (gssize) kept.len);
      start = stop;
    }
}

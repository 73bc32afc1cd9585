#include "match/contains/cw-word-cutter.h"

#include "table/cw-text-key.h"
#include "table/cw-vector.h"

/* @inside has a bit for each byte that is part of a word. This adds those of the non-ASCII bytes in
 * @foreign that are. A combining mark goes with the character before it. */
G_GNUC_NO_INLINE static guint
classify_foreign (const char *bytes, guint foreign, guint inside, guint was_inside)
{
  for (; foreign != 0; foreign &= foreign - 1)
    {
      guint i = __builtin_ctz (foreign), bit = i > 0 ? inside >> (i - 1) & 1 : was_inside;
      const char *at = bytes + i;
      if ((*at & 0xc0) != 0x80)
        {
          gunichar c = cw_utf8_take (&at);
          bit = g_unichar_isalnum (c) || (bit && g_unichar_ismark (c));
        }
      inside |= bit << i;
    }
  return inside;
}

static inline void
make_room (CwWordList *words, gsize n)
{
  if (G_LIKELY (words->n + n <= words->room))
    return;
  words->room = 2 * words->room + n;
  words->all = g_renew (CwText, words->all, words->room);
}

void
cw_word_list_add (CwWordList *words, CwText word)
{
  make_room (words, 1);
  words->all[words->n++] = word;
}

void
cw_word_list_cut (CwWordList *words, CwText text)
{
  const char *start = text.data;
  guint was_inside = 0;

  /* One step past the end closes the last word. */
  for (gsize done = 0; done <= text.len; done += CW_VECTOR_SIZE)
    {
      const char *at = text.data + done;
      CwVector bytes = cw_vector_load (at), lower = bytes | 0x20;
      guint present = (1U << MIN (text.len - done, CW_VECTOR_SIZE)) - 1;
      guint foreign = cw_vector_mask (bytes) & present;
      guint inside = present & cw_vector_mask (((lower >= 'a') & (lower <= 'z')) |
                                               ((bytes >= '0') & (bytes <= '9')));
      if (G_UNLIKELY (foreign != 0))
        inside = classify_foreign (at, foreign, inside, was_inside);
      make_room (words, CW_VECTOR_SIZE);

      guint before = inside << 1 | was_inside;
      guint starts = inside & ~before, ends = before & ~inside & ((1U << CW_VECTOR_SIZE) - 1);
      CwText *word = words->all + words->n;
      if (was_inside && ends != 0)
        {
          *word++ = (CwText){ start, at + __builtin_ctz (ends) - start };
          ends &= ends - 1;
        }
      for (; ends != 0; ends &= ends - 1, starts &= starts - 1)
        *word++ =
            (CwText){ at + __builtin_ctz (starts), __builtin_ctz (ends) - __builtin_ctz (starts) };
      if (starts != 0)
        start = at + __builtin_ctz (starts);
      words->n = word - words->all;
      was_inside = inside >> (CW_VECTOR_SIZE - 1);
    }
}

void
cw_word_list_clear (CwWordList *words)
{
  g_free (words->all);
  *words = (CwWordList){ 0 };
}

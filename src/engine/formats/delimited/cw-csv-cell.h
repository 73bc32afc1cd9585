#pragma once

#include "formats/delimited/cw-batch.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Whether @text can only stand in quotes. @has_slack allows reading past its end. */
static inline gboolean
cw_csv_needs_quotes (CwText text, char delimiter, gboolean has_slack)
{
#ifdef __SSE2__
  for (gsize i = 0; has_slack; i += 16)
    {
      __m128i bytes = _mm_loadu_si128 ((const __m128i *) (text.data + i));
      __m128i marks = _mm_or_si128 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (delimiter)),
                                    _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('"')));
      __m128i breaks = _mm_or_si128 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\n')),
                                     _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\r')));
      guint found = _mm_movemask_epi8 (_mm_or_si128 (marks, breaks));
      if (text.len - i <= 16)
        return (found & ((1U << (text.len - i)) - 1)) != 0;
      if (found != 0)
        return TRUE;
    }
#endif
  for (gsize i = 0; i < text.len; i++)
    if (text.data[i] == delimiter || text.data[i] == '"' || cw_is_line_end (text.data[i]))
      return TRUE;
  return FALSE;
}

/* Whether it starts or ends with white space, which only quotes would keep in every program. */
static inline gboolean
cw_text_is_padded (CwText text)
{
  if (text.len == 0 || ((gint8) text.data[0] > ' ' && (gint8) text.data[text.len - 1] > ' '))
    return FALSE;
  return g_unichar_isspace (g_utf8_get_char (text.data)) ||
         g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (text.data + text.len)));
}

/* Writes @text in quotes, after any @prefix, in at most 2 * len + 3 bytes. Returns the end. */
char *cw_csv_put_quoted (char *out, char prefix, CwText text, gboolean backslash);
void cw_csv_append_prefixed (GString *out, char prefix, CwText text, gboolean quoted,
                             gboolean backslash);

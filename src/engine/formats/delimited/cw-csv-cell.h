#pragma once

#include "formats/delimited/cw-batch.h"
#include "table/cw-vector.h"

/* Whether @text can only stand in quotes. @has_slack allows reading past its end. */
static inline gboolean
cw_csv_needs_quotes (CwText text, char delimiter, gboolean has_slack)
{
  for (gsize i = 0; has_slack; i += CW_VECTOR_SIZE)
    {
      CwVector bytes = cw_vector_load (text.data + i);
      guint found = cw_vector_mask ((bytes == (gint8) delimiter) | (bytes == '"') |
                                    (bytes == '\n') | (bytes == '\r'));
      if (text.len - i <= CW_VECTOR_SIZE)
        return (found & ((1U << (text.len - i)) - 1)) != 0;
      if (found != 0)
        return TRUE;
    }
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

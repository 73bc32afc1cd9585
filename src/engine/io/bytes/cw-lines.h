#pragma once

#include <glib.h>

/* The line endings in @text, a CRLF being one. */
static inline guint
cw_count_lines (const char *text, gsize len)
{
  guint n = 0;
  for (gsize i = 0; i < len; i++)
    n += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
  return n;
}

#pragma once

#include <glib.h>
#include <string.h>

/* Bytes that may be read past the end of any cell in a batch, a CwTable or a CwArena, so that
 * loops can load whole words and vectors. Text from elsewhere (cw_text()) has no such slack. */
#define CW_TEXT_SLACK 64

/* Valid UTF-8 that somebody else owns. Not NUL-terminated; data is never NULL. */
typedef struct
{
  const char *data;
  gsize len;
} CwText;

static inline CwText
cw_text (const char *string)
{
  return string != NULL ? (CwText){ string, strlen (string) } : (CwText){ "", 0 };
}

static inline gboolean
cw_text_equal (CwText a, CwText b)
{
  return a.len == b.len && (a.data == b.data || memcmp (a.data, b.data, a.len) == 0);
}

static inline gboolean
cw_text_has_prefix (CwText text, const char *prefix)
{
  gsize len = strlen (prefix);
  return text.len >= len && memcmp (text.data, prefix, len) == 0;
}

/* Whether it holds nothing but spaces and tabs. */
static inline gboolean
cw_text_is_blank (CwText text)
{
  for (gsize i = 0; i < text.len; i++)
    if (text.data[i] != ' ' && text.data[i] != '\t')
      return FALSE;
  return TRUE;
}

/* Whether it looks like a number, a date or a code, in any notation. */
static inline gboolean
cw_text_is_mostly_digits (CwText text)
{
  gsize digits = 0, letters = 0;
  for (const char *c = text.data; c < text.data + text.len; c = g_utf8_next_char (c))
    {
      digits += g_unichar_isdigit (g_utf8_get_char (c));
      letters += g_unichar_isalpha (g_utf8_get_char (c));
    }
  return digits > 0 && digits >= letters;
}

static inline char *
cw_text_dup (CwText text)
{
  return g_strndup (text.data, text.len);
}

/* The start of a cell, short enough for a message and on one line. */
static inline char *
cw_text_excerpt (CwText text)
{
  const char *end = text.data;
  for (int i = 0; i < 80 && end < text.data + text.len; i++)
    end = g_utf8_next_char (end);
  GString *excerpt = g_string_new_len (text.data, end - text.data);
  for (gsize i = 0; i < excerpt->len; i++)
    if (g_ascii_iscntrl (excerpt->str[i]))
      excerpt->str[i] = ' ';
  if (end < text.data + text.len)
    g_string_append (excerpt, "…");
  return g_string_free (excerpt, FALSE);
}

static inline guint64
cw_hash_mix (guint64 a, guint64 b)
{
  __uint128_t product = (__uint128_t) a * b;
  return (guint64) product ^ (guint64) (product >> 64);
}

/* Needs CW_TEXT_SLACK. */
static inline guint64
cw_text_hash (CwText text)
{
  guint64 hash = text.len ^ 0x9e3779b97f4a7c15U, word;
  for (; text.len >= 8; text.data += 8, text.len -= 8)
    {
      memcpy (&word, text.data, 8);
      hash = cw_hash_mix (hash ^ word, 0xd6e8feb86659fd93U);
    }
  memcpy (&word, text.data, 8);
  word = GUINT64_FROM_LE (word) & ((G_GUINT64_CONSTANT (1) << (8 * text.len)) - 1);
  return cw_hash_mix (hash ^ word, 0xa0761d6478bd642fU);
}

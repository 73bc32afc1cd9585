#pragma once

#include "table/cw-text.h"

/* What to ignore when texts are compared. A key is a text with all that taken out, so two texts are
 * the same when their keys are equal. Without a flag, the key is the text in NFC. */
typedef enum
{
  CW_SAME_FOLD = 1 << 0,
  CW_SAME_TRIM = 1 << 1,
  CW_SAME_ACCENTS = 1 << 2,     /* Latin and Greek letters lose their marks */
  CW_SAME_PUNCTUATION = 1 << 3, /* only letters and digits count, and the symbols of 1/2 or C++ */
} CwSameness;

#define CW_SAME_LOOSE (CW_SAME_ACCENTS | CW_SAME_PUNCTUATION)

static inline CwSameness
cw_sameness (gboolean case_sensitive, gboolean trim)
{
  return (case_sensitive ? 0 : CW_SAME_FOLD) | (trim ? CW_SAME_TRIM : 0);
}

/* Enough for the key of @len bytes: normalising and folding at most treble them. */
#define CW_TEXT_KEY_ROOM(len) (3 * (gsize) (len) + 32)

/* Writes the key of @text, which has CW_TEXT_SLACK, and returns its length. */
gsize cw_text_write_key (char *key, CwText text, CwSameness flags);

/* Writes the keys of @n texts end to end, and returns their whole length. */
gsize cw_text_write_keys (char *room, const CwText *texts, guint n, CwSameness flags, CwText *keys);

/* Appends the key of @text, which needs no slack. */
void cw_sameness_append_key (CwSameness flags, GString *key, CwText text);

/* Takes the accents or the punctuation out of @key, as @flags say. @key needs CW_TEXT_SLACK. The
 * result is never longer, so @loose may be the key's own memory. */
gsize cw_text_loosen (char *loose, CwText key, CwSameness flags);

/* Turns the full-width digits of @key into ASCII, in place. Returns its new length. */
gsize cw_text_narrow_digits (char *key, gsize len);

/* The usual form of a dash, a quotation mark, a full-width symbol or the like; else @c. */
gunichar cw_unichar_get_plain_symbol (gunichar c);

/* Folds each character by itself, so that whatever a pattern finds in @text, in any case, is
 * still a part of the result. Needs CW_TEXT_SLACK and CW_TEXT_KEY_ROOM. */
gsize cw_text_fold_letters (char *folded, CwText text);

/* Whether NFC may join @c to what stands before it, or move it. */
gboolean cw_unichar_attaches (gunichar c);

/* Unicode's White_Space, of which g_unichar_isspace() omits U+000B and U+0085. */
static inline gboolean
cw_unichar_is_space (gunichar c)
{
  if (c < 0x85)
    return c == ' ' || (c >= '\t' && c <= '\r');
  if (c < 0x1680)
    return c == 0x85 || c == 0xa0;
  return c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
         c == 0x205f || c == 0x3000;
}

static inline gboolean
cw_unichar_is_invisible (gunichar c)
{
  return c == 0xad || c == 0x200b || c == 0xfeff;
}

/* Reads one character of valid UTF-8 and steps over it. */
static inline gunichar
cw_utf8_take (const char **at)
{
  const guint8 *p = (const guint8 *) *at;
  if (p[0] < 0x80)
    {
      *at += 1;
      return p[0];
    }
  if (p[0] < 0xe0)
    {
      *at += 2;
      return (p[0] & 0x1f) << 6 | (p[1] & 0x3f);
    }
  if (p[0] < 0xf0)
    {
      *at += 3;
      return (p[0] & 0x0f) << 12 | (p[1] & 0x3f) << 6 | (p[2] & 0x3f);
    }
  *at += 4;
  return (p[0] & 0x07) << 18 | (p[1] & 0x3f) << 12 | (p[2] & 0x3f) << 6 | (p[3] & 0x3f);
}

/* Steps back over one character and reads it. */
static inline gunichar
cw_utf8_take_back (const char **at)
{
  const char *p = *at - 1;
  while ((*p & 0xc0) == 0x80)
    p--;
  *at = p;
  return cw_utf8_take (&p);
}

/* @text without the characters at its ends for which @strips holds. */
static inline CwText
cw_text_strip (CwText text, gboolean (*strips) (gunichar))
{
  const char *start = text.data, *end = start + text.len;
  for (const char *p = start; p < end && strips (cw_utf8_take (&p));)
    start = p;
  for (const char *p = end; p > start && strips (cw_utf8_take_back (&p));)
    end = p;
  return (CwText){ start, end - start };
}

static inline gboolean
cw_unichar_is_blank (gunichar c)
{
  return cw_unichar_is_space (c) || cw_unichar_is_invisible (c);
}

/* Whether @text is Null: empty or, with @trim, showing nothing. */
static inline gboolean
cw_text_is_null (CwText text, gboolean trim)
{
  if (text.len == 0 || !trim || (gint8) text.data[0] > ' ')
    return text.len == 0;
  return cw_text_strip (text, cw_unichar_is_blank).len == 0;
}

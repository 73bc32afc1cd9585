#include "table/cw-tidy.h"

#include "table/cw-text-key.h"

#define CAPITAL_SIGMA 0x3a3
#define FINAL_SIGMA 0x3c2
#define CURLY_APOSTROPHE 0x2019
#define ACUTE_ACCENT 0xb4 /* often typed for an apostrophe */
#define MIDDLE_DOT 0xb7   /* as in the Catalan “col·legi” */

/* The arena keeps what was written at its end, up to @end, only if that differs from @text. */
static CwText
keep_if_new (CwText text, const char *end, CwArena *arena)
{
  CwText made = { arena->next, end - arena->next };
  return cw_text_equal (made, text) ? text : cw_arena_commit (arena, made.len);
}

CwText
cw_text_tidy_spaces (CwText text, gboolean trims, CwArena *arena)
{
  CwText inner = trims ? cw_text_strip (text, cw_unichar_is_blank) : text;
  char *out = cw_arena_reserve (arena, inner.len);
  gboolean after_space = FALSE;
  for (const char *at = inner.data, *end = at + inner.len; at < end;)
    {
      const char *start = at;
      gunichar c = cw_utf8_take (&at);
      if (after_space && cw_unichar_is_blank (c))
        continue;
      after_space = cw_unichar_is_space (c);
      if (after_space)
        *out++ = ' ';
      else
        while (start < at)
          *out++ = *start++;
    }
  return keep_if_new (text, out, arena);
}

/* The capital of a letter such as ß or ﬁ is several letters, of which a title raises the first. */
static char *
put_capital (char *out, gunichar c, gboolean title)
{
  /* Georgian has capitals, but starts no word with one. */
  if (title && g_unichar_get_script (c) == G_UNICODE_SCRIPT_GEORGIAN)
    return out + g_unichar_to_utf8 (g_unichar_tolower (c), out);

  gunichar capital = title ? g_unichar_totitle (c) : g_unichar_toupper (c);
  if ((capital != c && capital != 0) || !g_unichar_islower (c))
    return out + g_unichar_to_utf8 (capital != 0 ? capital : c, out);

  g_autofree char *letters = g_utf8_strup (out, g_unichar_to_utf8 (c, out));
  for (const char *at = letters; *at != '\0'; at = g_utf8_next_char (at))
    out += g_unichar_to_utf8 (title && at > letters ? g_unichar_tolower (g_utf8_get_char (at))
                                                    : g_utf8_get_char (at),
                              out);
  return out;
}

static gboolean
starts_with_letter (const char *at, const char *end)
{
  return at < end && g_unichar_isalpha (cw_utf8_take (&at));
}

static gboolean
continues_word (gunichar c)
{
  return c == CURLY_APOSTROPHE || c == ACUTE_ACCENT || c == MIDDLE_DOT || g_unichar_ismark (c) ||
         cw_unichar_is_invisible (c);
}

static inline CwText
change_case (CwText text, gboolean raises_first, gboolean raises_rest, CwArena *arena)
{
  char *out = cw_arena_reserve (arena, CW_TEXT_KEY_ROOM (text.len));
  gboolean in_word = FALSE;
  for (const char *at = text.data, *end = at + text.len; at < end;)
    {
      gunichar c = cw_utf8_take (&at);
      gboolean raises = in_word ? raises_rest : raises_first;
      if (c < 0x80)
        {
          *out++ = raises ? g_ascii_toupper ((char) c) : g_ascii_tolower ((char) c);
          in_word = g_ascii_isalnum (c) || (in_word && c == '\'');
          continue;
        }
      if (raises)
        out = put_capital (out, c, !raises_rest);
      else if (c == CAPITAL_SIGMA && in_word && !starts_with_letter (at, end))
        out += g_unichar_to_utf8 (FINAL_SIGMA, out);
      else
        out += g_unichar_to_utf8 (g_unichar_tolower (c), out);
      in_word = g_unichar_isalnum (c) || (in_word && continues_word (c));
    }
  return keep_if_new (text, out, arena);
}

CwText
cw_text_to_upper (CwText text, CwArena *arena)
{
  return change_case (text, TRUE, TRUE, arena);
}

CwText
cw_text_to_lower (CwText text, CwArena *arena)
{
  return change_case (text, FALSE, FALSE, arena);
}

CwText
cw_text_to_title (CwText text, CwArena *arena)
{
  return change_case (text, TRUE, FALSE, arena);
}

gboolean
cw_text_is_digits (CwText text)
{
  for (gsize i = 0; i < text.len; i++)
    if (!g_ascii_isdigit (text.data[i]))
      return FALSE;
  return text.len > 0;
}

CwText
cw_text_pad_zeros (CwText text, guint width, CwArena *arena)
{
  if (text.len >= width || !cw_text_is_digits (text))
    return text;
  char *out = memset (cw_arena_reserve (arena, width), '0', width);
  memcpy (out + width - text.len, text.data, text.len);
  return cw_arena_commit (arena, width);
}

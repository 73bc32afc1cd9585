#include "formats/delimited/cw-live-formula.h"

#include "formats/delimited/cw-batch.h"
#include "io/cw-table-file.h"

/* From “！” to “～”, ASCII at full width. */
#define FIRST_WIDE 0xff01
#define LAST_WIDE 0xff5e

/* The last are the first bytes of Unicode's spaces, and of the signs at full width. */
const guint8 cw_formula_leads[256] = {
  ['='] = 1,  ['+'] = 1,  ['-'] = 1,  ['@'] = 1,  [' '] = 1,  ['\t'] = 1, ['\n'] = 1,
  ['\f'] = 1, ['\r'] = 1, [0xc2] = 1, [0xe1] = 1, [0xe2] = 1, [0xe3] = 1, [0xef] = 1,
};

/* Takes the next character off @text, or gives 0 at its end. */
static inline gunichar
take (CwText *text)
{
  if (text->len == 0)
    return 0;
  gunichar c = (guchar) text->data[0];
  gsize len = MIN ((gsize) g_utf8_skip[c], text->len);
  if (c >= 0x80)
    c = g_utf8_get_char_validated (text->data, (gssize) len);
  *text = (CwText){ text->data + len, text->len - len };
  return c >= FIRST_WIDE && c <= LAST_WIDE ? c - FIRST_WIDE + '!' : c;
}

static gunichar
take_visible (CwText *text)
{
  gunichar c;
  do
    c = take (text);
  while ((c <= ' ' || c >= 0x80) && g_unichar_isspace (c));
  return c;
}

static gunichar
peek_visible (CwText text)
{
  return take_visible (&text);
}

/* A name before a bracket. With a space between, as in “-Other (specify)”, that is prose, unless
 * the name is in capitals or a quote follows. */
static gboolean
has_function (CwText text)
{
  gboolean upper = FALSE, lower = FALSE, spaced = FALSE;
  while (text.len > 0)
    {
      gunichar c = take (&text);
      if (c == '(' && (upper || lower) && (!spaced || !lower || peek_visible (text) == '"'))
        return TRUE;
      gboolean in_name = g_unichar_isalnum (c) || c == '.' || c == '_';
      gboolean is_space = g_unichar_isspace (c);
      if (!is_space && (spaced || !in_name))
        upper = lower = FALSE;
      spaced = is_space;
      upper |= g_unichar_isupper (c);
      lower |= g_unichar_islower (c);
    }
  return FALSE;
}

/* To a program, as cmd|'/c calc'!A0, or to a file, as [a.xlsx]Sheet1!A1 and 'file:///a'#$b.A1. */
static gboolean
has_link (CwText text)
{
  gboolean after_bar = FALSE;
  for (gunichar before = 0, c; text.len > 0; before = c)
    {
      c = take (&text);
      gunichar next = take (&(CwText){ text.data, text.len });
      if ((c == '|' && (peek_visible (text) == '\'' || peek_visible (text) == '"')) ||
          (c == '!' && (after_bar || g_unichar_isalnum (next) || next == '$')) ||
          (c == '#' && before == '\''))
        return TRUE;
      after_bar |= c == '|';
    }
  return FALSE;
}

/* Spares negative numbers, of which a column may have millions, a closer look. */
static gboolean
is_plain_digits (CwText text)
{
  for (gsize i = 0; i < text.len; i++)
    if (text.data[i] < ',' || text.data[i] > '9')
      return FALSE;
  return TRUE;
}

gboolean
cw_text_is_live_formula (CwText text)
{
  gunichar sign = take_visible (&text);
  return sign == '=' || ((sign == '+' || sign == '-' || sign == '@') && !is_plain_digits (text) &&
                         (has_function (text) || has_link (text)));
}

/* After a sign, digits with any file's marks between them and perhaps an exponent. */
static gboolean
is_unsigned_number (const char *at, const char *end)
{
  gboolean digits = FALSE;
  for (; at < end; at = g_utf8_next_char (at))
    {
      if (g_ascii_isdigit (*at))
        digits = TRUE;
      else if (digits && g_ascii_tolower (*at) == 'e')
        break;
      else if (strchr (".,'", *at) == NULL &&
               (!digits || g_unichar_type (g_utf8_get_char (at)) != G_UNICODE_SPACE_SEPARATOR))
        return FALSE;
    }
  if (at == end)
    return digits;
  at += at + 1 < end && (at[1] == '+' || at[1] == '-') ? 2 : 1;
  for (digits = FALSE; at < end && g_ascii_isdigit (*at); at++)
    digits = TRUE;
  return digits && at == end;
}

gboolean
cw_text_is_formula (CwText text)
{
  if (cw_text_is_live_formula (text))
    return TRUE;
  if (text.len > 0 && g_ascii_isspace (text.data[0]) && text.data[0] != ' ')
    while (text.len > 0 && g_ascii_isspace (text.data[0]))
      text = (CwText){ text.data + 1, text.len - 1 };
  if (text.len == 0 || !cw_starts_formula (text.data[0]))
    return FALSE;
  return text.data[0] == '@' || !is_unsigned_number (text.data + 1, text.data + text.len);
}

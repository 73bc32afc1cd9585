#include "formats/workbook/xlsx/cw-xlsx-text.h"

#include "table/cw-vector.h"

#define ESCAPE_LEN 7

/* Returns the UTF-16 unit that is spelt at @at, or -1. */
static int
read_escape (const char *at, const char *end)
{
  if (end - at < ESCAPE_LEN || at[0] != '_' || at[1] != 'x' || at[6] != '_')
    return -1;
  int unit = 0;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

/* Decodes every _xHHHH_ in place. Returns the new length. */
static gsize
decode_escapes (char *text, gsize len)
{
  char *out = memchr (text, '_', len);
  if (out == NULL)
    return len;
  for (const char *at = out, *end = text + len; at < end;)
    {
      int c = read_escape (at, end);
      if (c < 0)
        {
          *out++ = *at++;
          continue;
        }
      at += ESCAPE_LEN;
      int low = read_escape (at, end);
      if (c >> 10 == 0x36 && low > 0 && low >> 10 == 0x37)
        {
          c = 0x10000 + ((c & 0x3ff) << 10) + (low & 0x3ff);
          at += ESCAPE_LEN;
        }
      out += g_unichar_to_utf8 (c == 0 || c >> 11 == 0x1b ? 0xfffd : c, out);
    }
  return out - text;
}

void
cw_rich_text_start (CwRichText *rich, const char *name)
{
  rich->in_guide |= g_str_equal (name, "rPh");
  rich->in_run = !rich->in_guide && g_str_equal (name, "t");
  rich->run = rich->text->len;
}

void
cw_rich_text_end (CwRichText *rich, const char *name)
{
  if (rich->in_run)
    g_string_truncate (rich->text, rich->run + decode_escapes (rich->text->str + rich->run,
                                                               rich->text->len - rich->run));
  rich->in_run = FALSE;
  rich->in_guide &= !g_str_equal (name, "rPh");
}

void
cw_rich_text_add (CwRichText *rich, CwXml *xml, CwText text)
{
  if (!rich->in_run)
    return;
  if (rich->text->len + text.len > CW_MAX_CELL_BYTES)
    cw_xml_fail_too_big (xml, CW_MAX_CELL_BYTES);
  else
    g_string_append_len (rich->text, text.data, (gssize) text.len);
}

char *
cw_xlsx_text_read_attribute (const char **attributes, const char *name)
{
  char *text = cw_text_dup (cw_text (cw_xml_attribute (attributes, name)));
  text[decode_escapes (text, strlen (text))] = '\0';
  return text;
}

/* XML has no U+FFFE or U+FFFF. */
static gboolean
is_noncharacter (const char *at, const char *end)
{
  return end - at >= 3 && memcmp (at, "\xef\xbf", 2) == 0 && (guchar) at[2] >= 0xbe;
}

/* What follows may close an escape by being one, so the last "_" is not asked for. */
static gboolean
could_start_escape (const char *at, const char *end)
{
  char closed[ESCAPE_LEN] = { [ESCAPE_LEN - 1] = '_' };
  if (end - at < ESCAPE_LEN)
    return FALSE;
  memcpy (closed, at, ESCAPE_LEN - 1);
  return read_escape (closed, closed + ESCAPE_LEN) >= 0;
}

static void
append (GString *out, CwText text, gboolean escape, gboolean encode)
{
  for (const char *at = text.data, *end = at + text.len; at < end; at++)
    if (escape && (*at == '&' || *at == '<' || *at == '>'))
      g_string_append (out, *at == '&' ? "&amp;" : *at == '<' ? "&lt;" : "&gt;");
    else if (encode && (((guchar) *at < ' ' && *at != '\n' && *at != '\t') ||
                        (*at == '_' && could_start_escape (at, end)) ||
                        (*at == '\xef' && is_noncharacter (at, end))))
      {
        g_string_append_printf (out, "_x%04X_", g_utf8_get_char (at));
        at = g_utf8_next_char (at) - 1;
      }
    else
      g_string_append_c (out, *at);
}

void
cw_xlsx_text_encode (GString *out, CwText text)
{
  append (out, text, FALSE, TRUE);
}

void
cw_xlsx_text_append (GString *out, CwText text, gboolean encode)
{
  append (out, text, TRUE, encode);
}

char *
cw_xlsx_text_spell_attribute (const char *text)
{
  g_autoptr (GString) encoded = g_string_new (NULL);
  cw_xlsx_text_encode (encoded, cw_text (text));
  g_string_replace (encoded, "\n", "_x000a_", 0);
  g_string_replace (encoded, "\t", "_x0009_", 0);
  return g_markup_escape_text (encoded->str, -1);
}

static gboolean
scan_reference (const char **reference, char *c)
{
  const char *at = *reference;
  *c = CW_SCAN (at, "&amp;")    ? '&'
       : CW_SCAN (at, "&quot;") ? '"'
       : CW_SCAN (at, "&lt;")   ? '<'
       : CW_SCAN (at, "&gt;")   ? '>'
       : CW_SCAN (at, "&apos;") ? '\''
       : CW_SCAN (at, "&#10;")  ? '\n'
                                : '\0';
  *reference = at;
  return *c != '\0';
}

static const char *
scan_slowly (const char *at, gboolean decode, CwArena *arena, CwText *text)
{
  const char *end = strchr (at, '<');
  if (end == NULL || !g_utf8_validate_len (at, end - at, NULL))
    return NULL;
  char *start = cw_arena_reserve (arena, end - at), *out = start;
  while (at < end)
    if (*at == '&')
      {
        if (!scan_reference (&at, out++))
          return NULL;
      }
    else if (((guchar) *at < ' ' && *at != '\n' && *at != '\t') || (*at == '>' && at[-1] == ']') ||
             is_noncharacter (at, end))
      return NULL;
    else
      *out++ = *at++;
  *text =
      cw_arena_commit (arena, decode ? decode_escapes (start, out - start) : (gsize) (out - start));
  return end;
}

const char *
cw_xlsx_text_scan (const char *at, gboolean decode, CwArena *arena, CwText *text)
{
  for (const char *end = at;; end += CW_VECTOR_SIZE)
    {
      CwVector bytes = cw_vector_load (end);
      guint special = cw_vector_mask ((bytes < ' ') | (bytes == '<') | (bytes == '>') |
                                      (bytes == '&') | (bytes == '_'));
      if (special == 0)
        continue;
      end += __builtin_ctz (special);
      *text = (CwText){ at, end - at };
      return *end == '<' ? end : scan_slowly (at, decode, arena, text);
    }
}

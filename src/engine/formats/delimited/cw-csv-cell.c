#include "formats/delimited/cw-csv-cell.h"

#include "io/cw-table-file.h"

char *
cw_csv_put_quoted (char *out, char prefix, CwText text, gboolean backslash)
{
  *out++ = '"';
  if (prefix != 0)
    *out++ = prefix;
  for (gsize i = 0; i < text.len; i++)
    {
      if (text.data[i] == '"' || (backslash && text.data[i] == '\\'))
        *out++ = backslash ? '\\' : '"';
      *out++ = text.data[i];
    }
  *out++ = '"';
  return out;
}

void
cw_csv_append_prefixed (GString *out, char prefix, CwText text, gboolean quoted, gboolean backslash)
{
  if (quoted)
    {
      gsize start = out->len;
      g_string_set_size (out, start + 2 * text.len + 3);
      g_string_truncate (out,
                         cw_csv_put_quoted (out->str + start, prefix, text, backslash) - out->str);
      return;
    }
  if (prefix != 0)
    g_string_append_c (out, prefix);
  g_string_append_len (out, text.data, text.len);
}

static void
append_cell (GString *out, char prefix, CwText text, char delimiter)
{
  cw_csv_append_prefixed (out, prefix, text,
                          cw_text_is_padded (text) || cw_csv_needs_quotes (text, delimiter, FALSE),
                          FALSE);
}

void
cw_csv_append_cell (GString *out, CwText text, char delimiter)
{
  append_cell (out, 0, text, delimiter);
}

void
cw_csv_append_safe_cell (GString *out, CwText text, char delimiter)
{
  append_cell (out, cw_text_is_formula (text) ? '\'' : 0, text, delimiter);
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
  if (text.len > 0 && g_ascii_isspace (text.data[0]) && text.data[0] != ' ')
    while (text.len > 0 && g_ascii_isspace (text.data[0]))
      text = (CwText){ text.data + 1, text.len - 1 };
  if (text.len == 0 || !cw_starts_formula (text.data[0]))
    return FALSE;
  return text.data[0] == '=' || text.data[0] == '@' ||
         !is_unsigned_number (text.data + 1, text.data + text.len);
}

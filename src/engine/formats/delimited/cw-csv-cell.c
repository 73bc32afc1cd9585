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
  append_cell (out, cw_text_is_live_formula (text) ? '\'' : 0, text, delimiter);
}

#include "formats/database/postgres/cw-copy-text.h"

static const char letters[] = "bfnrtv\\", characters[] = "\b\f\n\r\t\v\\";

static CwText
unescape (char *start, const char *end)
{
  if (end - start == 2 && start[0] == '\\' && start[1] == 'N')
    return CW_TEXT_NULL;
  char *out = start;
  for (const char *in = start; in < end; in++)
    {
      const char *letter =
          *in == '\\' && in + 1 < end ? memchr (letters, *++in, sizeof letters - 1) : NULL;
      *out++ = *(letter != NULL ? &characters[letter - letters] : in);
    }
  return (CwText){ start, out - start };
}

gboolean
cw_copy_text_take_row (char **at, const char *end, CwText *cells, guint width)
{
  char *start = *at, *line_end = memchr (start, '\n', end - start);
  if (line_end == NULL)
    return FALSE;
  *at = line_end + 1;

  gboolean has_escapes = memchr (start, '\\', line_end - start) != NULL;
  for (guint i = 0; i < width; i++)
    {
      char *tab = memchr (start, '\t', line_end - start), *cell_end = tab != NULL ? tab : line_end;
      if ((tab == NULL) != (i + 1 == width))
        return FALSE;
      cells[i] = has_escapes ? unescape (start, cell_end) : (CwText){ start, cell_end - start };
      start = cell_end + 1;
    }
  return TRUE;
}

char *
cw_copy_text_put_cell (char *out, CwText cell)
{
  if (cw_text_is_absent (cell))
    return mempcpy (out, "\\N", 2);
  for (const char *in = cell.data; in < cell.data + cell.len; in++)
    {
      char c = *in;
      if (G_UNLIKELY ((guchar) c <= '\r' || c == '\\'))
        {
          const char *special = memchr (characters, c, sizeof characters - 1);
          if (special != NULL)
            {
              *out++ = '\\';
              c = letters[special - characters];
            }
        }
      *out++ = c;
    }
  return out;
}

#include "io/cw-widths.h"

#include "cw-limits.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-input.h"
#include "io/cw-formats.h"

#define SAMPLE_BYTES CW_MIB

GArray *
cw_widths_parse (const char *text)
{
  g_autoptr (GArray) widths = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", ", []", -1);
  for (char **word = words; *word != NULL; word++)
    {
      guint64 number = 0;
      if (**word == '\0')
        continue;
      if (!g_ascii_string_to_unsigned (*word, 10, 1, CW_MAX_WIDTH, &number, NULL))
        return NULL;
      g_array_append_vals (widths, &(guint){ number }, 1);
    }
  return widths->len > 0 && widths->len <= CW_MAX_COLUMNS ? g_steal_pointer (&widths) : NULL;
}

char *
cw_widths_to_text (const GArray *widths)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < widths->len; i++)
    g_string_append_printf (text, "%s%u", i > 0 ? ", " : "", g_array_index (widths, guint, i));
  return g_string_free (text, FALSE);
}

GPtrArray *
cw_split_lines (CwText text, gboolean whole_file)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  const char *end = NULL;
  const char *start = text.data + (cw_text_has_prefix (text, CW_BYTE_ORDER_MARK) ? 3 : 0);
  whole_file &= g_utf8_validate_len (text.data, text.len, &end);
  for (const char *c = start; c < end; c++)
    if (*c == '\r' || *c == '\n')
      {
        g_ptr_array_add (lines, g_strndup (start, c - start));
        c += *c == '\r' && c + 1 < end && c[1] == '\n';
        start = c + 1;
      }
  if (whole_file && start < end)
    g_ptr_array_add (lines, g_strndup (start, end - start));
  return lines;
}

GPtrArray *
cw_read_first_lines (const char *path, const CwReadOptions *options, gboolean *whole_file,
                     GCancellable *cancellable)
{
  g_autoptr (GPtrArray) files = cw_formats_list_files (path, options);
  g_autoptr (CwInput) input = NULL;
  if (files->len > 0 && g_file_test (files->pdata[0], G_FILE_TEST_IS_REGULAR))
    input = cw_input_open (files->pdata[0], options->encoding, FALSE, cancellable, NULL);

  g_autofree char *text = g_malloc (SAMPLE_BYTES);
  gsize len = 0;
  *whole_file = input != NULL &&
                cw_input_read (input, text, SAMPLE_BYTES, &len, cancellable, NULL) &&
                len < SAMPLE_BYTES;

  /* Before its encoding is chosen, a file is most likely to have one byte for each character. */
  for (const char *bad = text; options->encoding == NULL &&
                               !g_utf8_validate_len (bad, text + len - bad, &bad) && *bad != '\0';)
    text[bad - text] = '?';
  return cw_split_lines ((CwText){ text, len }, *whole_file);
}

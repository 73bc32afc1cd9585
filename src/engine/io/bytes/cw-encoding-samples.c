#include "io/bytes/cw-encoding-samples.h"

#include "io/bytes/cw-input.h"
#include "table/cw-text.h"

#define BLOCK_BYTES ((gsize) 256 * 1024)
#define BYTES_BEFORE 30
#define SAMPLE_BYTES 160

static const char *const encodings[] = {
  "UTF-16",    "windows-1252", "windows-1250", "windows-1251",
  "MACINTOSH", "IBM850",       "CP932",        "GB18030",
};

static void
sample_clear (gpointer data)
{
  g_free (((CwEncodingSample *) data)->text);
}

/* From the start of the line, or of a word not far before the first byte that is not UTF-8. */
static GBytes *
find_undecodable (CwInput *input, GCancellable *cancellable)
{
  g_autofree char *block = g_malloc (BLOCK_BYTES);
  for (gsize kept = 0, got = 0;;)
    {
      if (!cw_input_read (input, block + kept, BLOCK_BYTES - kept, &got, cancellable, NULL))
        return NULL;
      const char *bad, *end = block + kept + got;
      gboolean last = kept + got < BLOCK_BYTES;
      gboolean valid = g_utf8_validate_len (block, end - block, &bad);
      const char *start = bad;
      while (start > block && start[-1] != '\n' && start[-1] != '\r' &&
             (bad - start < BYTES_BEFORE || (start[0] & 0xc0) == 0x80))
        start--;
      if (!valid && (last || end - start >= SAMPLE_BYTES))
        return g_bytes_new (start, MIN (end - start, SAMPLE_BYTES));
      if (last)
        return NULL;
      kept = end - start;
      memmove (block, start, kept);
    }
}

static char *
decode_line (GBytes *bytes, const char *encoding)
{
  gsize len, used;
  const char *data = g_bytes_get_data (bytes, &len);
  /* Any two bytes decode as UTF-16, so offer that only for text with NULs, and then nothing
   * else. */
  if (g_str_equal (encoding, "UTF-16") != (memchr (data, 0, len) != NULL))
    return NULL;
  g_autofree char *text = g_convert (data, (gssize) len, "UTF-8", encoding, &used, NULL, NULL);
  return text != NULL ? cw_text_excerpt ((CwText){ text, strcspn (text, "\r\n") }) : NULL;
}

GArray *
cw_list_encoding_samples (const char *path, GCancellable *cancellable)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (CwEncodingSample));
  g_array_set_clear_func (samples, sample_clear);
  g_autoptr (CwInput) input = cw_input_open (path, NULL, FALSE, cancellable, NULL);
  g_autoptr (GBytes) bytes = input != NULL ? find_undecodable (input, cancellable) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; bytes != NULL && i < G_N_ELEMENTS (encodings); i++)
    {
      g_autofree char *text = decode_line (bytes, encodings[i]);
      if (text == NULL || g_hash_table_contains (seen, text))
        continue;
      g_hash_table_add (seen, text);
      g_array_append_vals (samples, &(CwEncodingSample){ encodings[i], g_steal_pointer (&text) },
                           1);
    }
  return samples;
}

gboolean
cw_file_looks_like_utf8 (const char *path, gboolean only_start, GCancellable *cancellable)
{
  g_autoptr (CwInput) input = cw_input_open (path, NULL, FALSE, cancellable, NULL);
  g_autofree char *block = g_malloc (2 * BLOCK_BYTES + 1);
  gsize len = 0, more = 0;
  do
    {
      if (input == NULL || !cw_input_read (input, block, BLOCK_BYTES, &len, cancellable, NULL))
        return FALSE;
      block[len] = '\0';
    }
  while (g_str_is_ascii (block) && len == BLOCK_BYTES && !only_start);
  if (g_str_is_ascii (block) ||
      !cw_input_read (input, block + len, BLOCK_BYTES, &more, cancellable, NULL))
    return FALSE;

  /* The second block may end within a character. */
  const char *bad;
  return g_utf8_validate_len (block, len + more, &bad) ||
         (more == BLOCK_BYTES && bad > block + len);
}

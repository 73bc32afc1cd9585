#include "config.h"

#include "io/bytes/cw-text-output.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/bytes/cw-encoding.h"
#include "io/bytes/cw-lines.h"

#define N_CHARACTERS 0x110000
#define STAGE_BYTES ((gsize) 64 * 1024)

struct _CwTextOutput
{
  CwOutputFile *file;
  char *name;
  char *encoding;
  GConverter *encoder;
  GConverter *compressor;
  guint8 *proved; /* (nullable): a bit for each character that reads back as it was written */
  guint64 line;   /* counted only where there is an encoder to fail */
  char encoded[STAGE_BYTES], compressed[STAGE_BYTES];
};

static gboolean
store (CwTextOutput *output, const char *bytes, gsize len, gboolean at_end, GError **error)
{
  if (output->compressor == NULL)
    return cw_output_file_write (output->file, bytes, len, error);
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       at_end ? result != G_CONVERTER_FINISHED : len > 0;)
    {
      gsize used = 0, made = 0;
      result = g_converter_convert (output->compressor, bytes, len, output->compressed, STAGE_BYTES,
                                    at_end ? G_CONVERTER_INPUT_AT_END : 0, &used, &made, error);
      if (result == G_CONVERTER_ERROR ||
          !cw_output_file_write (output->file, output->compressed, made, error))
        return FALSE;
      bytes += used;
      len -= used;
    }
  return TRUE;
}

static gboolean
refuse_character (const CwTextOutput *output, const char *at, GError **error)
{
  g_autofree char *character = g_strndup (at, g_utf8_next_char (at) - at);
  return cw_fail (
      error, CW_ERROR_OUTPUT, "encoding",
      _ ("Line %lu of %s would hold “%s” (U+%04X), which %s lacks. Set the output’s “%s” to UTF-8, or change the value."),
      (gulong) output->line, output->name, character, g_utf8_get_char (at), output->encoding,
      cw_key_label ("encoding"));
}

/* iconv writes some characters as look-alikes, “¥” as a backslash in CP932, and drops others, all
 * with no error. One that it refuses alone may yet be half of a pair: the encoder decides. */
static gboolean
is_altered (const char *encoding, const char *character, gsize len)
{
  gsize stored_len = 0, read_len = 0;
  g_autofree char *stored =
      g_convert (character, (gssize) len, encoding, "UTF-8", NULL, &stored_len, NULL);
  if (stored == NULL)
    return FALSE;
  g_autofree char *read =
      g_convert (stored, (gssize) stored_len, "UTF-8", encoding, NULL, &read_len, NULL);
  return read == NULL || read_len != len || memcmp (read, character, len) != 0;
}

/* How much of @text comes before the first character that would be altered. */
static gsize
measure_faithful (CwTextOutput *output, CwText text)
{
  for (const char *at = text.data, *next; output->proved != NULL && at < text.data + text.len;
       at = next)
    {
      gunichar c = (guchar) *at < 0x80 ? (gunichar) *at : g_utf8_get_char (at);
      next = g_utf8_next_char (at);
      if (c >= N_CHARACTERS || output->proved[c / 8] & 1 << c % 8)
        continue;
      if (is_altered (output->encoding, at, next - at))
        return at - text.data;
      output->proved[c / 8] |= 1 << c % 8;
    }
  return text.len;
}

gboolean
cw_text_output_write (CwTextOutput *output, CwText text, GError **error)
{
  if (output->encoder == NULL)
    return store (output, text.data, text.len, FALSE, error);
  gsize done = 0;
  for (gsize faithful = measure_faithful (output, text); done < faithful;)
    {
      gsize used = 0, made = 0;
      if (g_converter_convert (output->encoder, text.data + done, faithful - done, output->encoded,
                               STAGE_BYTES, 0, &used, &made, NULL) == G_CONVERTER_ERROR)
        break;
      if (!store (output, output->encoded, made, FALSE, error))
        return FALSE;
      done += used;
    }
  output->line += cw_count_lines (text.data, done);
  return done == text.len || refuse_character (output, text.data + done, error);
}

/* Whether the encoding has a mark that its converter does not write by itself. */
static gboolean
takes_mark (const char *encoding)
{
  g_autofree char *one = g_convert ("\xef\xbb\xbf", -1, encoding, "UTF-8", NULL, NULL, NULL);
  gsize one_len = 0, two_len = 0;
  g_free (g_convert ("a", -1, encoding, "UTF-8", NULL, &one_len, NULL));
  g_free (g_convert ("aa", -1, encoding, "UTF-8", NULL, &two_len, NULL));
  return one != NULL && two_len == 2 * one_len;
}

CwTextOutput *
cw_text_output_new (CwOutputFile *file, const char *path, const char *encoding, gboolean bom,
                    GError **error)
{
  g_autoptr (CwTextOutput) output = g_new0 (CwTextOutput, 1);
  output->file = file;
  output->name = g_filename_display_basename (path);
  output->encoding = g_strdup (encoding);
  output->line = 1;
  if (!cw_encoding_is_utf8 (encoding))
    {
      /* Each iconv has its own idea of the byte order, and spreadsheets want this one. */
      gboolean unordered = g_ascii_strcasecmp (encoding, "UTF-16") == 0 ||
                           g_ascii_strcasecmp (encoding, "UTF-32") == 0;
      g_autofree char *ordered = g_strconcat (encoding, unordered ? "LE" : "", NULL);
      output->encoder = cw_encoding_open (ordered, TRUE, error);
      if (output->encoder == NULL)
        return NULL;
      if (g_ascii_strncasecmp (encoding, "UTF", 3) != 0)
        output->proved = g_malloc0 (N_CHARACTERS / 8);
      bom = unordered || (bom && takes_mark (encoding));
    }
  if (cw_path_is_gzip (path))
    output->compressor = G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
  if (bom && !cw_text_output_write (output, cw_text ("\xef\xbb\xbf"), error))
    return NULL;
  return g_steal_pointer (&output);
}

gboolean
cw_text_output_finish (CwTextOutput *output, GError **error)
{
  /* An encoding with shift states has bytes left to write. */
  gsize used = 0, made = 0;
  if (output->encoder != NULL &&
      g_converter_convert (output->encoder, "", 0, output->encoded, STAGE_BYTES,
                           G_CONVERTER_INPUT_AT_END, &used, &made, error) == G_CONVERTER_ERROR)
    return FALSE;
  return store (output, output->encoded, made, TRUE, error) &&
         cw_output_file_sync (output->file, error);
}

void
cw_text_output_free (CwTextOutput *output)
{
  g_clear_object (&output->encoder);
  g_clear_object (&output->compressor);
  g_free (output->name);
  g_free (output->encoding);
  g_free (output->proved);
  g_free (output);
}

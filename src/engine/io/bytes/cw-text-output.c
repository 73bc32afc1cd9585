#include "config.h"

#include "io/bytes/cw-text-output.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/delimited/cw-batch.h"
#include "io/bytes/cw-encoding.h"

#define STAGE_BYTES ((gsize) 64 * 1024)

struct _CwTextOutput
{
  CwOutputFile *file;
  char *name;
  char *encoding;
  GConverter *encoder;
  GConverter *compressor;
  guint64 line; /* counted only where there is an encoder to fail */
  char encoded[STAGE_BYTES], compressed[STAGE_BYTES];
};

static gboolean
store (CwTextOutput *sink, const char *bytes, gsize len, gboolean at_end, GError **error)
{
  if (sink->compressor == NULL)
    return cw_output_file_write (sink->file, bytes, len, error);
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       at_end ? result != G_CONVERTER_FINISHED : len > 0;)
    {
      gsize used = 0, made = 0;
      result = g_converter_convert (sink->compressor, bytes, len, sink->compressed, STAGE_BYTES,
                                    at_end ? G_CONVERTER_INPUT_AT_END : 0, &used, &made, error);
      if (result == G_CONVERTER_ERROR ||
          !cw_output_file_write (sink->file, sink->compressed, made, error))
        return FALSE;
      bytes += used;
      len -= used;
    }
  return TRUE;
}

static gboolean
refuse_character (const CwTextOutput *sink, const char *at, GError **error)
{
  g_autofree char *character = g_strndup (at, g_utf8_next_char (at) - at);
  return cw_fail (
      error, CW_ERROR_OUTPUT, "encoding",
      _ ("Line %lu of %s would hold “%s” (U+%04X), which %s lacks. Set the output’s “encoding” to UTF-8, or change the value."),
      (gulong) sink->line, sink->name, character, g_utf8_get_char (at), sink->encoding);
}

gboolean
cw_text_output_write (CwTextOutput *sink, CwText text, GError **error)
{
  if (sink->encoder == NULL)
    return store (sink, text.data, text.len, FALSE, error);
  for (gsize done = 0; done < text.len;)
    {
      gsize used = 0, made = 0;
      if (g_converter_convert (sink->encoder, text.data + done, text.len - done, sink->encoded,
                               STAGE_BYTES, 0, &used, &made, NULL) == G_CONVERTER_ERROR)
        {
          sink->line += cw_count_lines (text.data, done);
          return refuse_character (sink, text.data + done, error);
        }
      if (!store (sink, sink->encoded, made, FALSE, error))
        return FALSE;
      done += used;
    }
  sink->line += cw_count_lines (text.data, text.len);
  return TRUE;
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
cw_text_output_open (const char *path, const char *encoding, gboolean bom, GError **error)
{
  g_autoptr (CwTextOutput) sink = g_new0 (CwTextOutput, 1);
  sink->name = g_filename_display_basename (path);
  sink->encoding = g_strdup (encoding);
  sink->line = 1;
  if (!cw_encoding_is_utf8 (encoding))
    {
      /* Each iconv has its own idea of the byte order, and spreadsheets want this one. */
      gboolean unordered = g_ascii_strcasecmp (encoding, "UTF-16") == 0 ||
                           g_ascii_strcasecmp (encoding, "UTF-32") == 0;
      g_autofree char *ordered = g_strconcat (encoding, unordered ? "LE" : "", NULL);
      sink->encoder = cw_encoding_open (ordered, TRUE, error);
      if (sink->encoder == NULL)
        return NULL;
      bom = unordered || (bom && takes_mark (encoding));
    }
  if (cw_path_is_gzip (path))
    sink->compressor = G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
  sink->file = cw_output_file_open (path, error);
  if (sink->file == NULL || (bom && !cw_text_output_write (sink, cw_text ("\xef\xbb\xbf"), error)))
    return NULL;
  return g_steal_pointer (&sink);
}

gboolean
cw_text_output_finish (CwTextOutput *sink, GError **error)
{
  /* An encoding with shift states has bytes left to write. */
  gsize used = 0, made = 0;
  if (sink->encoder != NULL &&
      g_converter_convert (sink->encoder, "", 0, sink->encoded, STAGE_BYTES,
                           G_CONVERTER_INPUT_AT_END, &used, &made, error) == G_CONVERTER_ERROR)
    return FALSE;
  return store (sink, sink->encoded, made, TRUE, error) && cw_output_file_sync (sink->file, error);
}

gboolean
cw_text_output_commit (CwTextOutput *sink, GError **error)
{
  return cw_output_file_commit (sink->file, error);
}

void
cw_text_output_free (CwTextOutput *sink)
{
  g_clear_pointer (&sink->file, cw_output_file_free);
  g_clear_object (&sink->encoder);
  g_clear_object (&sink->compressor);
  g_free (sink->name);
  g_free (sink->encoding);
  g_free (sink);
}

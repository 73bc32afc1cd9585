#include "config.h"

#include "io/bytes/cw-encoding.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"

gboolean
cw_encoding_is_utf8 (const char *encoding)
{
  return encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0 ||
         g_ascii_strcasecmp (encoding, "UTF8") == 0;
}

GConverter *
cw_encoding_open (const char *encoding, gboolean writing, GError **error)
{
  const char *to = writing ? encoding : "UTF-8", *from = writing ? "UTF-8" : encoding;

  /* On GNU libiconv, GLib crashes in freeing a converter that it could not open. */
  g_autofree char *trial = g_convert ("", 0, to, from, NULL, NULL, NULL);
  GCharsetConverter *converter = NULL;

  /* An empty name is the locale's, and //TRANSLIT and //IGNORE lose data. */
  if (trial != NULL && *encoding != '\0' && strchr (encoding, '/') == NULL)
    converter = g_charset_converter_new (to, from, NULL);
  if (converter == NULL)
    cw_fail (
        error, CW_ERROR_PROJECT, "encoding",
        _ ("“%s” is not a known encoding. Set “%s” to a name such as UTF-8, UTF-16 or windows-1252."),
        encoding, cw_key_label ("encoding"));
  return (GConverter *) converter;
}

static gboolean
ends_with (const char *path, gsize len, const char *end)
{
  gsize n = strlen (end);
  return len >= n && g_ascii_strncasecmp (path + len - n, end, n) == 0;
}

gboolean
cw_path_is_gzip (const char *path)
{
  return ends_with (path, strlen (path), ".gz");
}

gboolean
cw_path_has_extension (const char *path, const char *extension)
{
  return ends_with (path, strlen (path) - (cw_path_is_gzip (path) ? strlen (".gz") : 0), extension);
}

void
cw_fail_undecodable (const char *name, gulong line, const char *encoding, char byte, GError **error)
{
  if (byte == '\0')
    cw_fail (
        error, CW_ERROR_FILE, "encoding",
        _ ("%s, line %lu: there is a NUL character, which no text has. Remove it or, if the file was saved in UTF-16, set “%s” to that."),
        name, line, cw_key_label ("encoding"));
  else
    cw_fail (
        error, CW_ERROR_FILE, "encoding",
        _ ("%s, line %lu: this is not %s text. Set “%s” to the one that the file was saved in, such as windows-1252 or UTF-16, or save the file as CSV in UTF-8."),
        name, line, encoding, cw_key_label ("encoding"));
}

#include "config.h"

#include "io/bytes/cw-whole-text.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-encoding.h"

/* Under a name without the byte order, iconv would drop the file's mark and choose an order. */
static const char *
find_encoding (GBytes *bytes, const char *encoding)
{
  static const struct
  {
    const char *name, *mark, *exact;
    gsize len;
  } orders[] = { { "UTF-16", "\xfe\xff", "UTF-16BE", 2 },
                 { "UTF-16", "", "UTF-16LE", 0 },
                 { "UTF-32", "\0\0\xfe\xff", "UTF-32BE", 4 },
                 { "UTF-32", "", "UTF-32LE", 0 } };
  for (guint i = 0; encoding != NULL && i < G_N_ELEMENTS (orders); i++)
    if (g_ascii_strcasecmp (encoding, orders[i].name) == 0 &&
        g_bytes_get_size (bytes) > orders[i].len &&
        memcmp (g_bytes_get_data (bytes, NULL), orders[i].mark, orders[i].len) == 0)
      return orders[i].exact;
  return encoding;
}

/* Returns NULL where the character at @fault has no equal. */
static GBytes *
convert (GBytes *bytes, const char *encoding, gboolean writing, gsize *fault)
{
  gsize len = g_bytes_get_size (bytes);
  if (cw_encoding_is_utf8 (encoding) || len == 0)
    return g_bytes_ref (bytes);
  g_autoptr (GError) error = NULL;
  char *converted =
      g_convert (g_bytes_get_data (bytes, NULL), (gssize) len, writing ? encoding : "UTF-8",
                 writing ? "UTF-8" : encoding, fault, &len, &error);
  return converted != NULL ? g_bytes_new_take (converted, len) : NULL;
}

GBytes *
cw_whole_text_decode (GBytes *bytes, const char *encoding, const char *name, GError **error)
{
  GBytes *text = convert (bytes, find_encoding (bytes, encoding), FALSE, NULL);
  if (text == NULL)
    cw_fail (error, CW_ERROR_FILE, "encoding", _ ("%s is not %s text."), name, encoding);
  return text;
}

/* Some encodings have two spellings of one character. */
gboolean
cw_whole_text_check (GBytes *text, GBytes *bytes, const char *encoding, const char *name,
                     GError **error)
{
  g_autoptr (GBytes) again = convert (text, find_encoding (bytes, encoding), TRUE, NULL);
  return (again != NULL && g_bytes_equal (again, bytes)) ||
         cw_fail (error, CW_ERROR_OUTPUT, NULL,
                  _ ("%s cannot be written in %s without changing other rows."), name, encoding);
}

GBytes *
cw_whole_text_encode (GBytes *text, GBytes *old, const char *encoding, const char *name,
                      GError **error)
{
  gsize fault = 0;
  GBytes *bytes = convert (text, find_encoding (old, encoding), TRUE, &fault);
  if (bytes != NULL)
    return bytes;
  const char *at = (const char *) g_bytes_get_data (text, NULL) + fault;
  g_autofree char *character = g_strndup (at, g_utf8_next_char (at) - at);
  cw_fail (error, CW_ERROR_OUTPUT, NULL,
           _ ("%s is in %s, which has no “%s”. Change that cell, or use a manual rule for it."),
           name, encoding, character);
  return NULL;
}

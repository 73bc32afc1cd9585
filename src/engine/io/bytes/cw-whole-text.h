#pragma once

#include <glib.h>

/* A whole file between its own bytes and UTF-8, in which its byte order mark is a character.
 * Messages call it @name, and an unset @encoding is UTF-8. Bytes are (transfer full). */

GBytes *cw_whole_text_decode (GBytes *bytes, const char *encoding, const char *name,
                              GError **error);

/* Fails unless @text, which was decoded from @bytes, would become exactly those again. */
gboolean cw_whole_text_check (GBytes *text, GBytes *bytes, const char *encoding, const char *name,
                              GError **error);

/* Encodes @text as the file's @old bytes are. */
GBytes *cw_whole_text_encode (GBytes *text, GBytes *old, const char *encoding, const char *name,
                              GError **error);

#pragma once

#include <glib.h>

/* A whole file between its own bytes and UTF-8, in which its byte order mark is a character.
 * Messages call it @name, and an unset @encoding is UTF-8. Both return (transfer full). */

GBytes *cw_whole_text_decode (GBytes *bytes, const char *encoding, const char *name,
                              GError **error);

/* Encodes @text as the file's @old bytes are. Fails too where those would not come back exactly. */
GBytes *cw_whole_text_encode (GBytes *text, GBytes *old, const char *encoding, const char *name,
                              GError **error);

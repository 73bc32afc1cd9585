#pragma once

#include <gio/gio.h>

#define CW_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* An unset @encoding is UTF-8. */
gboolean cw_encoding_is_utf8 (const char *encoding);

/* Returns: (transfer full): a converter from @encoding to UTF-8 or, with @writing, back */
GConverter *cw_encoding_open (const char *encoding, gboolean writing, GError **error);

/* Whether @path ends in @extension, in any case and before any ".gz". */
gboolean cw_path_has_extension (const char *path, const char *extension);
gboolean cw_path_is_gzip (const char *path);

/* Says that the file called @name has a @byte on @line that is no text in @encoding. */
void cw_fail_undecodable (const char *name, gulong line, const char *encoding, char byte,
                          GError **error);

#pragma once

#include <glib.h>

/* Whether the (nullable) @path is the address of a database server. */
gboolean cw_path_is_address (const char *path);

/* Whether it is certain where a password in @address ends: it holds no raw "@" or "/". */
gboolean cw_address_is_clear (const char *address);

/* @path as it may be saved or shown. Of an address that is not clear, all that may be a password
 * goes. Any other path stays as it is.
 * Returns: (transfer full) */
char *cw_path_without_password (const char *path);

#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-audience.h"

/* Returns: (transfer full) (nullable): what a file that holds @bytes, with a NUL after them, is to
 * hold instead */
typedef GBytes *(*CwRewriteFunc) (GBytes *bytes, gpointer data, GError **error);

/* Replaces a file that others may be writing too, whole or not at all. Where it changes meanwhile,
 * @rewrite is asked again. A file that is not there is empty, and is made for @audience. May wait
 * for another writer: call it in a worker. */
gboolean cw_shared_file_update (const char *path, CwAudience audience, CwRewriteFunc rewrite,
                                gpointer data, GCancellable *cancellable, GError **error);

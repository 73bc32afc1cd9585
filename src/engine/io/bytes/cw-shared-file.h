#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-audience.h"

/* A text file that others may be writing too. Its text is UTF-8, with a NUL after it. */
typedef struct
{
  const char *path;
  const char *encoding; /* (nullable) */
  gboolean may_be_new;  /* so that a missing file counts as empty */
  CwAudience audience;  /* of a new file */
} CwSharedFile;

/* Returns: (transfer full) (nullable): its text */
GBytes *cw_shared_file_read (const CwSharedFile *self, GError **error);

/* Fails unless its text can be read, and written back as the same bytes. */
gboolean cw_shared_file_check (const CwSharedFile *self, GError **error);

/* Returns: (transfer full) (nullable): what a file that holds @text is to hold instead */
typedef GBytes *(*CwRewriteFunc) (GBytes *text, gpointer data, GError **error);

/* Replaces it, whole or not at all. Where it changes meanwhile, @rewrite is asked again. May wait
 * for another writer: call it in a worker. */
gboolean cw_shared_file_update (const CwSharedFile *self, CwRewriteFunc rewrite, gpointer data,
                                GCancellable *cancellable, GError **error);

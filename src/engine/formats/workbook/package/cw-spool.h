#pragma once

#include <gio/gio.h>
#include <stdio.h>

/* A temporary file, for reading and writing, of which nothing is left once it is closed. With
 * @path it keeps its name, and the caller removes it.
 * @path: (out) (optional) (transfer full) */
FILE *cw_spool_open (char **path, GError **error);

/* Flushes, and fails if that or any earlier write did. */
gboolean cw_spool_check (FILE *spool, GError **error);

/* Returns FALSE. */
gboolean cw_spool_fail (const char *cause, GError **error);

typedef FILE CwSpool;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSpool, fclose)

#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-audience.h"

/* A file that appears whole or not at all: freeing it without a commit leaves the previous one.
 * Pipes, devices and "-" (standard output) are written directly. */
typedef struct _CwOutputFile CwOutputFile;

/* A new file is for @audience alone. One that is replaced keeps its own readers. */
CwOutputFile *cw_output_file_new (const char *path, CwAudience audience, GError **error);
gboolean cw_output_file_write (CwOutputFile *file, const void *bytes, gsize len, GError **error);

/* Does all of a commit that can run out of room, so that several files can appear together. The
 * file then takes no more writes, and holds no descriptor. */
gboolean cw_output_file_sync (CwOutputFile *file, GError **error);

/* Returns: (nullable): where its contents are between the sync and the commit */
const char *cw_output_file_get_temporary (const CwOutputFile *file);

gboolean cw_output_file_commit (CwOutputFile *file, GError **error);
void cw_output_file_free (CwOutputFile *file);

/* Fails as cw_output_file_new() would, and touches nothing. */
gboolean cw_output_file_check (const char *path, GError **error);

/* Opens, writes and commits. */
gboolean cw_output_file_save (const char *path, CwAudience audience, const void *bytes, gsize len,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwOutputFile, cw_output_file_free)

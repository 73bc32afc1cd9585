#pragma once

#include <glib.h>

/* What tells that a file has changed, without reading it. All zero for a pipe or a missing file. */
typedef struct
{
  gint64 size;
  gint64 written[2]; /* seconds and nanoseconds */
  gint64 touched[2]; /* the same, of any change at all: a rename or new permissions count too */
  guint64 inode;
} CwFileStamp;

CwFileStamp cw_file_stamp_get (int fd);
CwFileStamp cw_file_stamp_get_for_path (const char *path);

/* Fails, calling the file @name, where it has been written to since @stamp. A reader asks after it
 * has read, so that it never mixes two versions. */
gboolean cw_file_stamp_check (CwFileStamp stamp, int fd, const char *name, GError **error);

/* Returns: (transfer full): a key for a cache, which differs at the least sign of a change */
char *cw_file_stamp_to_key (CwFileStamp stamp, const char *path);

/* The window keeps the next two on disk, so what they give for a file must never change. */

/* A text that differs once the file at the (nullable) @path has been written to.
 * Returns: (transfer full) (nullable): NULL where there is no ordinary file */
char *cw_file_dup_stamp (const char *path);

/* Returns: (transfer full): a text that differs once @paths, or a file among them, have changed */
char *cw_stamp_files (GPtrArray *paths);

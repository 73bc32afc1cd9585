#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-file-stamp.h"

/* A file's text: decompressed and converted to UTF-8, though not validated. Where bytes do not
 * decode, the text ends with a byte that is not UTF-8, so that the reader can name the line. */
typedef struct
{
  char *name;             /* for messages */
  char *stamp;            /* (nullable): differs once the file has changed; NULL for a pipe */
  guint64 size, position; /* in the file's own bytes; the size of a pipe is 0 */

  /*< private >*/
  GInputStream *stream;
  int fd;
  CwFileStamp opened;
  struct Stage *last;
} CwInput;

/* Each says why the file called @name cannot be read, and returns FALSE. */
gboolean cw_fail_missing_file (const char *name, GError **error);
gboolean cw_fail_to_read (const char *name, const char *reason, GError **error);

/* "-" is standard input. With @rewindable a pipe is first copied to a temporary file. */
CwInput *cw_input_open (const char *path, const char *encoding, gboolean rewindable,
                        GCancellable *cancellable, GError **error);

/* For a binary format that is read in any order. A pipe or a gzip file is first copied to a
 * temporary file. */
CwInput *cw_input_open_seekable (const char *path, GCancellable *cancellable, GError **error);
gboolean cw_input_seek (CwInput *input, guint64 position, GError **error);

CwInput *cw_input_new_for_bytes (GBytes *bytes, const char *name);
void cw_input_free (CwInput *input);

/* Fills @buffer, short only at the end. After an error @n_read still counts the good bytes. */
gboolean cw_input_read (CwInput *input, char *buffer, gsize len, gsize *n_read,
                        GCancellable *cancellable, GError **error);
gboolean cw_input_rewind (CwInput *input, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwInput, cw_input_free)

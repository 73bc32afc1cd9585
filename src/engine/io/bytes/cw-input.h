#pragma once

#include <gio/gio.h>

/* A file's text: decompressed and converted to UTF-8, though not validated. Where bytes do not
 * decode, the text ends with a byte that is not UTF-8, so that the reader can name the line. */
typedef struct _CwInput CwInput;

/* "-" is standard input. With @rewindable a pipe is first copied to a temporary file. */
CwInput *cw_input_open (const char *path, const char *encoding, gboolean rewindable,
                        GCancellable *cancellable, GError **error);
CwInput *cw_input_new_for_bytes (GBytes *bytes, const char *name);
void cw_input_free (CwInput *input);

/* Fills @buffer, short only at the end. After an error @n_read still counts the good bytes. */
gboolean cw_input_read (CwInput *input, char *buffer, gsize len, gsize *n_read,
                        GCancellable *cancellable, GError **error);
gboolean cw_input_rewind (CwInput *input, GError **error);

const char *cw_input_get_name (const CwInput *input);

/* Both count the file's own bytes; the size of a pipe is 0. */
guint64 cw_input_get_size (const CwInput *input);
guint64 cw_input_get_position (const CwInput *input);

/* Returns: (transfer none) (nullable): differs once the file has changed; NULL for a pipe */
const char *cw_input_get_stamp (const CwInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwInput, cw_input_free)

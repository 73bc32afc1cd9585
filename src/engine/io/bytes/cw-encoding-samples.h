#pragma once

#include <gio/gio.h>

typedef struct
{
  const char *encoding;
  char *text; /* short, and on one line */
} CwEncodingSample;

/* The first line of the file at @path that is not UTF-8, as it reads in common encodings, for a
 * person to pick from. Those in which it is no text are left out, and so are repeats.
 * Returns: (transfer full) (element-type CwEncodingSample): empty where there is no such line */
GArray *cw_list_encoding_samples (const char *path, GCancellable *cancellable);

/* Whether the text of the file at @path, where it first goes beyond ASCII, is UTF-8. That is rare
 * by chance. With @only_start it gives up early on a long file. */
gboolean cw_file_looks_like_utf8 (const char *path, gboolean only_start, GCancellable *cancellable);

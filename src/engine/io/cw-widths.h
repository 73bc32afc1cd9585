#pragma once

#include <gio/gio.h>

#include "io/cw-file-options.h"
#include "table/cw-text.h"

/* The key "widths", which is held as text such as "6, 8, 5", and the lines that it cuts. */

#define CW_MAX_WIDTH 1000000
#define CW_NO_BREAK_SPACE "\xc2\xa0"

/* Returns: (transfer full) (nullable) (element-type guint): NULL unless the (nullable) @text lists
 * widths within the limits */
GArray *cw_widths_parse (const char *text);
char *cw_widths_to_text (const GArray *widths);

/* The lines of @text up to the first that is cut off or is not UTF-8, without their endings.
 * Returns: (transfer full) (element-type utf8) */
GPtrArray *cw_split_lines (CwText text, gboolean whole_file);

/* The same for the start of the file at @path, or of a folder's first file. One that cannot be read
 * has none. */
GPtrArray *cw_read_first_lines (const char *path, const CwReadOptions *options,
                                gboolean *whole_file, GCancellable *cancellable);

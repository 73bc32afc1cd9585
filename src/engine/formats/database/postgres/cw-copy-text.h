#pragma once

#include "io/cw-rows.h"

/* The text form of COPY: a line for each row, tabs between cells, \N for NULL, and backslashes
 * before what would be taken for those. */

/* Cuts the line at *@at into @width cells, undoing its escapes in place, and steps over it. The
 * text ends with a line break. Returns FALSE where the line has more cells or fewer. */
gboolean cw_copy_text_take_row (char **at, const char *end, CwText *cells, guint width);

/* Writes a cell in at most 2 * len + 2 bytes, and returns the end. */
char *cw_copy_text_put_cell (char *out, CwText cell);

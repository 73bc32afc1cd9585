#pragma once

#include "formats/delimited/cw-batch.h"
#include "io/cw-header.h"

/* The rows among the first lines of @text from @offset on, as @syntax would read them, without
 * the blank ones. A title may hold anything, so a malformed line is a row of one cell.
 * Returns: (transfer full) (element-type CwSampleRow) */
GArray *cw_sample_rows (CwText text, gboolean whole_file, gsize offset, guint line,
                        CwCsvSyntax syntax);

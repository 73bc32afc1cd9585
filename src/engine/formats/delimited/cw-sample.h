#pragma once

#include "formats/delimited/cw-batch.h"

G_BEGIN_DECLS

/* The only lines in which a header is looked for. */
#define CW_SAMPLE_LINES 50

typedef struct
{
  gsize offset;
  guint line;       /* lines before it */
  guint width;      /* its cells */
  guint filled;     /* those with text */
  guint extent;     /* its cells up to the last with text */
  GPtrArray *cells; /* (element-type utf8); empty where the record is malformed */
} CwSampleRow;

/* The rows among the first lines of @text from @offset on, as @syntax would read them, without
 * the blank ones. A title may hold anything, so a malformed line is a row of one cell.
 * Returns: (transfer full) (element-type CwSampleRow) */
GArray *cw_sample_rows (CwText text, gboolean whole_file, gsize offset, guint line,
                        CwCsvSyntax syntax);

G_END_DECLS

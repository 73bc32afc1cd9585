#pragma once

#include "formats/delimited/cw-blocks.h"

typedef struct
{
  CwText text; /* without its ending, and not validated */
  gsize size;  /* with it; 0 past the last line */
} CwFixedLine;

/* The line that starts @at bytes ahead, valid until the next call. One that is over
 * CW_MAX_CELL_BYTES comes in part, but still over that. */
CwFixedLine cw_fixed_line_peek (CwBlocks *blocks, gsize at, GCancellable *cancellable);

typedef struct
{
  gboolean splits_word; /* some cut has no space on either side */
  guint excess;         /* characters past the last width, up to the end of the text */
} CwFixedFit;

/* Fills in one of @cells for each of @widths, with a trimmed part of the valid @line. */
CwFixedFit cw_fixed_line_cut (CwText line, const GArray *widths, CwText *cells);

/* Whether it has words with single spaces between them, as a title or a note does. */
gboolean cw_fixed_line_is_sentence (CwText line);
CwText cw_fixed_line_trim (CwText line);

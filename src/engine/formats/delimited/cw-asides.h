#pragma once

#include "formats/delimited/cw-batch.h"
#include "io/cw-rows.h"

/* Lines that are no records may hold anything, so they are taken out of a block before it is
 * parsed. Their place is blotted out, so that offsets and lines stay as they are. */

typedef struct
{
  guint width;        /* of the table; 0 where records have none */
  guint under_header; /* still to come */
  guint footer;
  const char *under_header_starts; /* (nullable): NULL too once the first record has come */
  const char *footer_starts;       /* (nullable) */
} CwAsideFinder;

/* Adds the block's asides to @rows, and their spans to @batch. */
void cw_asides_take_out (CwAsideFinder *finder, CwBatch *batch, CwRows *rows);

/* @text is the line, with its ending. */
CwAside cw_aside_for_comment (CwText text);

/* Whether the record that @text starts with is neither blank nor a comment. */
gboolean cw_csv_record_counts (CwText text, CwCsvSyntax syntax);

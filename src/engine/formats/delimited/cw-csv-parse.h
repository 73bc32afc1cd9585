#pragma once

#include "formats/delimited/cw-batch.h"

G_BEGIN_DECLS

/* Each of these finds the records and cells in a batch's text; a blank line is a record of one
 * empty cell. */

/* Through libcsv, the parser of record. */
void cw_csv_parse_plain (CwBatch *batch);

/* With vector instructions. Returns FALSE, for the plain parser to take over, where the processor
 * lacks them or the text is anything but valid UTF-8 with quotes round whole cells. */
gboolean cw_csv_parse_fast (CwBatch *batch);

static inline void
cw_csv_parse (CwBatch *batch)
{
  if (!cw_csv_parse_fast (batch))
    cw_csv_parse_plain (batch);
}

/* How much of @text, which starts with a record, is whole records whatever may follow it. */
gsize cw_csv_whole_records (const char *text, gsize len, CwCsvSyntax syntax);

/* The length of the first record with its line ending, or @len where it has none. */
gsize cw_csv_first_record (const char *text, gsize len, CwCsvSyntax syntax);

G_END_DECLS

#pragma once

#include "formats/delimited/cw-batch.h"

/* Each of these finds the records and cells in a batch's text; a blank line is a record of one
 * empty cell. */

/* Through libcsv, the parser of record. */
void cw_csv_parse_plain (CwBatch *batch);

/* With the fastest vector scan where that can, and with backslashes where the syntax has them. */
void cw_csv_parse (CwBatch *batch);

static inline gboolean
cw_csv_is_comment (const char *text, gsize len, CwCsvSyntax syntax)
{
  return syntax.comment != NULL && cw_text_has_prefix ((CwText){ text, len }, syntax.comment);
}

/* Whether a line of @text starts as a comment does, in quotes or not. */
gboolean cw_csv_may_hold_comment (const char *text, gsize len, CwCsvSyntax syntax);

/* Returns: (transfer full) (element-type guint32): where a backslash escapes a quote */
GArray *cw_csv_find_escapes (const char *text, gsize len, CwCsvSyntax syntax);

/* How much of @text, which starts with a record, is whole records whatever may follow it. */
gsize cw_csv_whole_records (const char *text, gsize len, CwCsvSyntax syntax);

/* The length of the first record with its line ending, or @len where it has none. */
gsize cw_csv_first_record (const char *text, gsize len, CwCsvSyntax syntax);

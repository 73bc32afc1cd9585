#pragma once

#include "io/bytes/cw-output-file.h"
#include "table/cw-text.h"

/* Takes UTF-8 text, and stores it in an output file in its encoding, compressed where the file's
 * name ends in ".gz". */
typedef struct _CwTextOutput CwTextOutput;

/* Borrows @file, which is at @path. The (nullable) @encoding defaults to UTF-8. Only Unicode
 * encodings get a byte-order mark, and plain UTF-16 and UTF-32 always do. */
CwTextOutput *cw_text_output_new (CwOutputFile *file, const char *path, const char *encoding,
                                  gboolean bom, GError **error);

/* @text holds whole characters. */
gboolean cw_text_output_write (CwTextOutput *output, CwText text, GError **error);

/* Ends the text, and syncs the file. */
gboolean cw_text_output_finish (CwTextOutput *output, GError **error);
void cw_text_output_free (CwTextOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTextOutput, cw_text_output_free)

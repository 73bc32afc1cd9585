#pragma once

#include "io/bytes/cw-output-file.h"
#include "table/cw-text.h"

G_BEGIN_DECLS

/* An output file that takes UTF-8 text, and stores it in its encoding, compressed where its name
 * ends in ".gz". */
typedef struct _CwTextOutput CwTextOutput;

/* The (nullable) @encoding defaults to UTF-8. Only Unicode encodings get a byte-order mark, and
 * plain UTF-16 and UTF-32 always do. */
CwTextOutput *cw_text_output_open (const char *path, const char *encoding, gboolean bom,
                                   GError **error);

/* @text holds whole characters. */
gboolean cw_text_output_write (CwTextOutput *output, CwText text, GError **error);

/* As cw_output_file_sync() and cw_output_file_commit(); call both, in this order. */
gboolean cw_text_output_finish (CwTextOutput *output, GError **error);
gboolean cw_text_output_commit (CwTextOutput *output, GError **error);
void cw_text_output_free (CwTextOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwTextOutput, cw_text_output_free)

G_END_DECLS

#pragma once

#include <gio/gio.h>

#include "io/cw-file-options.h"
#include "table/cw-table.h"

/* Reads a whole file into memory, outside any project, and pads its short rows. @path overrides
 * that of @options. */
CwTable *cw_table_read_file (const char *path, const CwReadOptions *options,
                             GCancellable *cancellable, GError **error);

/* The same for text in memory, such as the clipboard's; messages call it @name. */
CwTable *cw_table_read_bytes (GBytes *bytes, const char *name, const CwReadOptions *options,
                              GError **error);

/* Appends one CSV cell, quoted where it must be, and where it starts or ends with white space. */
void cw_csv_append_cell (GString *out, CwText text, char delimiter);

/* Whether a spreadsheet would run @text as a formula. */
gboolean cw_text_is_formula (CwText text);

/* Whether a spreadsheet would run @text to some effect: after any white space it starts with “=”,
 * or with “+”, “-” or “@” before a function or a link. cw_text_is_formula() also counts what it
 * would only misread, such as “+44 20 7946 0000”. */
gboolean cw_text_is_live_formula (CwText text);

/* As cw_csv_append_cell(), with ' before a formula: for reports that are read in spreadsheets. */
void cw_csv_append_safe_cell (GString *out, CwText text, char delimiter);

#pragma once

#include "formats/delimited/cw-row-format.h"

G_BEGIN_DECLS

/* Appends writing->row cell by cell, with its line ending. This is the plain way, which suits any
 * row and any format. */
gboolean cw_row_rewrite (const CwRowFormat *format, CwRowWriting *writing, GError **error);

/* The delimiter that a new value must not hold unquoted. Other programs would split a one-column
 * file at its commas. */
static inline char
cw_row_format_separator (const CwRowFormat *format)
{
  return format->delimiter != 0 || !format->source->dialect.quotes ? format->delimiter : ',';
}

G_END_DECLS

#pragma once

#include "io/cw-source.h"
#include "table/cw-row-places.h"

/* Totals and footnotes that nothing has set aside. They pass as records, but no rule may change
 * them. */

/* Lists @row among the closing lines of @rows if it is a total wherever it stands, as "Subtotal,5",
 * "Total,,5" and "North Total,,5" are. Rows must come in their order. */
void cw_rows_try_subtotal (CwRows *rows, guint row, guint width);

/* Completes the list for settled @rows: with the row that the format calls totals, and the last
 * rows above the @n_set_aside of a footer, about which it adds a warning to @remarks. */
void cw_rows_settle_closing_lines (CwRows *rows, const CwSource *source, guint n_set_aside,
                                   const char *trusted_start, GPtrArray *remarks);

/* Adds to @problem the keys that settle what @line is, in words and as fixes. */
void cw_closing_line_advise (const CwClosingLine *line, GError *problem);

/* Only those that set it aside, which need a @line near the end. */
void cw_closing_line_offer_footer (const CwClosingLine *line, GError *problem);

#pragma once

#include "table/cw-text.h"

/* Appends @text so that it shows as it is, between tags or in a quoted attribute. Control
 * characters become their pictures, and a long text is cut short. */
void cw_html_append_text (GString *html, CwText text);

/* Appends @markup with each %s replaced by a string, which is treated as text. */
void cw_html_append (GString *html, const char *markup, ...) G_GNUC_PRINTF (2, 3);

/* Appends the text of a cell, or says that it is empty. */
void cw_html_append_cell (GString *html, CwText text);

/* Appends @count between two pieces of markup, with the locale's thousands marks. */
void cw_html_append_count (GString *html, const char *before, guint64 count, const char *after);

/* Appends a labelled number, as an item of a <dl>. */
void cw_html_append_figure (GString *html, const char *label, guint64 count);

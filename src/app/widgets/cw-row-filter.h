#pragma once

#include <gio/gio.h>

#include "table/cw-table.h"

/* The rows of a table that hold some text, ignoring case; found in a worker. The signal "changed"
 * follows when the worker has found them, or the filter is lifted. */
#define CW_TYPE_ROW_FILTER (cw_row_filter_get_type ())
G_DECLARE_FINAL_TYPE (CwRowFilter, cw_row_filter, CW, ROW_FILTER, GObject)

CwRowFilter *cw_row_filter_new (void);

/* @table is (nullable). An edit of one cell keeps the rows, so that none vanishes as it is typed.
 */
void cw_row_filter_set_table (CwRowFilter *self, CwTable *table);
void cw_row_filter_set_text (CwRowFilter *self, const char *text);

/* Looks only among (nullable) @rows, (element-type guint), which are in order. */
void cw_row_filter_set_candidates (CwRowFilter *self, GArray *rows);

/* Whether rows have come, gone or moved since the candidates were set. */
gboolean cw_row_filter_needs_candidates (CwRowFilter *self);

/* Returns: (transfer none) (nullable) (element-type guint): NULL for all rows */
GArray *cw_row_filter_get_rows (CwRowFilter *self);

guint cw_row_filter_get_n_shown (CwRowFilter *self);

/* The table's row at @position among those shown. */
guint cw_row_filter_get_row (CwRowFilter *self, guint position);

/* Whether @text holds @key, which comes from cw_search_key(). @scratch is working memory. */
gboolean cw_search_matches (CwText text, const char *key, GString *scratch);

/* Returns: (transfer full) */
char *cw_search_key (const char *text);

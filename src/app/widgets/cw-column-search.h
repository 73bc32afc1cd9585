#pragma once

#include <adwaita.h>

#include "table/cw-table.h"

/* A list of this many names needs no search. */
#define CW_FEW_NAMES 8

/* The search entry above a list of columns, which says what the list shows and in what order. It
 * hides itself while the columns are few. The signal "changed" follows each edit of its text. */
#define CW_TYPE_COLUMN_SEARCH (cw_column_search_get_type ())
G_DECLARE_FINAL_TYPE (CwColumnSearch, cw_column_search, CW, COLUMN_SEARCH, AdwBin)

/* The columns that are @used come first. Both are (nullable). */
void cw_column_search_set_columns (CwColumnSearch *self, CwSchema *schema, const gboolean *used);

/* Returns: (transfer none) (element-type guint): all the columns, whatever is searched for */
GArray *cw_column_search_get_order (CwColumnSearch *self);

guint cw_column_search_get_n_shown (CwColumnSearch *self);

/* Returns: G_MAXUINT past the end of the list */
guint cw_column_search_get_column (CwColumnSearch *self, guint position);

/* Ends a search that hides @column.
 * Returns: its position */
guint cw_column_search_reveal (CwColumnSearch *self, guint column);

/* An entry for narrowing a list. Unlike a GtkSearchEntry, it leaves Escape to what holds it. */
GtkWidget *cw_search_entry_new (const char *label);

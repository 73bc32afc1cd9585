#pragma once

#include "values/cw-listing.h"
#include "values/cw-selected-values.h"
#include "values/cw-value-row.h"

/* Returns: (transfer full) (nullable): the keys of a value, for its row */
char *cw_value_list_join_keys (const CwValueList *list, guint value);

/* How much of a row's width the results need. */
int cw_listing_get_result_percent (const CwListing *listing);

/* Fills a CwValueRow. */
void cw_listing_show_row (const CwListing *listing, guint position, gboolean skipped,
                          GtkWidget *row);

/* @selection holds positions, at least one.
 * Returns: (transfer full) */
CwSelectedValues *cw_listing_dup_selected (const CwListing *listing, GtkBitset *selection);

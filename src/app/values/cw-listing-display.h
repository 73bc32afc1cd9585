#pragma once

#include "values/cw-listing.h"
#include "values/cw-selected-values.h"
#include "values/cw-value-row.h"

/* How much of a row's width the results need. */
int cw_listing_get_result_percent (const CwListing *listing);

/* Fills a CwValueRow. */
void cw_listing_show_row (const CwListing *listing, guint position, GtkWidget *row);

/* @selection holds positions, at least one.
 * Returns: (transfer full) */
CwSelectedValues *cw_listing_dup_selected (const CwListing *listing, GtkBitset *selection);

/* Returns: (transfer full) (nullable): for each value with a sure suggestion, in the list's order,
 * the new value that accepting it would give under the field's @options */
CwColumn *cw_listing_dup_sure_results (const CwListing *listing, CwFieldOptions options);

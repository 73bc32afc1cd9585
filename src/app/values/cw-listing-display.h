#pragma once

#include "values/cw-listing.h"
#include "values/cw-subject.h"
#include "values/cw-value-row.h"

G_BEGIN_DECLS

/* Fills a CwValueRow. */
void cw_listing_show_row (const CwListing *listing, guint position, GtkWidget *row);

/* @selection holds positions, at least one.
 * Returns: (transfer full) */
CwSubject *cw_listing_dup_subject (const CwListing *listing, GtkBitset *selection);

G_END_DECLS

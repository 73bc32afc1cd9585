#pragma once

#include "values/cw-decider.h"
#include "values/cw-listing.h"
#include "widgets/cw-task.h"

/* Works out the proposals of @listing, which has at least one, as a task of @parent in @slot. Then
 * lists them with a tick for each. Those that the user accepts go to @decider, which @parent owns.
 */
void cw_proposals_dialog_open (CwTask **slot, GtkWidget *parent, CwListing *listing, CwField *field,
                               CwDecider *decider);

#pragma once

#include "run/values/cw-proposals.h"
#include "values/cw-decider.h"

/* Lists @proposals, which it takes over, with a tick for each. Those that the user accepts go to
 * @decider. There must be at least one. */
void cw_proposals_dialog_present (GtkWidget *parent, CwProposals *proposals, CwDecider *decider);

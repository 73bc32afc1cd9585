#pragma once

#include <gtk/gtk.h>

#include "document/running/cw-run-controller.h"

/* Has @button sum up what a run left unmatched, and its popover list each field's coverage. The
 * links there activate run.show-values with the field's number in the report, and "unmatched" or
 * "new". */
void cw_coverage_show (GtkMenuButton *button, const CwRunOutcome *outcome, CwProject *project);

#pragma once

#include <adwaita.h>

#include "document/running/cw-run-controller.h"

/* A button that sums up what a run left unmatched, and opens the coverage of each field.
 *
 * Signals:
 *  "values-activated" (const CwPlace *place): the user wants to see the values of a node's field;
 *      the setting is "unmatched" or "new"
 */
#define CW_TYPE_COVERAGE (cw_coverage_get_type ())
G_DECLARE_FINAL_TYPE (CwCoverage, cw_coverage, CW, COVERAGE, AdwBin)

void cw_coverage_show (CwCoverage *self, const CwRunOutcome *outcome, CwProject *project);

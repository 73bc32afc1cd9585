#pragma once

#include <adwaita.h>

#include "document/running/cw-run-controller.h"

/* Shows a run's progress and then its outcome; hidden otherwise.
 *
 * Signals:
 *  "problem-activated" (const GError *problem): the user wants to see where it lies
 *  "values-activated" (const CwPlace *place): the user wants to see the values of a node's field;
 *      the setting is "unmatched" or "new"
 */
#define CW_TYPE_RUN_BAR (cw_run_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwRunBar, cw_run_bar, CW, RUN_BAR, AdwBin)

void cw_run_bar_set_run_controller (CwRunBar *self, CwRunController *controller);

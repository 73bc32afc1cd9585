#pragma once

#include "crosswalk.h"
#include "run/cw-report.h"

/* Sets @error to the public form of the engine's @problem. */
void crosswalk_set_error_from (GError **error, const GError *problem);

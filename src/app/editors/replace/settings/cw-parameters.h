#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* "Additional parameters": the selected fields' keys, each where it applies. */
#define CW_TYPE_PARAMETERS (cw_parameters_get_type ())
G_DECLARE_FINAL_TYPE (CwParameters, cw_parameters, CW, PARAMETERS, AdwBin)

void cw_parameters_set_context (CwParameters *self, CwReplaceContext *context);

/* Whether one of the rows shows @problem beneath it. */
gboolean cw_parameters_shows_problem (CwParameters *self, const GError *problem);
gboolean cw_parameters_reveal (CwParameters *self, const char *key);

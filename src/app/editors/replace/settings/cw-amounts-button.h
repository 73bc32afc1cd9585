#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* The button whose list of ticks sets the node's "measures". */
#define CW_TYPE_AMOUNTS_BUTTON (cw_amounts_button_get_type ())
G_DECLARE_FINAL_TYPE (CwAmountsButton, cw_amounts_button, CW, AMOUNTS_BUTTON, AdwBin)

void cw_amounts_button_set_context (CwAmountsButton *self, CwReplaceContext *context);

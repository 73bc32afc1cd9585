#pragma once

#include <adwaita.h>

#include "document/cw-document.h"

/* Above the rows of a text of fixed width: its ruler, bound to the read node's widths. */
#define CW_TYPE_WIDTHS_PANE (cw_widths_pane_get_type ())
G_DECLARE_FINAL_TYPE (CwWidthsPane, cw_widths_pane, CW, WIDTHS_PANE, AdwBin)

CwWidthsPane *cw_widths_pane_new (CwDocument *document, CwReadNode *node);

/* Reads the text again, or hides the pane if the file's @groups have no widths. */
void cw_widths_pane_refresh (CwWidthsPane *self, CwKeyGroups groups);

#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* Offers the next step in one click: a codebook for the other fields that it names, or a type for a
 * column of text that is matched by range. */
#define CW_TYPE_OFFER_BAR (cw_offer_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwOfferBar, cw_offer_bar, CW, OFFER_BAR, AdwBin)

void cw_offer_bar_set_context (CwOfferBar *self, CwReplaceContext *context);

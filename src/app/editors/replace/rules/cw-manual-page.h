#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* The manual rules under their toolbar. Its actions have the prefix "manual". */
#define CW_TYPE_MANUAL_PAGE (cw_manual_page_get_type ())
G_DECLARE_FINAL_TYPE (CwManualPage, cw_manual_page, CW, MANUAL_PAGE, GtkBox)

void cw_manual_page_set_context (CwManualPage *self, CwReplaceContext *context);

/* Focuses the rule at @row, in the column @usage if that is on show. No filter may be set. */
void cw_manual_page_reveal_rule (CwManualPage *self, guint row, CwUsage usage);

#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* "Edit current replacement": the rule under the cursor as a form, with a sample to try it on. */
#define CW_TYPE_RULE_PANEL (cw_rule_panel_get_type ())
G_DECLARE_FINAL_TYPE (CwRulePanel, cw_rule_panel, CW, RULE_PANEL, AdwBin)

void cw_rule_panel_set_context (CwRulePanel *self, CwReplaceContext *context);

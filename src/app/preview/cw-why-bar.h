#pragma once

#include <adwaita.h>

#include "preview/cw-previewer.h"

/* The table of a field that holds a rule. */
typedef enum
{
  CW_HOME_TABLE,
  CW_HOME_MANUAL,
  CW_HOME_CORRECTIONS,
} CwRuleHome;

/* A sentence on why a cell came out as it did, and the way to its rule. Its buttons activate
 * preview.show-rule and preview.change. */
#define CW_TYPE_WHY_BAR (cw_why_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwWhyBar, cw_why_bar, CW, WHY_BAR, AdwBin)

/* @field is of the previewer's present preview. */
void cw_why_bar_explain (CwWhyBar *self, CwPreviewer *previewer, const CwFieldPreview *field,
                         guint row);

/* Shows a sentence that is about no rule; NULL hides the bar. */
void cw_why_bar_say (CwWhyBar *self, const char *sentence);

/* Tells of an error in @project, and offers its fixes. */
void cw_why_bar_report (CwWhyBar *self, const GError *error, CwProject *project);

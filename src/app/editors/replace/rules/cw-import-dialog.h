#pragma once

#include <adwaita.h>

#include "editors/replace/rules/cw-rule-job.h"

/* Asks which column of the job's table is which. When the user accepts, the job's table becomes
 * the rules, and the signal "imported" follows. */
#define CW_TYPE_IMPORT_DIALOG (cw_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (CwImportDialog, cw_import_dialog, CW, IMPORT_DIALOG, AdwWindow)

/* Returns: (transfer none) */
CwImportDialog *cw_import_dialog_open (CwRuleJob *job);

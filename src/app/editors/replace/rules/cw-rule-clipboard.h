#pragma once

#include "editors/replace/rules/cw-rule-sheet.h"

/* One selected row copies the cursor's cell; several copy their rules, as a spreadsheet would. */
void cw_rule_clipboard_copy (CwRuleSheet *sheet, CwReplaceContext *context, gboolean cut);

/* Plain text goes into the selected cells, one column fills down from it, and several columns
 * become new rules after it. */
void cw_rule_clipboard_paste (CwRuleSheet *sheet, CwReplaceContext *context);

#pragma once

#include "editors/replace/rules/cw-rule-job.h"

/* Says that the table on show cannot be edited, for the job's error, and offers to put a copy as
 * CSV in its place. The job's widget then gets the action "table.edit". */
void cw_table_copying_offer (CwRuleJob *job);

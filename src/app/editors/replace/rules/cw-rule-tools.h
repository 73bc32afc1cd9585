#pragma once

#include "editors/replace/rules/cw-rule-job.h"

/* The toolbar's longer commands. Each asks what it must, works off the main thread and ends in one
 * edit of the job's field, or in a message. */

void cw_rule_tools_sort (CwRuleJob *job, gboolean descending);

/* Adds a rule that keeps each of @values, a table of one column, but for those that have one. */
void cw_rule_tools_add_values (CwRuleJob *job, CwTable *values);

/* From and to the job's path. */
void cw_rule_tools_import (CwRuleJob *job);
void cw_rule_tools_export (CwRuleJob *job);

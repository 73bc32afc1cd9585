#pragma once

#include "editors/replace/rules/cw-rule-job.h"

/* "Move to a Shared Table": asks for a file, unless the job's field has one, and for a note. Adds
 * the manual rules to it, and makes it the field's corrections or else its table. */
void cw_rule_sharing_ask (CwRuleJob *job);

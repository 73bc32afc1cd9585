#pragma once

#include "plan/cw-plan.h"

/* What rules may not do with closing lines and short rows. */

/* Fails where @step has changed or filled in @row of its @work, which is the closing @line or, with
 * NULL, ends before the step's @cell. The caller puts the place before the message. */
gboolean cw_step_check_odd_row (const CwStep *step, const CwStepWork *work, guint row, CwText cell,
                                const CwClosingLine *line, GError **error);

/* Fails where a closing line of one of the field's tables has acted as a rule. */
gboolean cw_field_stats_check_closing_lines (const CwFieldStats *stats, GError **error);

/* Fails where a rule is too short to have its new value. Its table is the output of @from. */
gboolean cw_rule_table_check_short_rows (const CwRuleTable *rules, const CwStream *from,
                                         GError **error);

#pragma once

#include "plan/cw-plan.h"

G_BEGIN_DECLS

/* What rules may not do with closing lines and short rows, for the run and the preview alike. */

/* Fails where @step would change @line, or fill it in like a record. @made has the step's columns
 * for that row, whose cell is @cell. The caller puts the place before the message. */
gboolean cw_step_check_closing_line (const CwStep *step, const CwClosingLine *line, CwText cell,
                                     const CwText *made, GError **error);

/* The same for a row that lacks the step's cell. */
gboolean cw_step_check_lacking_cell (const CwStep *step, const CwText *made, GError **error);

/* Fails where a closing line of one of the field's tables has acted as a rule. */
gboolean cw_field_stats_check_closing_lines (const CwFieldStats *stats, GError **error);

/* Fails where a rule is too short to have its new value. Its table is the output of @from. */
gboolean cw_rule_table_check_short_rows (const CwRuleTable *rules, const CwStream *from,
                                         GError **error);

G_END_DECLS

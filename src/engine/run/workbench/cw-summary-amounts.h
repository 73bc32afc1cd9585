#pragma once

#include "plan/cw-field-stats.h"

/* The parts of a summary that are about measures. Each appends nothing for a field without any. */

/* The section that sets what came into the field's node against what it passed on, if @stats is of
 * the node's last field. @node_name is (nullable). */
void cw_summary_append_balance (GString *html, const CwFieldStats *stats, const char *node_name);

/* The field's totals by result, as bars. */
void cw_summary_append_totals (GString *html, const CwFieldStats *stats);

/* A cell of a table, with the rounded @amount. Its tooltip has every digit. */
void cw_summary_append_amount (GString *html, const CwMeasureSums *measure, CwAmount amount);

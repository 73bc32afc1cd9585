#pragma once

#include "run/cw-report.h"

/* How far a field's rules reach. Empty cells count neither as matched nor as unmatched. */

/* The share of the cells that a rule matched. Rounded down, so that 1000 means every cell. */
guint cw_field_stats_get_permille (const CwFieldStats *stats);

/* The number for a whole percentage: "<1" where @any matched, so that "0" means none.
 * Returns: (transfer full) */
char *cw_percent_dup (guint permille, gboolean any);
char *cw_field_stats_dup_percent (const CwFieldStats *stats);
char *cw_amount_dup_percent (const CwAmount *part, const CwAmount *rest);

/* Whether the field tidies or pads and has no rules, so that no cell is waiting for one. */
gboolean cw_field_stats_only_tidies (const CwFieldStats *stats);

/* Returns: (transfer none) (nullable): NULL where the other cells of every field are meant to stay
 */
const CwFieldStats *cw_report_find_least_matched (const CwReport *report);

gboolean cw_field_stats_is_empty_value (const CwFieldStats *stats, CwText value);

/* How many distinct values are listed as unmatched. */
guint cw_field_stats_count_unmatched (const CwFieldStats *stats);

/* How many values the field's rules changed, or 0 where only the cells can be counted: a pattern or
 * tidying changes any number. */
guint cw_field_stats_count_changed_values (const CwFieldStats *stats);

/* What stands in place of the share where the other cells are meant to stay.
 * Returns: (transfer full): such as "3 values changed" */
char *cw_field_stats_describe_changes (const CwFieldStats *stats);

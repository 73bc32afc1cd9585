#pragma once

#include "io/cw-table-writer.h"
#include "run/cw-report.h"

/* The rows that a field gave one result, and their amounts. */
typedef struct
{
  CwValueCount result;
  gboolean matched;
} CwTotal;

/* The totals of a field whose results were counted, the largest first. They borrow from @stats.
 * Returns: (transfer full) (element-type CwTotal) */
GArray *cw_field_stats_list_totals (const CwFieldStats *stats);

/* Whether the field had more results than there was room for. */
gboolean cw_field_stats_lacks_totals (const CwFieldStats *stats);

/* Writes the totals of every field of @report to a new file at @path, which is left to be finished.
 * Returns: (transfer full) (nullable) */
CwTableWriter *cw_totals_write (const CwReport *report, const char *path, CwAudience audience,
                                GError **error);

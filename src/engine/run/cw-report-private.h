#pragma once

#include "run/cw-report.h"

/* Shares @warnings, which may grow until the run ends. */
CwReport *cw_report_new (GPtrArray *warnings);
void cw_report_add_output (CwReport *report, const char *node, const char *path, guint64 rows);

/* Adds the warnings that a field's figures call for. */
void cw_field_stats_remark (const CwFieldStats *stats, GPtrArray *problems);

/* Adds just the error, if there is one, that two currencies have met the same rules. */
void cw_field_stats_check_currencies (const CwFieldStats *stats, GPtrArray *problems);

/* Fails as other: stop does, listing the unmatched values of the file @origin. */
gboolean cw_field_stats_refuse_others (const CwFieldStats *stats, const char *origin,
                                       GError **error);

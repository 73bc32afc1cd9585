#pragma once

#include "match/cw-rules.h"

/* Where some row has dates of validity: fills in the periods of @rules, puts the latest revision
 * first and, for a fixed day, drops the rows that are not in force. */
gboolean cw_revisions_read (CwRules *rules, GError **error);

/* The day of a record with this date, as the periods of @rules count. */
guint32 cw_revisions_find_day (const CwRules *rules, const CwMoment *moment);

#pragma once

#include <gio/gio.h>

#include "match/index/cw-sort.h"
#include "match/index/cw-spans.h"

/* The Julian days on which a row is in force, both included. A record with no date has day 0,
 * which only the period of an undated row holds. */
typedef struct
{
  guint32 from;
  guint32 until;
} CwPeriod;

#define CW_NO_DAY 0
#define CW_LAST_DAY (G_MAXUINT32 - 1)

static inline gboolean
cw_period_holds (CwPeriod period, guint32 day)
{
  return period.from <= day && day <= period.until;
}

/* For each of some groups of rows, such as those of one value, the row that wins on each day. */
typedef struct _CwTimelines CwTimelines;

/* The earlier of @claims (element-type CwClaim) wins. @periods are by row.
 * Returns: (nullable): NULL once cancelled */
CwTimelines *cw_timelines_new (GArray *claims, guint n_groups, const CwPeriod *periods,
                               GCancellable *cancellable);
void cw_timelines_free (CwTimelines *timelines);
gint32 cw_timelines_find (const CwTimelines *timelines, guint group, guint32 day);

/* The row whose span wins a slot on a day. */
typedef struct _CwCover CwCover;

/* Returns: (nullable): NULL once cancelled */
CwCover *cw_cover_new (const CwSpan *spans, guint n, guint n_slots, const CwPeriod *periods,
                       GCancellable *cancellable);
void cw_cover_free (CwCover *cover);
void cw_cover_find_all (const CwCover *cover, const guint32 *slots, const guint32 *days, guint n,
                        gint32 *rows);

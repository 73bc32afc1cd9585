#pragma once

#include "match/index/cw-scale.h"
#include "table/cw-value-date.h"

/* How the dates of one table compare with a record's. Unless some of them has a time of day, only
 * the day counts, as it is written. Zeroed memory is such a clock. */
typedef struct
{
  gboolean timed; /* positions are nanoseconds, not days */

  /* (nullable): the table's times that name a zone, as they are written, and that zone by slot. A
   * time without a zone is taken to be in that of the nearest. */
  CwScale *zoned;
  int *zones;
} CwClock;

/* Looks at the dates in the @columns of @n_rows @rows of @table. */
void cw_clock_init (CwClock *clock, const CwTable *table, const guint32 *rows, guint n_rows,
                    const guint *columns, guint n_columns, const CwNotation *notation);
void cw_clock_clear (CwClock *clock);

/* The position of @moment. A date without a time stands at the start of its day. */
CwValue cw_clock_place (const CwClock *clock, const CwMoment *moment);

/* The first position that a span no longer holds, where it ends with @moment. */
CwValue cw_clock_place_after (const CwClock *clock, const CwMoment *moment);

/* The position of each of @cells, and 0 for one that is no date. */
void cw_clock_place_cells (const CwClock *clock, const CwText *cells, guint n,
                           const CwNotation *notation, CwValue *positions);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwClock, cw_clock_clear)

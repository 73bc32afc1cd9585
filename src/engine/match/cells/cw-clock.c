#include "match/cells/cw-clock.h"

#include "table/cw-value-range.h"

#define LONGEST_WITHOUT_TIME (sizeof "2024-03-31" - 1)

static CwValue
place_as_written (const CwMoment *moment)
{
  return (CwValue) moment->day * CW_NANOSECONDS_IN_DAY + moment->nanoseconds;
}

/* Returns how many dates @cell holds: one, or the ends of a range. */
static guint
read_moments (CwText cell, const CwNotation *notation, CwMoment moments[2])
{
  CwRange range;
  if (cell.len <= LONGEST_WITHOUT_TIME && !notation->serial_dates)
    return 0;
  if (cw_moment_parse (cell, notation, moments))
    return 1;
  if (!cw_range_parse (cell, CW_VALUE_DATE, notation, &range))
    return 0;
  guint n = cw_moment_parse (range.low.text, notation, moments);
  return n + cw_moment_parse (range.high.text, notation, moments + n);
}

/* Databases write a plain date with midnight after it, so midnight alone is no time of day. */
void
cw_clock_init (CwClock *clock, const CwTable *table, const guint32 *rows, guint n_rows,
               const guint *columns, guint n_columns, const CwNotation *notation)
{
  g_autoptr (GArray) zoned = g_array_new (FALSE, FALSE, sizeof (CwValue));
  g_autoptr (GArray) zones = g_array_new (FALSE, FALSE, sizeof (int));
  *clock = (CwClock){ 0 };
  for (guint c = 0; c < n_columns; c++)
    for (guint i = 0; i < n_rows; i++)
      {
        CwMoment moments[2];
        guint n = read_moments (cw_table_get (table, rows[i], columns[c]), notation, moments);
        for (const CwMoment *moment = moments; moment < moments + n; moment++)
          {
            clock->timed |= moment->nanoseconds > 0;
            if (!moment->has_zone)
              continue;
            CwValue written = place_as_written (moment);
            g_array_append_val (zoned, written);
            g_array_append_vals (zones, &moment->zone, 1);
          }
      }
  if (!clock->timed || zoned->len == 0)
    return;

  g_autofree guint32 *slots = g_new (guint32, zoned->len);
  clock->zoned = cw_scale_new_for_values ((const CwValue *) zoned->data, zoned->len, slots);
  clock->zones = g_new0 (int, cw_scale_get_n_slots (clock->zoned));
  for (guint i = 0; i < zones->len; i++)
    clock->zones[slots[i]] = g_array_index (zones, int, i);
}

void
cw_clock_clear (CwClock *clock)
{
  g_clear_pointer (&clock->zoned, cw_scale_free);
  g_clear_pointer (&clock->zones, g_free);
}

static int
find_nearest_zone (const CwClock *clock, CwValue written)
{
  const CwValue *points = cw_scale_get_values (clock->zoned);
  guint32 slot;
  cw_scale_locate_values (clock->zoned, &written, 1, &slot);
  return clock->zones[slot + (points[slot + 1] - written < written - points[slot])];
}

CwValue
cw_clock_place (const CwClock *clock, const CwMoment *moment)
{
  if (!clock->timed)
    return moment->day;
  CwValue written = place_as_written (moment);
  if (clock->zoned == NULL)
    return written;
  return written - (moment->has_zone ? moment->zone : find_nearest_zone (clock, written)) *
                       CW_NANOSECONDS_IN_SECOND;
}

/* 13:59 and 23:59:59 stand for "just before the next", and 14:00 for that very moment. */
CwValue
cw_clock_place_after (const CwClock *clock, const CwMoment *moment)
{
  CwValue step = 1;
  if (clock->timed && !moment->has_time)
    step = CW_NANOSECONDS_IN_DAY;
  else if (clock->timed)
    {
      gint64 whole =
          CW_NANOSECONDS_IN_SECOND * (moment->resolution > CW_NANOSECONDS_IN_SECOND ? 5 * 60 : 60);
      if ((moment->nanoseconds + moment->resolution) % whole == 0)
        step = moment->resolution;
    }
  return cw_clock_place (clock, moment) + step;
}

void
cw_clock_place_cells (const CwClock *clock, const CwText *cells, guint n,
                      const CwNotation *notation, CwValue *positions)
{
  for (guint i = 0; i < n; i++)
    {
      CwMoment moment;
      positions[i] =
          cw_moment_parse (cells[i], notation, &moment) ? cw_clock_place (clock, &moment) : 0;
    }
}

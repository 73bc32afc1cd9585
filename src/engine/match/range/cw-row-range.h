#pragma once

#include "match/cw-rules.h"
#include "table/cw-value-range.h"

/* How an index reads the bounds. */
typedef struct
{
  CwValueType type;
  CwNotation notation;
  const CwClock *clock; /* for dates; outlives the index */
} CwBoundsReading;

/* The range that a row's low and high cells give between them. */
typedef struct
{
  CwRange ends;
  gboolean is_whole; /* the low cell holds a range or a comparison */
} CwRowRange;

/* Reads the cells @low and @high of @row, either of which may be empty, as a type that is not
 * text. */
gboolean cw_row_range_read (CwRowRange *range, const CwRules *rules, guint row, CwText low,
                            CwText high, const CwBoundsReading *reading, GError **error);

/* Whether a low cell holds a value, a range or a comparison of @type. */
gboolean cw_low_cell_is_of (CwText cell, CwValueType type, const CwNotation *notation);

/* Says that the @low bound of @row is above its @high one. Returns FALSE. */
gboolean cw_row_range_fail_reversed (const CwRules *rules, guint row, CwText low, CwText high,
                                     GError **error);

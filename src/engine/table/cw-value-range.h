#pragma once

#include "table/cw-value.h"

/* Below and above every value. */
#define CW_VALUE_LEAST (-CW_VALUE_MOST)
#define CW_VALUE_MOST ((CwValue) 1 << 126)

typedef struct
{
  CwText text;       /* as written; empty where the range has no such end */
  gboolean excluded; /* by < or > */
  CwValue at;
  CwValue beyond; /* the first value that it does not cover as a high bound: 22:00 for 21:59 */
  CwSpelling spelling;
} CwBound;

typedef struct
{
  CwBound low, high;
} CwRange;

/* Reads one value of @type, which is not text. Dates count in whole days. */
gboolean cw_bound_parse (CwText text, CwValueType type, const CwNotation *notation, CwBound *bound);

/* Reads a comparison or a range of @type, which is not text: <5, <=5, >5, >=5, 5+, 1..5, 1 to 5,
 * 1-5 or 1–5. A single value, such as -5, is neither. The ends may be in the wrong order.
 *
 * Where it fails, @range->low.text is the part of @text to explain with cw_value_explain(). */
gboolean cw_range_parse (CwText text, CwValueType type, const CwNotation *notation, CwRange *range);

/* The range holds the values from @from up to, and not including, @until. Where @from is the
 * greater, times of day run over midnight, and in any other type the ends are in the wrong order.
 */
void cw_range_get_limits (const CwRange *range, CwValueType type, CwValue *from, CwValue *until);

#pragma once

#include "table/cw-text.h"
#include "table/cw-types.h"

typedef enum
{
  CW_DATE_READ,
  CW_DATE_MALFORMED,
  CW_DATE_NEEDS_ORDER,
  CW_DATE_SHORT_YEAR,
  CW_DATE_NO_SUCH_DAY,
} CwDateOutcome;

#define CW_NANOSECONDS_IN_SECOND G_GINT64_CONSTANT (1000000000)
#define CW_NANOSECONDS_IN_MINUTE (60 * CW_NANOSECONDS_IN_SECOND)
#define CW_NANOSECONDS_IN_DAY (86400 * CW_NANOSECONDS_IN_SECOND)

/* A date as it is written, with any time of day and zone. */
typedef struct
{
  guint32 day; /* Julian, as GDate counts */
  gboolean has_time;
  gint64 nanoseconds; /* since midnight; a whole day for 24:00 */
  gint64 resolution;  /* of the time's last digit, in nanoseconds: a minute for 13:30 */
  gboolean too_fine;  /* it has digits past the nanosecond */
  gboolean has_zone;
  int zone; /* seconds east of UTC */
} CwMoment;

/* Reads @text, which has no white space round it. */
CwDateOutcome cw_date_parse (CwText text, const CwNotation *notation, CwMoment *moment);

/* Whether cw_value_parse() reads @text as a date. White space round it is ignored. */
gboolean cw_moment_parse (CwText text, const CwNotation *notation, CwMoment *moment);

/* Reads a time of day alone, such as 7:20, 07:20:00 or 2:30 PM, with no white space round it. */
gboolean cw_time_parse (CwText text, CwMoment *moment);

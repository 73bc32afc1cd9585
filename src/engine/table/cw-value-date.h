#pragma once

#include "table/cw-text.h"
#include "table/cw-types.h"

G_BEGIN_DECLS

typedef enum
{
  CW_DATE_READ,
  CW_DATE_MALFORMED,
  CW_DATE_NEEDS_ORDER,
  CW_DATE_SHORT_YEAR,
  CW_DATE_NO_SUCH_DAY,
} CwDateOutcome;

/* Reads @text, which has no white space round it, as a Julian day. */
CwDateOutcome cw_date_parse (CwText text, const CwNotation *notation, guint32 *day);

G_END_DECLS

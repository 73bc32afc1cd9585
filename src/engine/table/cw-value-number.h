#pragma once

#include "table/cw-value.h"

#define CW_FRACTION_DIGITS 18

extern const guint64 cw_powers_of_ten[CW_FRACTION_DIGITS + 1];

typedef enum
{
  CW_NUMBER_READ,
  CW_NUMBER_MALFORMED,
  CW_NUMBER_TOO_LONG,
} CwNumberOutcome;

/* Reads @text, which has no white space round it, as a plain number or as an amount. */
CwNumberOutcome cw_number_parse (CwText text, const CwNotation *notation, CwValue *value,
                                 CwSpelling *spelling);

#pragma once

#include "table/cw-text.h"

/* A number of any length as databases read them: a sign, digits, a fraction and an exponent. */
typedef struct
{
  CwText text;
  guint n_significant;  /* from the first digit that is not 0 to the last */
  int n_decimals;       /* that it needs; below 0 for a multiple of ten */
  gboolean padded;      /* with zeros, as 007 is */
  gboolean only_digits; /* but for its sign */
} CwDigits;

/* Returns FALSE where @text is anything else. */
gboolean cw_digits_scan (CwText text, char decimal, CwDigits *digits);

/* For a number with a decimal point: the nearest double, and whether that, or with @single the
 * nearest float, gives the same digits back. */
double cw_digits_to_double (const CwDigits *digits);
gboolean cw_digits_fit_binary (const CwDigits *digits, gboolean single);

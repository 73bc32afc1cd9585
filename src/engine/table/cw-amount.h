#pragma once

#include "table/cw-value.h"

/* An exact sum of numbers. Zeroed memory is the sum of none. */
typedef struct
{
  CwValue sum;
  CwValue size; /* the sum with signs ignored; it stays at CW_AMOUNT_TOO_LARGE once it is there */
} CwAmount;

#define CW_AMOUNT_TOO_LARGE ((CwValue) (~(__uint128_t) 0 >> 1))

static inline CwAmount
cw_amount_of (CwValue value)
{
  return (CwAmount){ value, ABS (value) };
}

static inline void
cw_amount_add (CwAmount *amount, CwAmount more)
{
  if (G_UNLIKELY (__builtin_add_overflow (amount->size, more.size, &amount->size)))
    *amount = (CwAmount){ 0, CW_AMOUNT_TOO_LARGE };
  else
    amount->sum += more.sum;
}

CwAmount cw_amount_sum (const CwValue *values, guint n);

/* Orders sums from the largest to the smallest, whatever their signs. */
static inline int
cw_amount_largest_first (const CwAmount *a, const CwAmount *b)
{
  return (ABS (a->sum) < ABS (b->sum)) - (ABS (a->sum) > ABS (b->sum));
}

/* The share of the size of both that @part has, in thousandths. It is rounded down, so that 1000
 * means all of it. */
guint cw_amount_get_permille (const CwAmount *part, const CwAmount *rest);

/* Returns: (transfer full): every digit of @value, for programs: -1234.5 */
char *cw_amount_dup_plain (CwValue value);

/* The same, with zeros up to @places decimals. */
char *cw_amount_dup_padded (CwValue value, guint places);

/* The decimals that @value needs. */
guint cw_amount_count_places (CwValue value);

/* These two are for people, with the locale's marks. The second rounds to two decimals. Both leave
 * the decimals out of a whole sum of a column whose @type is integer.
 * Returns: (transfer full) */
char *cw_amount_dup_exact (CwValue value, CwValueType type);
char *cw_amount_dup_rounded (CwValue value, CwValueType type);

#pragma once

#include "table/cw-arena.h"
#include "table/cw-types.h"

/* Divides numbers exactly, and writes each part the way that its whole was written. */

typedef __uint128_t CwUnitCount;

/* A number as its cell spells it. The texts point into that cell. */
typedef struct
{
  CwUnitCount units; /* without its sign, in steps of the last of @places */
  guint places;
  guint own_places; /* that the cell shows; no more than @places */
  char decimal;
  CwText before, after; /* the digits: signs, brackets and units */
  CwText thousands;     /* empty where its digits are not grouped */
  gboolean in_pairs;    /* before the last three digits, as in India */
} CwWhole;

/* Reads @cell, to be worked out to at least @places. Returns FALSE where it is no number. */
gboolean cw_whole_read (CwWhole *whole, CwText cell, const CwNotation *notation, guint places);

/* Returns: (transfer none): @units as @whole is written, with more decimals only where needed */
CwText cw_whole_spell_part (const CwWhole *whole, CwUnitCount units, CwArena *arena);

/* @units times @weight over @total, which is at least @weight and below 2^127. */
CwUnitCount cw_units_scale (CwUnitCount units, CwUnitCount weight, CwUnitCount total,
                            CwUnitCount *remainder);

typedef struct
{
  CwUnitCount units, remainder;
  guint number;
} CwPortion;

/* Divides @units by @n @weights, whose sum is @total. Each portion is cut towards zero, and the
 * units left over go to the largest remainders, the earlier first. */
void cw_units_divide (CwUnitCount units, const CwUnitCount *weights, guint n, CwUnitCount total,
                      CwPortion *portions);

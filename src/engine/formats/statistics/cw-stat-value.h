#pragma once

#include "table/cw-arena.h"

typedef enum
{
  CW_SPSS,
  CW_STATA,
  CW_SAS,
} CwStatProgram;

/* What a column's numbers stand for. Only its display format tells. */
typedef enum
{
  CW_STAT_NUMBER,
  CW_STAT_FLOAT, /* a number of single precision */
  CW_STAT_DATE,
  CW_STAT_DATE_TIME,
  CW_STAT_TIME, /* hours go past 24 */

  /* Stata's own. */
  CW_STAT_CLOCK,     /* a date and time, of which the time is shown */
  CW_STAT_LEAP_TIME, /* a date and time that counts leap seconds */
  CW_STAT_WEEK,
  CW_STAT_MONTH,
  CW_STAT_QUARTER,
  CW_STAT_HALF_YEAR,
} CwStatMeaning;

/* @format is (nullable). Never gives CW_STAT_FLOAT. */
CwStatMeaning cw_stat_find_meaning (CwStatProgram program, const char *format);

/* A number in the fewest digits that give it back, a date as 2024-03-31, a time as 13:30:00. A
 * period is its first day, and what is no date stays a number. */
CwText cw_stat_spell (double number, CwStatProgram program, CwStatMeaning meaning, char decimal,
                      CwArena *arena);

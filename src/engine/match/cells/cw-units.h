#pragma once

#include "match/cw-recoder.h"
#include "match/cw-rules.h"
#include "table/cw-value-range.h"

/* The currency and percent signs among the values and bounds of some rules. */
typedef struct
{
  gunichar currencies[2]; /* the first two */
  gboolean has_percent;
  gboolean has_large_bare; /* a number above 1 without a percent sign */
} CwUnits;

/* What the check of a cell needs to know about the rule that matched it. */
typedef struct
{
  guint32 tag;        /* the rule's number plus 2, so that zeroed memory describes none */
  gboolean is_single; /* it is for one value, and no band */
  gboolean has_percent;
  gboolean takes_one_currency; /* its cells must agree with each other, and with @currencies */
  guint32 measure;             /* as in CwCellNotes */
  gunichar currencies[2];
} CwRuleUnits;

void cw_units_add_number (CwUnits *units, const CwBound *number);

/* Whether it is in doubt if a cell and @units mean percentages alike. */
static inline gboolean
cw_units_doubt_percent (const CwUnits *units, CwValue cell, CwSpelling spelling)
{
  return spelling.percent ? !units->has_percent || units->has_large_bare
                          : units->has_percent && ABS (cell) > CW_VALUE_ONE;
}

/* Returns: (transfer full): the error for such a cell */
GError *cw_units_refuse_percent (CwText cell, CwSpelling spelling);

/* Adds those of a table, in a field of numbers. */
void cw_units_add_rules (CwUnits *units, const CwRules *rules);

/* Looks at the cells that @state has just matched. It fails at one that may or may not be a
 * percentage, and notes which currencies the rules have been applied to. */
void cw_units_check_cells (CwRecoderState *state);

/* Ends the message of @error with the way out, for cells that are right as they are. */
void cw_units_offer_to_ignore (GError *error);

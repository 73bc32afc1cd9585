#pragma once

#include "match/patterns/cw-patterns.h"
#include "match/range/cw-ranges.h"
#include "match/value/cw-exact.h"
#include "match/words/cw-terms.h"

G_BEGIN_DECLS

struct _CwMatcher
{
  CwRules rules;

  /* Each is (nullable). */
  CwExact *exact;
  CwPatterns *patterns;
  CwRanges *ranges;
  CwTerms *terms;

  /* For each type, atomic: 0 until known, then 2 more than the first row whose new value is not of
   * that type, or than CW_NONE. */
  gint misfits[CW_VALUE_BOOLEAN + 1];
};

G_END_DECLS

#pragma once

#include "match/cw-finder.h"

#define CW_MAX_FINDERS 3

/* A kind of match: its steps, and what they read. */
struct _CwMatchKind
{
  const CwFinder *finders[CW_MAX_FINDERS]; /* in the order they are tried; NULL after the last */

  guint usages;       /* CW_USAGE_BIT() of those by which it finds a cell in a text field */
  guint minor_usages; /* of those: a table that has no other is not for this kind */
  gboolean dated;     /* its rules may have revisions */
  gboolean
      tests_keys; /* its finder reads the keys, not the cell, and only their order ranks rows */
  gboolean takes_same_as;
  gboolean space_is_value; /* a value of nothing but space says something */

  /* The keys that only some kinds heed, each list NULL-terminated and (nullable). */
  const char *const *settings;
  const char *const *text_settings;
  const char *const *typed_settings;

  /* Untranslated. The first two take the table's name, then the labels of up to three of those
   * usages. A kind for text alone has the third for the second; it takes the label of "types". */
  const char *no_column;
  const char *no_typed_column;
  const char *text_only;
};

extern const CwMatchKind
    cw_value_match; /* whole values: equal ones, loosely equal ones, then patterns */
extern const CwMatchKind cw_words_match;      /* terms, each replaced where it stands in the cell */
extern const CwMatchKind cw_range_match;      /* ranges, wildcards and default rows */
extern const CwMatchKind cw_contains_match;   /* a keyword gives the whole cell its new value */
extern const CwMatchKind cw_conditions_match; /* the first row whose tests all hold */

const CwMatchKind *cw_match_get_kind (CwMatch match);

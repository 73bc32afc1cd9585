#pragma once

#include "match/cw-matcher.h"

/* A column that tells apart the rows in which a table repeats its values with different results. */
typedef struct
{
  CwUsage usage; /* CW_USAGE_KEY or CW_USAGE_FIELD; CW_USAGE_NONE where there is no such column */
  guint column;
  const char
      *partner; /* (nullable): the column of the sample that holds such keys, and owns this */
} CwDistinction;

/* For the @field of data with the columns of @data. With a (nullable) @sample of its rows, a column
 * whose cells the data has comes before one whose name it has. */
CwDistinction cw_matcher_find_distinction (CwMatcher *matcher, const CwSchema *data,
                                           const CwTable *sample, const char *field);

/* Whether the rows of @note have values that differ only in case. Sets @value and @other to them.
 */
gboolean cw_matcher_note_is_about_case (const CwMatcher *matcher, const CwRuleNote *note,
                                        CwText *value, CwText *other);

#pragma once

#include "table/cw-text.h"

#define CW_MAX_CANDIDATES 5

/* Why a candidate is offered. The vague reasons of spelling come first. */
typedef enum
{
  CW_REASON_SIMILAR_SPELLING,
  CW_REASON_SHARED_WORDS,
  CW_REASON_INITIALS,
  CW_REASON_OTHER_ALPHABET,
  CW_REASON_SHORTENING,
  CW_REASON_TYPO,
  CW_REASON_SMALL_WORDS,
  CW_REASON_SAME_WORDS,
  CW_REASON_COLUMN,  /* the value is like the row's cell in another column */
  CW_REASON_EXAMPLE, /* it is like the value of one of the user's rules */
  CW_REASON_OFTEN_CHOSEN,
} CwReason;

/* What an unmatched value may mean. */
typedef struct
{
  CwText text; /* what a same_as rule says to mean @row, or else the new value */
  gint32 row;  /* of the field's table, or -1 */
  float score; /* the chance that it is right */
  CwReason reason;
  guint32 source; /* the column or the example of that reason */
} CwCandidate;

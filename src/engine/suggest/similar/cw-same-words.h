#pragma once

#include "suggest/similar/cw-word-counts.h"

/* How far two names say the same words, from the weakest to the strongest. */
typedef enum
{
  CW_AGREE_NOT,
  CW_AGREE_PERHAPS, /* what differs may be a typo or a shortening, or another word: Iran, Iraq */

  /* From here on, one can be taken for the other unread. */
  CW_AGREE_BUT_FOR_SHORTENING,
  CW_AGREE_BUT_FOR_TYPO,
  CW_AGREE_BUT_FOR_SMALL_WORDS,
  CW_AGREE_WHOLLY,
} CwAgreement;

/* The words that are known to be words, and so are no typos. */
typedef struct
{
  const CwWordCounts *table;
  const CwWordCounts *values;
} CwVocabulary;

/* Of a @value and a name in a @row of the table. Signs, and where years stand, are not compared:
 * see cw_hash_signs(). */
CwAgreement cw_compare_words (const CwName *value, const CwName *row,
                              const CwVocabulary *vocabulary);

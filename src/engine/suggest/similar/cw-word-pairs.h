#pragma once

#include "suggest/similar/cw-names.h"

/* How a word corresponds to the words of another name, from the weakest tie to the strongest. */
typedef enum
{
  CW_TIE_NONE,
  CW_TIE_INITIALS, /* "ibm" and "international business machines", "j" and "john" */
  CW_TIE_STEM,     /* "corporate" and "corporation", "univ" and "university" */
  CW_TIE_TYPOS,    /* two of them, in a long word */
  CW_TIE_TYPO,
  CW_TIE_SLIP,   /* a typo that seldom makes another word: letters swapped, or one doubled */
  CW_TIE_JOINED, /* "mistfrog" and "mist frog" */
  CW_TIE_EQUAL,
} CwTie;

/* The tie of each word of two names. A number is tied only to the same number. */
typedef struct
{
  guint n_words[2];
  guint8 ties[2][CW_NAME_MOST_WORDS]; /* (element-type CwTie) */
} CwWordPairs;

void cw_pair_words (const CwName *a, const CwName *b, CwWordPairs *pairs);

/* Of two different words: CW_TIE_NONE, or from CW_TIE_STEM to CW_TIE_SLIP. */
CwTie cw_tie_spellings (const guint16 *a, guint a_len, const guint16 *b, guint b_len);

/* Whether two words are at most @most insertions, deletions, changes and swaps apart. */
gboolean cw_within_typos (const guint16 *a, guint a_len, const guint16 *b, guint b_len, guint most);

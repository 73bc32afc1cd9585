#pragma once

#include "table/cw-text.h"

#define CW_N_FINGERPRINTS 3

/* What is left of a text without its case, accents, punctuation and word order. */
typedef struct
{
  /* Texts with any one of these in common are spellings of each other: the set of words with
   * punctuation dropped, the same with punctuation as space, and all the letters in order. */
  guint64 fingerprints[CW_N_FINGERPRINTS];

  /* The match is sure if this is equal too: a hash of the letters in order, and of the signs. */
  guint64 content;
} CwSpellingHashes;

/* @buffer is working memory. */
CwSpellingHashes cw_spelling_of (CwText text, GString *buffer);

/* Whether @text is @other with its end put first and marked by a comma, as "Smith, John" is. */
gboolean cw_is_inversion (CwText text, CwText other, GString *buffer);

/* Hashes what only looks like punctuation: the numbers in their order, with their minus and point,
 * and symbols such as those of "C++", "A-", "<5", "90°" and "8'". */
guint64 cw_hash_signs (CwText text);

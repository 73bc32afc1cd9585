#pragma once

#include "suggest/similar/cw-names.h"

/* Words that say little about which thing a name means. */
enum
{
  CW_NOT_SMALL,
  CW_SMALL_FILLER,   /* "the", "of" and "and" */
  CW_SMALL_PARTICLE, /* "de", "van": small only between other words */

  /* Each legal form has a number from here up to 63, which its spellings share: "ltd", "limited".
   */
  CW_FIRST_LEGAL_FORM,
};

guint cw_classify_small_word (const CwWord *word);

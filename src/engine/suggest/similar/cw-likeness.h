#pragma once

#include "suggest/similar/cw-name-index.h"

/* A name to look up, prepared for comparison with many others. */
typedef struct
{
  const CwNameIndex *index;
  CwName name;
  float weights[CW_NAME_MOST_WORDS];
  guint64 places[128]; /* by letter, modulo 128: where it stands among the first 64 */
} CwSought;

void cw_sought_init (CwSought *sought, const CwNameIndex *index, CwName name);

typedef struct
{
  float evidence;      /* log odds, against no name being right */
  gboolean doubtful;   /* however well the rest fits: such as another number */
  gboolean same_words; /* in any order */
  gboolean shared_word;
  gboolean initials; /* a word of one is the initials of words of the other */
} CwLikeness;

/* Whether @name, which the index found as @neighbour, is what is sought. */
CwLikeness cw_sought_judge (const CwSought *sought, const CwName *name,
                            const CwNeighbour *neighbour);

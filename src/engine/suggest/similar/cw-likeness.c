#include "suggest/similar/cw-likeness.h"

#include <math.h>

#include "suggest/similar/cw-word-pairs.h"

/* Scores how likely two names are to mean the same. "Value" is the name that is looked up, and
 * "row" the name from the table. A name's head is what stands before any comma and outside
 * brackets. */
typedef enum
{
  ALWAYS,
  TRAITS_COSINE,
  TRAITS_OF_VALUE,
  TRAITS_OF_ROW,
  WORDS_OF_VALUE,
  WORDS_OF_ROW,
  HEAD_OF_VALUE,
  HEAD_OF_ROW,
  LETTERS_IN_ORDER,
  FIRST_WORDS,
  LAST_WORDS,
  RAREST_SHARED,
  LEFT_IN_VALUE,
  LEFT_IN_ROW,
  LEFT_IN_BOTH,
  LEFT_BUT_KNOWN,
  WHOLE_VALUE,
  WHOLE_ROW,
  SAME_HEADS,
  SAME_WORDS,
  NUMBERS_DIFFER,
  NUMBER_LEFT,
  NUMBER_SHARED,
  ASIDES_DIFFER,
  ABBREVIATED,
  MISSPELT,
  N_CLUES,
} Clue;

/* Fitted by tests/bench/fit_clues.py. */
static const float clue_weights[N_CLUES] = {
  [ALWAYS] = -8.2F,         [TRAITS_COSINE] = 2.5F,   [TRAITS_OF_VALUE] = 0.3F,
  [TRAITS_OF_ROW] = 0.6F,   [WORDS_OF_VALUE] = -0.3F, [WORDS_OF_ROW] = -0.9F,
  [HEAD_OF_VALUE] = 1.3F,   [HEAD_OF_ROW] = 1.6F,     [LETTERS_IN_ORDER] = 2.0F,
  [FIRST_WORDS] = 0.4F,     [LAST_WORDS] = 0.4F,      [RAREST_SHARED] = 4.2F,
  [LEFT_IN_VALUE] = -0.5F,  [LEFT_IN_ROW] = -0.6F,    [LEFT_IN_BOTH] = 0.8F,
  [LEFT_BUT_KNOWN] = -0.4F, [WHOLE_VALUE] = 1.7F,     [WHOLE_ROW] = 0.4F,
  [SAME_HEADS] = 0.8F,      [SAME_WORDS] = 0.6F,      [NUMBERS_DIFFER] = -0.4F,
  [NUMBER_LEFT] = -0.3F,    [NUMBER_SHARED] = 1.3F,   [ASIDES_DIFFER] = -1.2F,
  [ABBREVIATED] = 3.6F,     [MISSPELT] = -1.0F,
};

#define SHORT_WORD 4
#define LONG_WORD 11
#define RARE_WORD 0.8F

static const float tie_strengths[] = {
  [CW_TIE_INITIALS] = 0.6F, [CW_TIE_STEM] = 0.7F, [CW_TIE_TYPOS] = 0.6F, [CW_TIE_TYPO] = 0.75F,
  [CW_TIE_SLIP] = 0.9F,     [CW_TIE_JOINED] = 1,  [CW_TIE_EQUAL] = 1,
};

/* What became of the words of one name; the sums are of their weights. */
typedef struct
{
  float all, found, head, head_found;
  float rarest_shared, rarest_left; /* the latter in the head */
  float initials, misspelt;
  gboolean number_left, number_shared, aside_left;
  CwTie weakest, weakest_in_head;
} Tally;

void
cw_sought_init (CwSought *sought, const CwNameIndex *index, CwName name)
{
  *sought = (CwSought){ index, name };
  for (guint i = 0; i < MIN (name.n_words, CW_NAME_MOST_WORDS); i++)
    sought->weights[i] = cw_name_index_weigh (index, &name.words[i]);
  for (guint i = 0; i < MIN (name.n_letters, 64); i++)
    sought->places[name.letters[i] % 128] |= G_GUINT64_CONSTANT (1) << i;
}

/* The longest common subsequence of the first letters, a bit to a letter, as a share of both. */
static float
share_in_order (const CwSought *sought, const CwName *name)
{
  guint64 unmatched = G_MAXUINT64;
  guint len = MIN (name->n_letters, 64);
  for (guint i = 0; i < len; i++)
    {
      guint64 found = unmatched & sought->places[name->letters[i] % 128];
      unmatched = (unmatched + found) | (unmatched - found);
    }
  return 2.0F * (float) __builtin_popcountll (~unmatched) /
         (float) (len + MIN (sought->name.n_letters, 64));
}

static Tally
tally_words (const CwName *name, const float *weights, const guint8 *ties, guint n)
{
  Tally tally = {
    .all = 1e-6F, .head = 1e-6F, .weakest = CW_TIE_EQUAL, .weakest_in_head = CW_TIE_EQUAL
  };
  for (guint i = 0; i < n; i++)
    {
      guint flags = name->words[i].flags;
      float found = weights[i] * tie_strengths[ties[i]];
      gboolean left = ties[i] == CW_TIE_NONE;
      tally.all += weights[i];
      tally.found += found;
      tally.rarest_shared = MAX (tally.rarest_shared, found);
      tally.weakest = MIN (tally.weakest, ties[i]);
      tally.initials += ties[i] == CW_TIE_INITIALS && name->words[i].len > 2 ? weights[i] : 0;
      tally.misspelt += ties[i] == CW_TIE_TYPOS || ties[i] == CW_TIE_TYPO
                            ? weights[i] / (float) name->words[i].len
                            : 0;
      tally.number_left |= left && (flags & CW_WORD_NUMBER);
      tally.number_shared |= !left && (flags & CW_WORD_NUMBER);
      if (flags & CW_WORD_ASIDE)
        {
          tally.aside_left |= left;
          continue;
        }
      tally.head += weights[i];
      tally.head_found += found;
      tally.rarest_left = MAX (tally.rarest_left, left ? weights[i] : 0);
      tally.weakest_in_head = MIN (tally.weakest_in_head, ties[i]);
    }
  return tally;
}

static void
find_clues (const CwSought *sought, const CwName *name, const CwNeighbour *neighbour,
            const CwWordPairs *pairs, float *clues)
{
  float weights[CW_NAME_MOST_WORDS], left_but_known = 0;
  for (guint i = 0; i < pairs->n_words[1]; i++)
    weights[i] = cw_name_index_weigh (sought->index, &name->words[i]);
  for (guint i = 0; i < pairs->n_words[0]; i++)
    if (pairs->ties[0][i] < CW_TIE_JOINED && !(sought->name.words[i].flags & CW_WORD_ASIDE) &&
        cw_name_index_has (sought->index, &sought->name.words[i]))
      left_but_known = MAX (left_but_known, sought->weights[i]);
  Tally value = tally_words (&sought->name, sought->weights, pairs->ties[0], pairs->n_words[0]);
  Tally row = tally_words (name, weights, pairs->ties[1], pairs->n_words[1]);

  clues[ALWAYS] = 1;
  clues[TRAITS_COSINE] = neighbour->cosine;
  clues[TRAITS_OF_VALUE] = neighbour->coverage[0];
  clues[TRAITS_OF_ROW] = neighbour->coverage[1];
  clues[WORDS_OF_VALUE] = value.found / value.all;
  clues[WORDS_OF_ROW] = row.found / row.all;
  clues[HEAD_OF_VALUE] = value.head_found / value.head;
  clues[HEAD_OF_ROW] = row.head_found / row.head;
  clues[LETTERS_IN_ORDER] = share_in_order (sought, name);
  clues[FIRST_WORDS] = (tie_strengths[pairs->ties[0][0]] + tie_strengths[pairs->ties[1][0]]) / 2;
  clues[LAST_WORDS] = (tie_strengths[pairs->ties[0][pairs->n_words[0] - 1]] +
                       tie_strengths[pairs->ties[1][pairs->n_words[1] - 1]]) /
                      2;
  clues[RAREST_SHARED] = MIN (value.rarest_shared, row.rarest_shared);
  clues[LEFT_IN_VALUE] = value.rarest_left;
  clues[LEFT_IN_ROW] = row.rarest_left;
  clues[LEFT_IN_BOTH] = MIN (value.rarest_left, row.rarest_left);
  clues[LEFT_BUT_KNOWN] = left_but_known;
  clues[WHOLE_VALUE] = value.weakest > CW_TIE_NONE;
  clues[WHOLE_ROW] = row.weakest > CW_TIE_NONE;
  clues[SAME_HEADS] = MIN (value.weakest_in_head, row.weakest_in_head) >= CW_TIE_JOINED;
  clues[SAME_WORDS] = MIN (value.weakest, row.weakest) >= CW_TIE_JOINED;
  clues[NUMBERS_DIFFER] = value.number_left && row.number_left;
  clues[NUMBER_LEFT] = value.number_left != row.number_left;
  clues[NUMBER_SHARED] = value.number_shared && !value.number_left && !row.number_left;
  clues[ASIDES_DIFFER] = value.aside_left && row.aside_left;
  clues[ABBREVIATED] = MIN (value.initials / value.all, row.initials / row.all);
  clues[MISSPELT] = value.misspelt / value.all;
}

/* Niger is not Nigeria, nor Zambia Gambia: similar words count only where the names also share a
 * rare word. */
static gboolean
rests_on_near_word (const CwSought *sought, const CwName *name, const CwWordPairs *pairs)
{
  gboolean near = FALSE;
  float same = 0;
  for (guint i = 0; i < pairs->n_words[0]; i++)
    {
      CwTie tie = pairs->ties[0][i];
      guint len = sought->name.words[i].len;
      same += tie >= CW_TIE_JOINED ? sought->weights[i] : 0;
      near |=
          len < LONG_WORD && (tie == CW_TIE_STEM || tie == CW_TIE_TYPOS ||
                              (tie == CW_TIE_TYPO &&
                               (len <= SHORT_WORD || sought->name.letters[0] != name->letters[0])));
    }
  return near && same < RARE_WORD;
}

/* New Mexico and Mexico, West Africa and South Africa: all that is shared is a last word. */
static gboolean
qualifies_lone_word (const CwSought *sought, const CwWordPairs *pairs)
{
  static const guint16 article[] = { 't', 'h', 'e' };
  gboolean two_each =
      pairs->n_words[0] == 2 && pairs->n_words[1] == 2 && pairs->ties[1][0] == CW_TIE_NONE;
  return (pairs->n_words[1] == 1 || two_each) && pairs->ties[0][0] == CW_TIE_NONE &&
         sought->name.words[0].hash != cw_hash_letters (0, article, G_N_ELEMENTS (article));
}

CwLikeness
cw_sought_judge (const CwSought *sought, const CwName *name, const CwNeighbour *neighbour)
{
  CwWordPairs pairs;
  cw_pair_words (&sought->name, name, &pairs);
  float clues[N_CLUES], evidence = 0;
  find_clues (sought, name, neighbour, &pairs, clues);
  for (guint i = 0; i < N_CLUES; i++)
    evidence += clue_weights[i] * clues[i];
  return (CwLikeness){ evidence,
                       clues[NUMBERS_DIFFER] > 0 || rests_on_near_word (sought, name, &pairs) ||
                           qualifies_lone_word (sought, &pairs),
                       clues[SAME_WORDS] > 0,
                       memchr (pairs.ties[0], CW_TIE_EQUAL, pairs.n_words[0]) != NULL,
                       clues[ABBREVIATED] > 0.5F };
}

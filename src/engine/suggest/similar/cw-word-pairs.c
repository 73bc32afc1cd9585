#include "suggest/similar/cw-word-pairs.h"

#define SHORTEST_WITH_TYPO 4
#define SHORTEST_WITH_TYPOS 7
#define SHORTEST_ABBREVIATION 3
#define SHORTEST_STEM 5
#define LONGEST_SKIPPED 3 /* initials may leave out "of" and "the" */

typedef struct
{
  const CwName *name;
  guint n;
  guint8 *ties;
} Side;

static guint
count_shared_start (const guint16 *a, const guint16 *b, guint most)
{
  guint n = 0;
  while (n < most && a[n] == b[n])
    n++;
  return n;
}

gboolean
cw_within_typos (const guint16 *a, guint a_len, const guint16 *b, guint b_len, guint most)
{
  if (a_len > b_len + most || b_len > a_len + most)
    return FALSE;
  guint shared = count_shared_start (a, b, MIN (a_len, b_len));
  a += shared, a_len -= shared, b += shared, b_len -= shared;
  if (a_len == 0 || b_len == 0)
    return TRUE;
  return most > 0 && (cw_within_typos (a + 1, a_len - 1, b + 1, b_len - 1, most - 1) ||
                      cw_within_typos (a + 1, a_len - 1, b, b_len, most - 1) ||
                      cw_within_typos (a, a_len, b + 1, b_len - 1, most - 1) ||
                      (a_len > 1 && b_len > 1 && a[0] == b[1] && a[1] == b[0] &&
                       cw_within_typos (a + 2, a_len - 2, b + 2, b_len - 2, most - 1)));
}

CwTie
cw_tie_spellings (const guint16 *a, guint a_len, const guint16 *b, guint b_len)
{
  if (a_len > b_len)
    return cw_tie_spellings (b, b_len, a, a_len);
  if (a_len < SHORTEST_ABBREVIATION || (a[0] != b[0] && a[a_len - 1] != b[b_len - 1]))
    return CW_TIE_NONE;
  guint at = count_shared_start (a, b, a_len);
  if (cw_within_typos (a, a_len, b, b_len, 1))
    {
      gboolean slip =
          a_len == b_len ? at + 1 < a_len && a[at + 1] != b[at + 1] : at > 0 && b[at] == b[at - 1];
      if (b_len < SHORTEST_WITH_TYPO)
        return slip ? CW_TIE_TYPO : CW_TIE_NONE;
      return slip ? CW_TIE_SLIP : CW_TIE_TYPO;
    }
  if (at == a_len || (at >= SHORTEST_STEM && at + 2 >= a_len))
    return CW_TIE_STEM;
  return b_len >= SHORTEST_WITH_TYPOS && cw_within_typos (a, a_len, b, b_len, 2) ? CW_TIE_TYPOS
                                                                                 : CW_TIE_NONE;
}

static inline gboolean
is_free_word (const Side *side, guint i)
{
  return side->ties[i] == CW_TIE_NONE && !(side->name->words[i].flags & CW_WORD_DIGITS);
}

static inline const guint16 *
get_letters (const Side *side, guint i)
{
  return side->name->letters + side->name->words[i].start;
}

static void
pair_equal (Side *a, Side *b)
{
  for (guint i = 0; i < a->n; i++)
    for (guint j = 0; j < b->n; j++)
      if (a->name->words[i].hash == b->name->words[j].hash && b->ties[j] == CW_TIE_NONE)
        {
          a->ties[i] = b->ties[j] = CW_TIE_EQUAL;
          break;
        }
}

/* Both of these return the end of the words of @b from @first that make up @word, or 0. */
static guint
spell_joined (const guint16 *word, guint len, const Side *b, guint first)
{
  guint end = first, spelt = 0;
  while (end < b->n && spelt < len && is_free_word (b, end))
    spelt += b->name->words[end++].len;
  return spelt == len && count_shared_start (word, get_letters (b, first), len) == len ? end : 0;
}

static guint
spell_initials (const guint16 *word, guint len, const Side *b, guint first)
{
  guint end = first, spelt = 0;
  for (; end < b->n && spelt < len && is_free_word (b, end); end++)
    if (get_letters (b, end)[0] == word[spelt])
      spelt++;
    else if (b->name->words[end].len > LONGEST_SKIPPED)
      return 0;
  return spelt == len ? end : 0;
}

static void
pair_runs (Side *a, Side *b, CwTie tie)
{
  guint16 initials[CW_NAME_MOST_WORDS];
  guint64 any = 0;
  for (guint j = 0; j < b->n; j++)
    {
      initials[j] = get_letters (b, j)[0];
      any |= (guint64) (b->ties[j] == CW_TIE_NONE) << initials[j] % 64;
    }
  for (guint i = 0; i < a->n; i++)
    {
      const CwWord *word = &a->name->words[i];
      const guint16 *letters = get_letters (a, i);
      if (!(any >> letters[0] % 64 & 1) || (word->flags & CW_WORD_ROMAN))
        continue;
      for (guint j = 0; j < b->n && is_free_word (a, i); j++)
        {
          guint end = initials[j] != letters[0] ? 0
                      : tie == CW_TIE_JOINED    ? spell_joined (letters, word->len, b, j)
                                                : spell_initials (letters, word->len, b, j);
          if (end == 0)
            continue;
          a->ties[i] = tie;
          memset (b->ties + j, tie, end - j);
        }
    }
}

static void
pair_spellings (Side *a, Side *b)
{
  for (guint i = 0; i < a->n; i++)
    {
      const CwWord *word = &a->name->words[i];
      if (a->ties[i] != CW_TIE_NONE || (word->flags & CW_WORD_NUMBER))
        continue;
      guint best = 0;
      for (guint j = 0; j < b->n; j++)
        {
          const CwWord *other = &b->name->words[j];
          if (b->ties[j] != CW_TIE_NONE || (other->flags & CW_WORD_NUMBER))
            continue;
          CwTie tie =
              cw_tie_spellings (get_letters (a, i), word->len, get_letters (b, j), other->len);
          if (tie > a->ties[i])
            {
              a->ties[i] = tie;
              best = j;
            }
        }
      if (a->ties[i] != CW_TIE_NONE)
        b->ties[best] = a->ties[i];
    }
}

void
cw_pair_words (const CwName *a, const CwName *b, CwWordPairs *pairs)
{
  *pairs = (CwWordPairs){ { MIN (a->n_words, CW_NAME_MOST_WORDS),
                            MIN (b->n_words, CW_NAME_MOST_WORDS) } };
  Side left = { a, pairs->n_words[0], pairs->ties[0] };
  Side right = { b, pairs->n_words[1], pairs->ties[1] };
  pair_equal (&left, &right);
  pair_runs (&left, &right, CW_TIE_JOINED);
  pair_runs (&right, &left, CW_TIE_JOINED);
  pair_spellings (&left, &right);
  pair_runs (&left, &right, CW_TIE_INITIALS);
  pair_runs (&right, &left, CW_TIE_INITIALS);
}

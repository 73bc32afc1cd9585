#include "suggest/similar/cw-same-words.h"

#include "suggest/similar/cw-small-words.h"
#include "suggest/similar/cw-word-pairs.h"

/* A word that is in this many names is meant as it is spelt. */
#define MANY_NAMES 3

#define SHORTEST_WITH_SWAP 4
#define SHORTEST_WITH_TYPO 5
#define SHORTEST_WITH_LIKE_LETTER 6
#define SHORTEST_WITH_ANY_LETTER 9
#define LONGEST_FINAL_SHORTENING 4
#define SHORTEST_SKELETON 4
#define YEAR_DIGITS 4
#define TELLING_CONTEXT 2
#define NEVER G_MAXUINT

/* In the scripts from Hangul on, one letter more or less is as a rule another word. */
#define FIRST_WITHOUT_TYPOS 0x1100

/* The words of a name that tell which thing it means. */
typedef struct
{
  const guint16 *letters;
  const CwWord *last;
  const CwWord *words[CW_NAME_MOST_WORDS];
  guint n;
  guint n_in_head; /* before a comma or a bracket */
  guint n_small;
  guint64 forms;       /* a bit for each legal form */
  guint64 short_forms; /* those of two letters, which may be something else */
} Telling;

typedef struct
{
  guint n_equal, n_typos, n_shortened;
  guint n_needed; /* equal words, for the typo to be plain */
  gboolean doubtful;
} Differences;

/* Not in "Flour 1 kg", nor in "Aurora, CO". */
static gboolean
may_be_legal_form (const CwWord *word)
{
  return word->len > 2 || (!(word[-1].flags & CW_WORD_DIGITS) &&
                           (!(word->flags & CW_WORD_ASIDE) || (word->flags & CW_WORD_DOTTED)));
}

static Telling
pick_telling (const CwName *name)
{
  Telling telling;
  guint classes[CW_NAME_MOST_WORDS], end = name->n_words;
  telling.letters = name->letters;
  telling.last = &name->words[end - 1];
  telling.n = telling.n_in_head = telling.n_small = 0;
  telling.forms = telling.short_forms = 0;
  for (guint i = 0; i < end; i++)
    classes[i] = cw_classify_small_word (&name->words[i]);
  for (; end > 1 && classes[end - 1] >= CW_FIRST_LEGAL_FORM &&
         may_be_legal_form (&name->words[end - 1]);
       end--)
    {
      guint64 bit = G_GUINT64_CONSTANT (1) << classes[end - 1];
      telling.forms |= bit;
      telling.short_forms |= name->words[end - 1].len <= 2 ? bit : 0;
      telling.n_small++;
    }
  for (guint i = 0; i < end; i++)
    {
      const CwWord *word = &name->words[i];
      if (classes[i] == CW_SMALL_FILLER ||
          (classes[i] == CW_SMALL_PARTICLE && i > 0 && i + 1 < end))
        telling.n_small++;
      else if (!(word->flags & CW_WORD_DIGITS) || word->len != YEAR_DIGITS || end <= 2)
        {
          telling.n_in_head += !(word->flags & CW_WORD_ASIDE) && telling.n_in_head == telling.n;
          telling.words[telling.n++] = word;
        }
    }
  return telling;
}

/* "Smith, John" becomes "John Smith". */
static Telling
move_head_last (const Telling *telling)
{
  Telling moved = *telling;
  for (guint i = 0; i < telling->n; i++)
    moved.words[i] = telling->words[(i + telling->n_in_head) % telling->n];
  return moved;
}

/* Returns how many words of @parts, from @first on, spell @word together; or 0. */
static guint
count_parts (const CwWord *word, const Telling *parts, guint first)
{
  guint64 hash = 0;
  guint end = first, len = 0;
  for (; end < parts->n && len < word->len && !(parts->words[end]->flags & CW_WORD_DIGITS); end++)
    {
      hash =
          cw_hash_letters (hash, parts->letters + parts->words[end]->start, parts->words[end]->len);
      len += parts->words[end]->len;
    }
  return hash == word->hash ? end - first : 0;
}

static gboolean
is_among (guint16 letter, const char *letters)
{
  return letter < 0x80 && strchr (letters, letter) != NULL;
}

static gboolean
sound_alike (guint16 a, guint16 b)
{
  static const char *const sounds[] = { "aeiouy", "szc", "ckq", "vw", "ijy" };
  for (guint i = 0; i < G_N_ELEMENTS (sounds); i++)
    if (is_among (a, sounds[i]) && is_among (b, sounds[i]))
      return TRUE;
  return FALSE;
}

static gboolean
has_part (const guint16 *word, guint len, const char *part, gboolean at_end)
{
  guint n = strlen (part), n_equal = 0;
  while (n <= len && n_equal < n && word[(at_end ? len - n : 0) + n_equal] == part[n_equal])
    n_equal++;
  return n_equal == n;
}

/* In learned words these letters carry the meaning: microcytic and macrocytic, sulfate and sulfite.
 */
static gboolean
changes_affix (const guint16 *a, const guint16 *b, guint len)
{
  static const char *const affixes[][2] = {
    { "micro", "macro" }, { "ab", "ad" }, { "ate", "ite" }, { "ane", "ene" }, { "ene", "yne" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (affixes); i++)
    for (guint side = 0; side < 2; side++)
      {
        gboolean is_suffix = g_str_has_suffix (affixes[i][0], "e");
        if (has_part (a, len, affixes[i][side], is_suffix) &&
            has_part (b, len, affixes[i][!side], is_suffix))
          return TRUE;
      }
  return FALSE;
}

/* Of words that are one typo apart: how many words must be equal beside them. Another first or last
 * letter often makes another word: Zambia and Gambia, Mario and Maria. */
static guint
count_words_needed (const guint16 *typed, guint typed_len, const guint16 *meant, guint len,
                    CwTie tie)
{
  guint shorter = MIN (typed_len, len), at = 0;
  while (at < shorter && typed[at] == meant[at])
    at++;
  if (at == 0 || meant[0] >= FIRST_WITHOUT_TYPOS)
    return NEVER;
  if (tie == CW_TIE_SLIP && len >= SHORTEST_WITH_TYPO)
    return 0;
  if (tie == CW_TIE_SLIP && typed_len == len && len >= SHORTEST_WITH_SWAP)
    return 1;
  if (shorter < SHORTEST_WITH_TYPO)
    return NEVER;
  if (at == shorter)
    return is_among (typed_len > len ? typed[at] : meant[at], "sn") ? TELLING_CONTEXT : NEVER;
  if (typed_len != len)
    return 0;
  if (at + 1 == len || changes_affix (typed, meant, len))
    return NEVER;
  return len >= SHORTEST_WITH_ANY_LETTER ||
                 (len >= SHORTEST_WITH_LIKE_LETTER && sound_alike (typed[at], meant[at]))
             ? 0
             : TELLING_CONTEXT;
}

/* "Univ" is cut off, and "Intl" has lost its vowels among other letters. Any letter of another
 * alphabet may be a vowel. */
static gboolean
note_shortening (const Telling *side, const CwWord *word, const guint16 *whole,
                 const CwWord *whole_word, const CwVocabulary *vocabulary, Differences *found)
{
  const guint16 *letters = side->letters + word->start;
  guint n_found = 0;
  gboolean is_cut = TRUE, has_vowel = FALSE;
  for (guint i = 0; i < whole_word->len && n_found < word->len; i++)
    if (whole[i] != letters[n_found])
      is_cut = FALSE;
    else
      has_vowel |= n_found++ > 0 && (whole[i] >= 0x80 || is_among (whole[i], "aeiouy"));
  gboolean dotted = (word->flags & CW_WORD_DOTTED) &&
                    (word != side->last || word->len <= LONGEST_FINAL_SHORTENING);
  if (letters[0] != whole[0] || n_found < word->len || !(is_cut || dotted || !has_vowel))
    return FALSE;

  gboolean usual = cw_word_counts_get (vocabulary->table, whole_word) >= MANY_NAMES &&
                   (!has_vowel || (word->len <= LONGEST_FINAL_SHORTENING &&
                                   whole_word->len >= 2U * word->len + 1));
  found->n_shortened++;
  found->doubtful |= word->len < 2 || whole_word->len < word->len + 2U ||
                     letters[0] >= FIRST_WITHOUT_TYPOS ||
                     !(dotted || usual || (!has_vowel && word->len >= SHORTEST_SKELETON));
  return TRUE;
}

/* Returns FALSE where the two words have nothing to do with each other. */
static gboolean
note_difference (const Telling *value, const CwWord *typed, const Telling *row, const CwWord *meant,
                 const CwVocabulary *vocabulary, Differences *found)
{
  const guint16 *a = value->letters + typed->start, *b = row->letters + meant->start;
  if ((typed->flags | meant->flags) & CW_WORD_NUMBER)
    return FALSE;
  CwTie tie = cw_tie_spellings (a, typed->len, b, meant->len);
  if (tie == CW_TIE_TYPO || tie == CW_TIE_SLIP)
    {
      found->n_typos++;
      found->n_needed = count_words_needed (a, typed->len, b, meant->len, tie);
      found->doubtful |= cw_word_counts_get (vocabulary->table, typed) > 0 ||
                         cw_word_counts_get (vocabulary->values, typed) >= MANY_NAMES;
      return TRUE;
    }

  /* "Arts" is not short for "Artists" where the table has both. */
  found->doubtful |= typed->len < meant->len && typed->len > 2 &&
                     !(typed->flags & CW_WORD_DOTTED) &&
                     cw_word_counts_get (vocabulary->table, typed) > 0;
  if (typed->len < meant->len ? note_shortening (value, typed, b, meant, vocabulary, found)
                              : note_shortening (row, meant, a, typed, vocabulary, found))
    return TRUE;
  found->doubtful = TRUE;
  return tie == CW_TIE_TYPOS;
}

static CwAgreement
compare_in_order (const Telling *value, const Telling *row, const CwVocabulary *vocabulary)
{
  Differences found = { 0 };
  guint i = 0, k = 0;
  while (i < value->n && k < row->n)
    {
      const CwWord *typed = value->words[i], *meant = row->words[k];
      guint n_typed = typed->len < meant->len ? count_parts (meant, value, i) : 1;
      guint n_meant = typed->len > meant->len ? count_parts (typed, row, k) : 1;
      if (typed->len == meant->len ? typed->hash == meant->hash : n_typed > 0 && n_meant > 0)
        found.n_equal++;
      else if (!note_difference (value, typed, row, meant, vocabulary, &found))
        return CW_AGREE_NOT;
      i += MAX (n_typed, 1);
      k += MAX (n_meant, 1);
    }
  if (i < value->n || k < row->n || i == 0)
    return CW_AGREE_NOT;

  if (found.doubtful || found.n_typos > 1 || found.n_equal < found.n_needed ||
      (found.n_shortened > 0 && (found.n_equal == 0 || found.n_typos > 0)) ||
      ((value->short_forms & ~row->forms) != 0 && (row->short_forms & ~value->forms) != 0))
    return CW_AGREE_PERHAPS;
  if (found.n_typos + found.n_shortened > 0)
    return found.n_typos > 0 ? CW_AGREE_BUT_FOR_TYPO : CW_AGREE_BUT_FOR_SHORTENING;
  return value->n_small != row->n_small || value->forms != row->forms ? CW_AGREE_BUT_FOR_SMALL_WORDS
                                                                      : CW_AGREE_WHOLLY;
}

CwAgreement
cw_compare_words (const CwName *value, const CwName *row, const CwVocabulary *vocabulary)
{
  if (value->n_words == 0 || row->n_words == 0)
    return CW_AGREE_NOT;
  if (value->n_letters == row->n_letters && cw_name_hash (value) == cw_name_hash (row))
    return CW_AGREE_WHOLLY;
  if (MAX (value->n_words, row->n_words) > CW_NAME_MOST_WORDS)
    return CW_AGREE_NOT;

  /* Only a comma or a bracket shows that the order means nothing: London to Paris is another route
   * than Paris to London. */
  Telling sides[] = { pick_telling (value), pick_telling (row) };
  CwAgreement best = compare_in_order (&sides[0], &sides[1], vocabulary);
  for (guint i = 0; i < 2; i++)
    if (sides[i].n_in_head < sides[i].n && sides[!i].n_in_head == sides[!i].n)
      {
        Telling moved = move_head_last (&sides[i]);
        CwAgreement other =
            compare_in_order (i == 0 ? &moved : &sides[0], i == 1 ? &moved : &sides[1], vocabulary);
        best = MAX (best, other);
      }
  return best;
}

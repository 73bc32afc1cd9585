/* Finds rare names that are damaged copies of frequent ones: they have typos in several places, or
 * an address after the legal form. Names that are alike but different mostly differ in one word
 * ("Slovakia" and "Slovenia"), or at the ends of their words ("Daniel Martin" and "Daniela
 * Martinez"). So a typo must have unchanged letters round it, it costs more at the end of a word,
 * and the cost is limited for each word as well as for the name. */

#include "suggest/similar/cw-rare-names.h"

#include <stdlib.h>

#define LEAST_RATIO 3
#define MOST_LETTERS 120
#define LEAST_LETTERS_BETWEEN 2
#define LETTERS_TO_RECOVER 4 /* after so many, a typo counts as the first of its word again */
#define LONGEST_EXACT_WORD 3
#define SHORTEST_CUT_WORD 4
#define N_TALLIES 32

/* For one rare name. Only texts of very few different letters need so many. */
#define MOST_STEPS 2000

#define SLIP_COST 1   /* letters swapped, or one doubled */
#define LETTER_COST 2 /* one added or left out */
#define CHANGE_COST 3
#define WORD_END_COST 2
#define MOST_COST 12

/* Typos may cost one point for every two letters, past so many letters of the name or word. */
#define N_FREE_IN_NAME 3
#define N_FREE_IN_WORD 2

/* The letters of some words of a name, end to end. */
typedef struct
{
  guint len;     /* 0 where the name is too long */
  guint64 exact; /* a hash of the numbers and lone letters */
  guint16 letters[MOST_LETTERS];
  guint8 n_before[MOST_LETTERS], word_len[MOST_LETTERS]; /* of the letter's word */
  guint8 tallies[N_TALLIES];                             /* of the letters, by their low bits */
} Outline;

typedef struct
{
  guint64 n_rows; /* with those of its followers */
  guint n_words;  /* before the address */
  gboolean has_address;
  Outline whole; /* so that a legal form can have a typo too */
  Outline bare;  /* without legal forms and small words */
} Entry;

/* How far a name and its copy have been compared. */
typedef struct
{
  guint i, j;
  guint n_typos;
  int budget;
  guint last_word; /* where the word of the last typo starts */
  int word_cost;   /* of the typos in that word */
  guint *n_steps;
} Progress;

/* An address follows a firm's last legal form, after a comma or in brackets. */
static guint
count_words_before_address (CwName name, const guint8 *roles)
{
  guint n = name.n_words;
  while (n > 1 && roles[n - 1] != CW_ROLE_LEGAL_FORM && (name.words[n - 1].flags & CW_WORD_ASIDE))
    n--;
  return n > 1 && roles[n - 1] == CW_ROLE_LEGAL_FORM ? n : name.n_words;
}

/* With @roles, legal forms and small words are left out. */
static void
make_outline (Outline *outline, CwName name, guint n_words, const guint8 *roles)
{
  for (guint i = 0; i < n_words && name.n_letters <= MOST_LETTERS; i++)
    {
      const CwWord *word = &name.words[i];
      if (roles != NULL && roles[i] >= CW_ROLE_FORM)
        continue;
      if ((word->flags & CW_WORD_NUMBER) || word->len == 1)
        outline->exact = cw_hash_add (outline->exact, word->hash);
      for (guint k = 0; k < word->len; k++, outline->len++)
        {
          outline->letters[outline->len] = name.letters[word->start + k];
          outline->tallies[name.letters[word->start + k] % N_TALLIES]++;
          outline->n_before[outline->len] = k;
          outline->word_len[outline->len] = word->len;
        }
    }
}

/* Of writing the @n_put letters at @put for @n_lost letters from @i of the name. */
static int
price_typo (const Outline *name, guint i, guint n_lost, const guint16 *put, guint n_put)
{
  const guint16 *lost = name->letters + i;
  guint at = MIN (i, name->len - 1), before = name->n_before[at], len = name->word_len[at];
  if (before + n_lost > len)
    return G_MAXINT;
  if (n_lost == 2 && n_put == 2)
    return len > 2 && lost[0] == put[1] && lost[1] == put[0] ? SLIP_COST : G_MAXINT;
  if (n_lost + n_put == 1 &&
      (n_lost > 0 ? before > 0 && lost[-1] == lost[0] : i > 0 && lost[-1] == put[0]))
    return SLIP_COST;
  if (len <= LONGEST_EXACT_WORD)
    return G_MAXINT;
  if (n_lost > 2)
    return before >= SHORTEST_CUT_WORD ? (int) n_lost + WORD_END_COST : G_MAXINT;
  return (n_lost + n_put == 1 ? LETTER_COST : CHANGE_COST) +
         (before == 0 || before + n_lost == len || i == name->len ? WORD_END_COST : 0);
}

static gboolean fits (const Outline *name, const Outline *copy, Progress progress);

static gboolean
fits_after_typo (const Outline *name, const Outline *copy, Progress progress, guint n_lost,
                 guint n_put)
{
  int cost = price_typo (name, progress.i, n_lost, copy->letters + progress.j, n_put);
  if (cost > progress.budget)
    return FALSE;
  guint at = MIN (progress.i, name->len - 1), word = at - name->n_before[at];
  int earlier = word == progress.last_word ? progress.word_cost : 0;
  if (earlier > 0 && earlier + cost > (name->word_len[at] - N_FREE_IN_WORD) / 2)
    return FALSE;
  return fits (name, copy,
               (Progress){ progress.i + n_lost, progress.j + n_put, progress.n_typos + 1,
                           progress.budget - cost, word, earlier + cost, progress.n_steps });
}

/* Whether the rest of @copy is the rest of @name with typos. One typo alone does not count: it may
 * be all that tells two names apart. */
static gboolean
fits (const Outline *name, const Outline *copy, Progress progress)
{
  guint start = progress.i, i = start, j = progress.j;
  while (i < name->len && j < copy->len && name->letters[i] == copy->letters[j])
    i++, j++;
  if (i == name->len && j == copy->len)
    return progress.n_typos > 1;
  if ((progress.n_typos > 0 && i - start < LEAST_LETTERS_BETWEEN) ||
      ++*progress.n_steps > MOST_STEPS)
    return FALSE;

  if (i - start >= LETTERS_TO_RECOVER)
    progress.word_cost = 0;
  progress.i = i;
  progress.j = j;
  for (guint n_lost = 0; n_lost <= MIN (2, name->len - i); n_lost++)
    for (guint n_put = n_lost == 0; n_put <= MIN (2, copy->len - j); n_put++)
      if (fits_after_typo (name, copy, progress, n_lost, n_put))
        return TRUE;

  /* The word may be cut short. */
  guint n_left = i < name->len ? name->word_len[i] - name->n_before[i] : 0;
  return n_left > 2 && fits_after_typo (name, copy, progress, n_left, 0);
}

static gboolean
has_scattered_typos (const Outline *name, const Outline *copy, guint *n_steps)
{
  int budget = MIN (((int) name->len - N_FREE_IN_NAME) / 2, MOST_COST);

  /* No typo changes the tallies by more than it costs. */
  int distance = 0;
  for (guint i = 0; i < N_TALLIES; i++)
    distance += abs (name->tallies[i] - copy->tallies[i]);
  return name->exact == copy->exact && distance <= budget && budget > 0 &&
         fits (name, copy, (Progress){ .budget = budget, .n_steps = n_steps });
}

static gboolean
is_damaged_copy (const Entry *name, const Entry *copy, guint *n_steps)
{
  /* Two addresses may be those of two branches. */
  if (name->has_address || name->bare.len == 0)
    return FALSE;
  return (copy->has_address && name->bare.len == copy->bare.len &&
          memcmp (name->bare.letters, copy->bare.letters, sizeof name->bare.letters) == 0 &&
          name->bare.exact == copy->bare.exact) ||
         has_scattered_typos (&name->bare, &copy->bare, n_steps) ||
         has_scattered_typos (&name->whole, &copy->whole, n_steps);
}

/* A word that more than @most_uses names have is no typo, unless it is one of a common word. */
static gboolean
are_typos_rare (const CwWordRoles *roles, CwName name, CwName copy, guint n_words,
                const guint8 *cast, guint64 most_uses)
{
  for (guint i = 0; i < n_words; i++)
    {
      gboolean harmless = cast[i] >= CW_ROLE_FORM || cast[i] == CW_ROLE_VARIANT;
      for (guint k = 0; k < name.n_words; k++)
        harmless |= name.words[k].hash == copy.words[i].hash;
      if (!harmless && cw_word_roles_count (roles, &copy.words[i]) > most_uses)
        return FALSE;
    }
  return TRUE;
}

void
cw_join_rare_names (const CwNames *names, const CwWordRoles *roles, const guint64 *counts, guint n,
                    guint n_fixed, guint32 *leaders)
{
  g_autofree Entry *entries = g_new0 (Entry, n);
  for (guint i = 0; i < n; i++)
    {
      Entry *entry = &entries[i];
      CwName name = cw_names_get (names, i);
      entries[leaders[i]].n_rows += counts[i];
      entry->n_words = count_words_before_address (name, cw_word_roles_get (roles, i));
      entry->has_address = entry->n_words < name.n_words;
      make_outline (&entry->whole, name, entry->n_words, NULL);
      make_outline (&entry->bare, name, entry->n_words, cw_word_roles_get (roles, i));
    }
  for (guint i = n_fixed; i < n; i++)
    {
      guint n_steps = 0;
      for (guint k = 0; k < i && leaders[i] == i; k++)
        if (leaders[k] == k && counts[k] / LEAST_RATIO >= entries[i].n_rows &&
            is_damaged_copy (&entries[k], &entries[i], &n_steps) &&
            are_typos_rare (roles, cw_names_get (names, k), cw_names_get (names, i),
                            entries[i].n_words, cw_word_roles_get (roles, i),
                            counts[k] / LEAST_RATIO))
          leaders[i] = k;
      leaders[i] = leaders[leaders[i]];
    }
}

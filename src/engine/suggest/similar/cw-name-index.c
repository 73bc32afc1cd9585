/* A trait is a number: the hash of a trigram or, past those, of a word. Two that collide count as
 * one, which costs a little precision here and none in the words' comparison that follows. */

#include "suggest/similar/cw-name-index.h"

#include <math.h>

#define N_GRAMS (1U << 17)
#define LEAST_WORD_TRAITS (1U << 17)
#define MOST_TRAITS 256
#define LONGEST_CODE 5
#define FIRST_IDEOGRAPH 0x2e80

/* A search follows this many entries, and one more for each few names in the index. */
#define LEAST_BUDGET 1000
#define NAMES_PER_ENTRY 120
#define SUBSET_BUDGET_FACTOR 16
#define ROUGH_BUDGET 300

/* This many of the best names are then compared in full. */
#define N_MEASURED 32
#define SMALL_SUBSET 256

/* Below this, names share a letter or two by chance. */
#define LEAST_COSINE 0.04F

/* Rarity is reckoned as in a table of at least this size, where no word is common by chance. */
#define LEAST_NAMES 50

typedef struct
{
  guint32 first; /* in holders; the next trait's is the end */
  float weight;  /* squared */
} Trait;

struct _CwNameIndex
{
  guint n_names;
  CwIndexPurpose purpose;
  guint n_word_traits; /* a power of two */
  Trait *traits;
  guint32 *holders;     /* the names that have each trait, in order */
  GArray *name_traits;  /* (element-type guint32): each name's, end to end */
  guint32 *name_firsts; /* where they start */
  float *scales;        /* by name: one over the length of its weights */
};

typedef struct
{
  guint32 name;
  float score;
} Hit;

struct _CwNameSearch
{
  const CwNameIndex *index;
  float *sums;      /* by name; zero between searches */
  guint32 *touched; /* the names with a sum */
  guint8 *marks;    /* a bit by trait; clear between searches */
};

typedef struct
{
  guint n;
  guint32 items[MOST_TRAITS];
  guint8 *marks;
} TraitSet;

static inline guint
count_traits (const CwNameIndex *index)
{
  return N_GRAMS + index->n_word_traits;
}

static inline guint
count_holders (const CwNameIndex *index, guint32 trait)
{
  return index->traits[trait + 1].first - index->traits[trait].first;
}

static inline guint32
get_word_trait (const CwNameIndex *index, guint64 hash)
{
  return N_GRAMS + (hash & (index->n_word_traits - 1));
}

static inline gboolean
is_marked (const guint8 *marks, guint32 trait)
{
  return marks[trait / 8] >> (trait % 8) & 1;
}

static inline void
add_trait (TraitSet *set, guint32 trait)
{
  if (set->n == MOST_TRAITS || is_marked (set->marks, trait))
    return;
  set->marks[trait / 8] |= 1 << (trait % 8);
  set->items[set->n++] = trait;
}

static void
unmark (const TraitSet *set)
{
  for (guint i = 0; i < set->n; i++)
    set->marks[set->items[i] / 8] = 0;
}

static inline void
add_gram (TraitSet *set, guint64 gram)
{
  add_trait (set, (gram * 0x9e3779b97f4a7c15U >> 40) % N_GRAMS);
}

/* Those of "iran" are i, ir, ira, ran and an. */
static void
add_grams (TraitSet *set, const guint16 *letters, guint len)
{
  guint64 gram = letters[0];
  add_gram (set, gram);
  for (guint i = 1; i <= MIN (len, MOST_TRAITS); i++)
    {
      /* Two ideographs say as much as three letters. */
      guint64 kept = letters[i - 1] >= FIRST_IDEOGRAPH ? 0xffff : 0xffffffff;
      gram = (gram & kept) << 16 | (i < len ? letters[i] : 0);
      add_gram (set, gram);
    }
}

/* The initials count as a word, with the short words and without them. */
static void
add_initials (const CwNameIndex *index, TraitSet *set, const CwName *name)
{
  for (guint shortest = 1; shortest <= 4; shortest += 3)
    {
      guint64 hash = 0;
      guint n = 0;
      for (const CwWord *word = name->words; word < name->words + name->n_words; word++)
        if (word->len >= shortest && !(word->flags & (CW_WORD_ASIDE | CW_WORD_DIGITS)))
          {
            hash = cw_hash_add (hash, name->letters[word->start]);
            n++;
          }
      if (n >= 2)
        add_trait (set, get_word_trait (index, hash));
    }
}

/* Swapping two letters of a short code changes all its trigrams. So its letters in any order are a
 * trait too, which "uas" and "usa" share. */
static void
add_anagram (const CwNameIndex *index, TraitSet *set, const CwName *name)
{
  if (name->n_words != 1 || name->n_letters > LONGEST_CODE)
    return;
  guint64 hash = 1;
  for (guint i = 0; i < name->n_letters; i++)
    hash += cw_hash_add (0, name->letters[i]);
  add_trait (set, get_word_trait (index, hash));
}

/* Returns how many of the traits occur in the name as written. The derived ones come after them,
 * and do not count towards its length. */
static guint
list_traits (const CwNameIndex *index, const CwName *name, TraitSet *set)
{
  set->n = 0;
  for (guint i = 0; i < MIN (name->n_words, MOST_TRAITS); i++)
    {
      add_trait (set, get_word_trait (index, name->words[i].hash));
      add_grams (set, name->letters + name->words[i].start, name->words[i].len);
    }
  guint n_spelt = set->n;
  add_initials (index, set, name);
  add_anagram (index, set, name);
  return n_spelt;
}

static float
weigh (const CwNameIndex *index, guint n_holders)
{
  float n = (float) MAX (index->n_names, LEAST_NAMES) + 1;
  float rarity = logf (n / (float) MAX (n_holders, 1)) / logf (n);
  return rarity * rarity * (index->purpose == CW_INDEX_FOR_SAME_THING ? rarity : 1);
}

static float
measure (const CwNameIndex *index, const guint32 *traits, guint n)
{
  float sum = 0;
  for (guint i = 0; i < n; i++)
    sum += index->traits[traits[i]].weight;
  return sum > 0 ? 1 / sqrtf (sum) : 0;
}

CwNameIndex *
cw_name_index_new (const CwNames *names, guint n, CwIndexPurpose purpose, CwMonitor *monitor,
                   GError **error)
{
  g_autoptr (CwNameIndex) index = g_new0 (CwNameIndex, 1);
  index->n_names = n;
  index->purpose = purpose;
  index->n_word_traits = MAX (LEAST_WORD_TRAITS, 2U << g_bit_storage (n));
  index->traits = g_new0 (Trait, count_traits (index) + 1);
  index->name_traits = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 16);
  index->name_firsts = g_new0 (guint32, n + 1);
  index->scales = g_new (float, n);

  g_autofree guint8 *marks = g_malloc0 (count_traits (index) / 8);
  g_autofree guint16 *n_spelt = g_new (guint16, n);
  TraitSet set = { .marks = marks };
  for (guint i = 0; i < n; i++)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 0.3 + 0.35 * i / n, error))
        return NULL;
      CwName name = cw_names_get (names, i);
      n_spelt[i] = list_traits (index, &name, &set);
      unmark (&set);
      for (guint k = 0; k < set.n; k++)
        index->traits[set.items[k]].first++;
      g_array_append_vals (index->name_traits, set.items, set.n);
      index->name_firsts[i + 1] = index->name_traits->len;
    }

  /* Each trait's count becomes its end, and then its start as the holders are filled in. */
  guint32 end = 0;
  for (Trait *trait = index->traits; trait <= index->traits + count_traits (index); trait++)
    {
      trait->weight = trait->first > 1 ? weigh (index, trait->first) : 1;
      trait->first = end += trait->first;
    }
  index->holders = g_new (guint32, end + 1);
  for (guint i = n; i-- > 0;)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 1 - 0.35 * i / n, error))
        return NULL;
      const guint32 *traits = &g_array_index (index->name_traits, guint32, index->name_firsts[i]);
      for (guint k = 0; k < index->name_firsts[i + 1] - index->name_firsts[i]; k++)
        index->holders[--index->traits[traits[k]].first] = i;
      index->scales[i] = measure (index, traits, n_spelt[i]);
    }
  return g_steal_pointer (&index);
}

void
cw_name_index_free (CwNameIndex *index)
{
  g_free (index->traits);
  g_free (index->holders);
  g_array_unref (index->name_traits);
  g_free (index->name_firsts);
  g_free (index->scales);
  g_free (index);
}

float
cw_name_index_weigh (const CwNameIndex *index, const CwWord *word)
{
  return sqrtf (index->traits[get_word_trait (index, word->hash)].weight);
}

gboolean
cw_name_index_has (const CwNameIndex *index, const CwWord *word)
{
  return count_holders (index, get_word_trait (index, word->hash)) > 0;
}

CwNameSearch *
cw_name_search_new (const CwNameIndex *index)
{
  CwNameSearch *search = g_new (CwNameSearch, 1);
  *search =
      (CwNameSearch){ index, g_new0 (float, index->n_names), g_new (guint32, index->n_names + 1),
                      g_malloc0 (count_traits (index) / 8) };
  return search;
}

void
cw_name_search_free (CwNameSearch *search)
{
  g_free (search->sums);
  g_free (search->touched);
  g_free (search->marks);
  g_free (search);
}

/* Adds up, for each name, the traits that it shares: the rarest first, while the budget lasts.
 * Returns how many names that touches. */
static guint
follow_traits (CwNameSearch *search, const TraitSet *set, guint budget)
{
  const CwNameIndex *index = search->index;
  guint64 order[MOST_TRAITS];
  guint n_held = 0;
  gsize n_entries = 0;
  for (guint i = 0; i < set->n; i++)
    {
      guint n_holders = count_holders (index, set->items[i]);
      order[n_held] = (guint64) n_holders << 32 | set->items[i];
      n_held += n_holders > 0;
      n_entries += n_holders;
    }
  for (guint i = 1; n_entries > budget && i < n_held; i++)
    {
      guint64 key = order[i];
      guint at = i;
      for (; at > 0 && order[at - 1] > key; at--)
        order[at] = order[at - 1];
      order[at] = key;
    }

  float *sums = search->sums;
  guint32 *touched = search->touched;
  guint n = 0;
  for (guint i = 0, spent = 0; i < n_held && spent < budget; i++)
    {
      const Trait *trait = &index->traits[(guint32) order[i]];
      guint n_holders = MIN (order[i] >> 32, 4 * budget);
      if (n >= N_MEASURED && spent + n_holders > 2 * budget)
        break;
      const guint32 *holders = index->holders + trait->first;
      float weight = trait->weight;
      for (guint k = 0; k < n_holders; k++)
        {
          guint32 name = holders[k];
          touched[n] = name;
          n += sums[name] <= 0;
          sums[name] += weight;
        }
      spent += n_holders;
    }
  return n;
}

/* Keeps the @most best names that score above @least, and clears the sums. */
static inline guint
pick_hits (CwNameSearch *search, guint n_touched, const CwNameSubset *subset, float least,
           guint most, Hit *hits)
{
  const float *scales = search->index->scales;
  float *sums = search->sums;
  guint n = 0;
  for (guint i = 0; i < n_touched; i++)
    {
      guint32 name = search->touched[i];
      float score = sums[name] * scales[name];
      sums[name] = 0;
      if (G_LIKELY (score <= least) || (subset != NULL && subset->marks[name] == 0))
        continue;
      guint at = n < most ? n++ : n - 1;
      for (; at > 0 && hits[at - 1].score < score; at--)
        hits[at] = hits[at - 1];
      hits[at] = (Hit){ name, score };
      least = n == most ? hits[n - 1].score : least;
    }
  return n;
}

/* The traits of the name sought are marked. */
static CwNeighbour
compare (const CwNameSearch *search, guint32 name, float scale)
{
  const CwNameIndex *index = search->index;
  const guint32 *traits = (const guint32 *) (gconstpointer) index->name_traits->data;
  float shared = 0, own_scale = index->scales[name];
  for (guint k = index->name_firsts[name]; k < index->name_firsts[name + 1]; k++)
    shared += (float) is_marked (search->marks, traits[k]) * index->traits[traits[k]].weight;
  return (
      CwNeighbour){ name,
                    MIN (shared * scale * own_scale, 1),
                    { MIN (shared * scale * scale, 1), MIN (shared * own_scale * own_scale, 1) } };
}

guint
cw_name_search_run (CwNameSearch *search, const CwName *name, const CwNameSubset *subset,
                    CwNeighbour shortlist[CW_SHORTLIST_SIZE])
{
  const CwNameIndex *index = search->index;
  TraitSet set;
  set.marks = search->marks;
  guint n_spelt = list_traits (index, name, &set);
  guint budget = LEAST_BUDGET + index->n_names / NAMES_PER_ENTRY;
  Hit hits[SMALL_SUBSET];
  guint n_hits = 0;
  if (subset != NULL && subset->names->len <= SMALL_SUBSET)
    for (; n_hits < subset->names->len; n_hits++)
      hits[n_hits].name = g_array_index (subset->names, guint32, n_hits);
  else
    {
      budget *= subset != NULL ? SUBSET_BUDGET_FACTOR : 1;
      n_hits =
          pick_hits (search, follow_traits (search, &set, budget), subset, 0, N_MEASURED, hits);
    }

  float scale = measure (index, set.items, n_spelt);
  guint n = 0;
  for (guint i = 0; i < n_hits; i++)
    {
      CwNeighbour next = compare (search, hits[i].name, scale);
      if (next.cosine <= (n == CW_SHORTLIST_SIZE ? shortlist[n - 1].cosine : LEAST_COSINE))
        continue;
      guint at = n < CW_SHORTLIST_SIZE ? n++ : n - 1;
      for (; at > 0 && shortlist[at - 1].cosine < next.cosine; at--)
        shortlist[at] = shortlist[at - 1];
      shortlist[at] = next;
    }
  unmark (&set);
  return n;
}

guint
cw_name_search_run_roughly (CwNameSearch *search, const CwName *name, float least_cosine,
                            CwNeighbour shortlist[CW_SHORTLIST_SIZE])
{
  TraitSet set;
  set.marks = search->marks;
  float scale = measure (search->index, set.items, list_traits (search->index, name, &set));
  unmark (&set);
  if (scale <= 0)
    return 0;

  Hit hits[CW_SHORTLIST_SIZE];
  guint n = pick_hits (search, follow_traits (search, &set, ROUGH_BUDGET), NULL,
                       MAX (least_cosine, LEAST_COSINE) / scale, CW_SHORTLIST_SIZE, hits);
  for (guint i = 0; i < n; i++)
    shortlist[i] = (CwNeighbour){ hits[i].name, MIN (hits[i].score * scale, 1) };
  return n;
}

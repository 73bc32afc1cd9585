/* Finds names that are variants of each other, such as "Acme" and "Acme Inc". Names are compared
 * only where they share a key. The keys are made from the naming words, which are those that are
 * not common in the column, both whole and with one letter dropped: two words that are a typo apart
 * share one of those. So the work grows with the number of names, not with its square. */

#include "suggest/similar/cw-name-variants.h"

#include "suggest/similar/cw-number-map.h"
#include "suggest/similar/cw-rare-names.h"
#include "suggest/similar/cw-word-pairs.h"
#include "suggest/similar/cw-word-roles.h"

#define MOST_KEYS 96
#define MOST_LEADERS_BY_KEY 16
#define N_REMEMBERED 128
#define SHORTEST_MISSPELT 5
#define LONGEST_MISSPELT 32

/* Among many names, one word is often a letter from another by chance: it must then be long, and
 * the only difference. */
#define MANY_NAMES 2000
#define SHORTEST_MISSPELT_AMONG_MANY 8

/* A single naming word that is in more names than this does not identify one. */
#define MOST_USES_OF_LONE_WORD 12

typedef struct
{
  guint32 leader, next;
} Link;

typedef struct
{
  const CwNames *names;
  guint n;
  CwWordRoles *roles;
  CwNumberMap chains; /* by key: the first link */
  GArray *links;      /* (element-type Link) */
} Search;

/* How the words of one name fare in another. */
typedef struct
{
  gboolean unlike;
  guint n_shared;   /* naming words */
  guint n_common;   /* common words that both have */
  guint n_extra;    /* common words that the other lacks */
  guint n_forms;    /* the same, of words such as "inc" */
  guint n_typos;    /* in naming words */
  guint typo_len;   /* of that word; a slip counts as long */
  guint least_uses; /* of the naming words */
} Difference;

static Difference
tell_difference (const Search *search, guint index, const CwName *name, const guint8 *ties)
{
  const guint8 *roles = cw_word_roles_get (search->roles, index);
  Difference difference = { .least_uses = G_MAXUINT };
  for (guint i = 0; i < name->n_words; i++)
    if (roles[i] != CW_ROLE_NAMING)
      {
        gboolean lacking =
            ties[i] == CW_TIE_NONE || (ties[i] == CW_TIE_INITIALS && name->words[i].len > 2);
        difference.unlike |= lacking && roles[i] == CW_ROLE_VARIANT;
        difference.n_extra += lacking && roles[i] == CW_ROLE_COMMON;
        difference.n_forms += lacking && roles[i] >= CW_ROLE_FORM;
        difference.n_common += !lacking && roles[i] < CW_ROLE_FORM;
      }
    else if (ties[i] >= CW_TIE_JOINED)
      {
        difference.n_shared++;
        difference.least_uses =
            MIN (difference.least_uses, cw_word_roles_count (search->roles, &name->words[i]));
      }
    else if (ties[i] >= CW_TIE_TYPO)
      {
        difference.n_typos++;
        difference.typo_len = name->words[i].len + (ties[i] == CW_TIE_SLIP ? 2 : 0);
      }
    else
      difference.unlike = TRUE;
  return difference;
}

static gboolean
are_variants (const Search *search, guint first, guint second, guint most_typos)
{
  CwName names[] = { cw_names_get (search->names, first), cw_names_get (search->names, second) };
  CwWordPairs pairs;
  cw_pair_words (&names[0], &names[1], &pairs);
  Difference a = tell_difference (search, first, &names[0], pairs.ties[0]);
  Difference b = tell_difference (search, second, &names[1], pairs.ties[1]);
  guint n_extra = a.n_extra + b.n_extra, n_typos = MAX (a.n_typos, b.n_typos);

  /* "Delta Networks" is not "Delta Electronics", though each may be "Delta". */
  if (a.unlike || b.unlike || (a.n_extra > 0 && b.n_extra > 0) || n_typos > most_typos)
    return FALSE;
  if (n_typos > 0)
    return n_extra == 0 && (a.n_shared > 0 || search->n < MANY_NAMES ||
                            (MAX (a.typo_len, b.typo_len) >= SHORTEST_MISSPELT_AMONG_MANY &&
                             a.n_forms + b.n_forms == 0));
  return n_extra == 0 || (n_extra <= a.n_shared + a.n_common &&
                          (a.n_shared + a.n_common > 1 || a.least_uses <= MOST_USES_OF_LONE_WORD));
}

/* Among many names, a typo in the only naming word must be the only difference. Adding the other
 * words' first letters to its keys spares comparing most names that are a letter apart by chance.
 */
static guint64
sign_other_words (const CwName *name, const guint8 *roles)
{
  guint64 signature = 0;
  guint n_naming = 0;
  for (guint i = 0; i < name->n_words; i++)
    if (roles[i] == CW_ROLE_NAMING)
      n_naming++;
    else
      signature += cw_hash_letters (1, name->letters + name->words[i].start, 1);
  return n_naming == 1 ? signature : 0;
}

static guint
list_keys (const CwName *name, const guint8 *roles, gboolean many, guint64 *keys)
{
  guint64 sum = 0, joined = 0;
  if (name->n_words > CW_NAME_MOST_WORDS)
    return 0;
  for (guint i = 0; i < name->n_words; i++)
    if (roles[i] == CW_ROLE_NAMING)
      {
        sum += name->words[i].hash;
        joined = cw_hash_letters (joined, name->letters + name->words[i].start, name->words[i].len);
      }
  if (sum == 0)
    return 0;

  guint n = 0;
  keys[n++] = sum;
  if (joined != sum)
    keys[n++] = joined;

  guint64 signature = many ? sign_other_words (name, roles) : 0;
  sum += signature;
  if (signature != 0)
    keys[n++] = sum;
  for (guint i = 0; i < name->n_words; i++)
    {
      const CwWord *word = &name->words[i];
      const guint16 *letters = name->letters + word->start;
      if (roles[i] != CW_ROLE_NAMING || (word->flags & CW_WORD_NUMBER) ||
          word->len < SHORTEST_MISSPELT || word->len > LONGEST_MISSPELT)
        continue;
      guint64 before = 0;
      for (guint k = 0; k < word->len && n < MOST_KEYS; before = cw_hash_add (before, letters[k++]))
        if (k == 0 || letters[k] != letters[k - 1])
          keys[n++] =
              sum - word->hash + cw_hash_letters (before, letters + k + 1, word->len - k - 1);
    }
  return n;
}

static inline Link *
get_link (const Search *search, guint32 number)
{
  return number != CW_NO_NUMBER ? &g_array_index (search->links, Link, number) : NULL;
}

/* The first leader under @key that comes before @best and that name @index is a variant of, or else
 * @best. A leader turns up under many keys, so the (nullable) @refused remembers those that were
 * tried, each plus one. */
static guint32
try_key (const Search *search, guint index, guint64 key, guint most_typos, guint32 *refused,
         guint32 best)
{
  for (const Link *link = get_link (search, cw_number_map_get (&search->chains, key));
       link != NULL && link->leader < best; link = get_link (search, link->next))
    {
      guint32 *memory = refused != NULL ? &refused[link->leader % N_REMEMBERED] : NULL;
      if (memory != NULL && *memory == link->leader + 1)
        continue;
      if (are_variants (search, link->leader, index, most_typos))
        return link->leader;
      if (memory != NULL)
        *memory = link->leader + 1;
    }
  return best;
}

/* Leaders with exactly the same naming words, which keys[0] finds, go before those with a typo. */
static guint32
find_leader (const Search *search, guint index, const guint64 *keys, guint n_keys)
{
  guint32 best = n_keys > 0 ? try_key (search, index, keys[0], 0, NULL, index) : index;
  if (best != index)
    return best;
  guint32 refused[N_REMEMBERED] = { 0 };
  for (guint k = 0; k < n_keys; k++)
    best = try_key (search, index, keys[k], 1, refused, best);
  return best;
}

static void
add_leader (Search *search, guint index, guint64 key)
{
  guint32 number = search->links->len;
  guint32 first = cw_number_map_add (&search->chains, key, number);
  if (first != number)
    {
      Link *last = get_link (search, first);
      for (guint length = 1; last->next != CW_NO_NUMBER; last = get_link (search, last->next))
        if (++length == MOST_LEADERS_BY_KEY)
          return;
      last->next = number;
    }
  Link link = { index, CW_NO_NUMBER };
  g_array_append_val (search->links, link);
}

guint32 *
cw_find_leaders (const CwNames *names, const guint64 *counts, guint n, guint n_fixed,
                 CwMonitor *monitor, GError **error)
{
  g_autoptr (CwWordRoles) roles = cw_word_roles_new (names, n, monitor, error);
  if (roles == NULL)
    return NULL;
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autofree guint32 *leaders = g_new (guint32, n + 1);
  Search search = { names, n, roles, .links = links };
  guint i = 0;
  for (; i < n && (i % 1024 != 0 || cw_monitor_report (monitor, 0.5 + 0.45 * i / n, error)); i++)
    {
      guint64 keys[MOST_KEYS];
      CwName name = cw_names_get (names, i);
      guint n_keys = list_keys (&name, cw_word_roles_get (roles, i), n >= MANY_NAMES, keys);
      for (guint k = 0; k < n_keys; k++)
        cw_number_map_expect (&search.chains, keys[k]);
      leaders[i] = i < n_fixed ? i : find_leader (&search, i, keys, n_keys);
      for (guint k = 0; k < n_keys && leaders[i] == i; k++)
        add_leader (&search, i, keys[k]);
    }
  cw_number_map_clear (&search.chains);
  if (i == n && n < MANY_NAMES)
    cw_join_rare_names (names, roles, counts, n, n_fixed, leaders);
  return i == n ? g_steal_pointer (&leaders) : NULL;
}

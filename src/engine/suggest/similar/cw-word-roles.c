#include "suggest/similar/cw-word-roles.h"

#include "suggest/similar/cw-number-map.h"
#include "suggest/similar/cw-small-words.h"
#include "suggest/similar/cw-word-pairs.h"

/* A word is common where it follows so many different first words, or is in so many names. */
#define LEAST_OPENERS 3
#define NAMES_PER_OPENER 500
#define LEAST_USES 30
#define NAMES_PER_USE 100

/* The names are those of firms where one in so many has a legal form. */
#define NAMES_PER_LEGAL_FORM 5

#define N_BUCKETS 256

typedef struct
{
  const guint16 *letters;
  guint len;
  guint n_uses;
  guint n_openers; /* the different first words of the names in which it comes later */
  guint n_last;
  CwRole role;
} Entry;

struct _CwWordRoles
{
  CwNumberMap by_hash;
  GArray *entries; /* (element-type Entry) */
  guint8 *roles;   /* for the words of every name, end to end */
  gsize *firsts;   /* by name: where its roles start */
  guint n_legal_forms;
};

static Entry *
find_entry (const CwWordRoles *roles, const CwWord *word)
{
  guint32 number = cw_number_map_get (&roles->by_hash, word->hash);
  return number != CW_NO_NUMBER ? &g_array_index (roles->entries, Entry, number) : NULL;
}

/* Some words count as common even in a column too short to show it. */
static CwRole
get_known_role (const CwWord *word)
{
  guint kind = cw_classify_small_word (word);
  if (kind >= CW_FIRST_LEGAL_FORM)
    return CW_ROLE_LEGAL_FORM;
  return kind == CW_SMALL_FILLER ? CW_ROLE_FORM : CW_ROLE_NAMING;
}

static void
count_words (CwWordRoles *roles, const CwName *name, CwNumberMap *pairs, GArray *numbers)
{
  for (guint i = 0; i < name->n_words; i++)
    {
      const CwWord *word = &name->words[i];
      guint32 number = cw_number_map_add (&roles->by_hash, word->hash, roles->entries->len);
      if (number == roles->entries->len)
        {
          Entry entry = { name->letters + word->start, word->len, .role = get_known_role (word) };
          g_array_append_val (roles->entries, entry);
        }
      g_array_append_val (numbers, number);
      Entry *entry = &g_array_index (roles->entries, Entry, number);
      entry->n_uses++;
      roles->n_legal_forms += entry->role == CW_ROLE_LEGAL_FORM;
      entry->n_last += i > 0 && i + 1 == name->n_words;
      gsize n_pairs = pairs->n;
      if (i > 0)
        cw_number_map_add (pairs, cw_hash_add (word->hash, name->words[0].hash >> 1), 0);
      entry->n_openers += pairs->n - n_pairs;
    }
}

/* Among firms this is a legal form that no list has. Elsewhere it is a state, a size or a unit. */
static gboolean
is_short_ending (const Entry *entry)
{
  return entry->len <= 3 && 10 * entry->n_last >= 8 * entry->n_uses;
}

static void
mark_common (CwWordRoles *roles, guint n_names, GPtrArray **buckets)
{
  gboolean of_firms = roles->n_legal_forms > n_names / NAMES_PER_LEGAL_FORM;
  for (guint i = 0; i < roles->entries->len; i++)
    {
      Entry *entry = &g_array_index (roles->entries, Entry, i);
      if (entry->role == CW_ROLE_NAMING &&
          (entry->n_openers >= MAX (LEAST_OPENERS, n_names / NAMES_PER_OPENER) ||
           entry->n_uses >= MAX (LEAST_USES, n_names / NAMES_PER_USE)))
        entry->role = of_firms && is_short_ending (entry) ? CW_ROLE_FORM : CW_ROLE_COMMON;
      if (entry->role != CW_ROLE_NAMING && entry->len > 4)
        g_ptr_array_add (buckets[cw_hash_letters (0, entry->letters, 2) % N_BUCKETS], entry);
    }
}

static void
mark_variant (Entry *entry, GPtrArray *const *buckets)
{
  if (entry->role != CW_ROLE_NAMING || entry->len < 4 || entry->n_openers == 0)
    return;
  const GPtrArray *bucket = buckets[cw_hash_letters (0, entry->letters, 2) % N_BUCKETS];
  for (guint i = 0; i < bucket->len && entry->role == CW_ROLE_NAMING; i++)
    {
      const Entry *common = bucket->pdata[i];
      if (cw_tie_spellings (entry->letters, entry->len, common->letters, common->len) !=
          CW_TIE_NONE)
        entry->role = CW_ROLE_VARIANT;
    }
}

static void
settle_roles (CwWordRoles *roles, guint n_names)
{
  GPtrArray *buckets[N_BUCKETS]; /* the common words, by their first two letters */
  for (guint i = 0; i < N_BUCKETS; i++)
    buckets[i] = g_ptr_array_new ();
  mark_common (roles, n_names, buckets);
  for (guint i = 0; i < roles->entries->len; i++)
    mark_variant (&g_array_index (roles->entries, Entry, i), buckets);
  for (guint i = 0; i < N_BUCKETS; i++)
    g_ptr_array_unref (buckets[i]);
}

/* Numbers and single letters tell things apart however common they are. So do common words,
 * where nothing else would. */
static void
cast_words (const CwWordRoles *roles, const CwName *name, const guint32 *numbers, guint8 *cast)
{
  gboolean named = FALSE;
  for (guint i = 0; i < name->n_words; i++)
    {
      cast[i] = g_array_index (roles->entries, Entry, numbers[i]).role;
      if ((name->words[i].flags & CW_WORD_NUMBER) || name->words[i].len == 1 ||
          (i == 0 && cast[i] == CW_ROLE_VARIANT))
        cast[i] = CW_ROLE_NAMING;
      named |= cast[i] == CW_ROLE_NAMING;
    }
  for (guint i = 0; i < name->n_words && !named; i++)
    if (cast[i] < CW_ROLE_FORM)
      cast[i] = CW_ROLE_NAMING;
}

CwWordRoles *
cw_word_roles_new (const CwNames *names, guint n, CwMonitor *monitor, GError **error)
{
  g_autoptr (CwWordRoles) roles = g_new0 (CwWordRoles, 1);
  roles->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  roles->firsts = g_new (gsize, n + 1);
  g_auto (CwNumberMap) pairs = { 0 };
  g_autoptr (GArray) numbers = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 1);
  for (guint i = 0; i < n; i++)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 0.3 + 0.2 * i / n, error))
        return NULL;
      CwName name = cw_names_get (names, i);
      roles->firsts[i] = numbers->len;
      count_words (roles, &name, &pairs, numbers);
    }
  settle_roles (roles, n);
  roles->roles = g_new (guint8, numbers->len + 1);
  for (guint i = 0; i < n; i++)
    {
      CwName name = cw_names_get (names, i);
      cast_words (roles, &name, &g_array_index (numbers, guint32, roles->firsts[i]),
                  roles->roles + roles->firsts[i]);
    }
  return g_steal_pointer (&roles);
}

void
cw_word_roles_free (CwWordRoles *roles)
{
  cw_number_map_clear (&roles->by_hash);
  g_array_unref (roles->entries);
  g_free (roles->roles);
  g_free (roles->firsts);
  g_free (roles);
}

const guint8 *
cw_word_roles_get (const CwWordRoles *roles, guint index)
{
  return roles->roles + roles->firsts[index];
}

guint
cw_word_roles_count (const CwWordRoles *roles, const CwWord *word)
{
  return find_entry (roles, word)->n_uses;
}

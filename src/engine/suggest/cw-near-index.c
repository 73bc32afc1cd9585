#include "suggest/cw-near-index.h"

/* Longer values are prose, in which a typo is not what went wrong. */
#define LONGEST 96
#define ROWS_BETWEEN_CHECKS 4096

/* A value's letters and digits, without case or accents. */
typedef struct
{
  gunichar letters[LONGEST];
  guint len;
  guint64 set; /* a bit for each letter, so that most rows are ruled out without a look at them */
  guint32 digits; /* a hash of its numbers */
} Skeleton;

/* Few values get past these tests, so their letters are worked out again, not kept. */
typedef struct
{
  guint64 set;
  guint32 digits;
  guint32 row;
  guint16 column;
  guint16 len;
} Entry;

struct _CwNearIndex
{
  CwRuleTable *rules;
  GArray *entries;
};

static void
add_letter (Skeleton *skeleton, gunichar letter)
{
  if (skeleton->len < LONGEST)
    skeleton->letters[skeleton->len] = letter;
  skeleton->len++;
  skeleton->set |= G_GUINT64_CONSTANT (1) << (letter % 64);
}

/* Returns FALSE where there is too little or too much to compare. */
static gboolean
make_skeleton (CwText text, Skeleton *skeleton)
{
  skeleton->len = skeleton->set = skeleton->digits = 0;
  gboolean in_number = FALSE;
  for (const char *at = text.data; at < text.data + text.len && skeleton->len <= LONGEST;
       at = g_utf8_next_char (at))
    {
      gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = { (guchar) *at };
      gsize n = *at & 0x80 ? g_unichar_fully_decompose (g_utf8_get_char (at), TRUE, parts,
                                                        G_N_ELEMENTS (parts))
                           : 1;
      for (gsize i = 0; i < n; i++)
        {
          /* Where a number starts is hashed too: 1.5 is not 15. */
          gboolean digit = g_unichar_isdigit (parts[i]);
          if (digit)
            skeleton->digits = (skeleton->digits * 131 + !in_number) * 131 + parts[i];
          in_number = digit;
          if (parts[i] == 0xdf) /* ß */
            {
              add_letter (skeleton, 's');
              add_letter (skeleton, 's');
            }
          else if (g_unichar_isalnum (parts[i]))
            add_letter (skeleton, g_unichar_tolower (parts[i]));
        }
    }
  if (text.len > 1 && text.data[0] == '-' && g_ascii_isdigit (text.data[1]))
    skeleton->digits = ~skeleton->digits;
  return skeleton->len > 0 && skeleton->len <= LONGEST;
}

CwNearIndex *
cw_near_index_new (CwRuleTable *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwNearIndex) index = g_atomic_rc_box_new0 (CwNearIndex);
  index->rules = cw_rule_table_ref (rules);
  index->entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  const CwTable *table = rules->table;
  for (guint row = 0; row < table->n_rows; row++)
    {
      if (row % ROWS_BETWEEN_CHECKS == 0 &&
          g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      for (guint column = 0; column < table->schema->n_columns; column++)
        {
          Skeleton skeleton;
          if (rules->usages[column] != CW_USAGE_VALUE ||
              !make_skeleton (cw_table_get (table, row, column), &skeleton))
            continue;
          Entry entry = { skeleton.set, skeleton.digits, row, column, skeleton.len };
          g_array_append_val (index->entries, entry);
        }
    }
  return g_steal_pointer (&index);
}

CwNearIndex *
cw_near_index_ref (CwNearIndex *index)
{
  return g_atomic_rc_box_acquire (index);
}

static void
index_clear (gpointer data)
{
  CwNearIndex *index = data;
  cw_rule_table_unref (index->rules);
  g_array_unref (index->entries);
}

void
cw_near_index_unref (CwNearIndex *index)
{
  g_atomic_rc_box_release_full (index, index_clear);
}

CwRuleTable *
cw_near_index_get_rules (const CwNearIndex *index)
{
  return index->rules;
}

/* The fewest letters added, dropped, changed or swapped with the next that make @a into @b, or
 * anything above @most. With so few allowed, trying each beats filling a matrix. */
static guint
count_typos (const gunichar *a, guint a_len, const gunichar *b, guint b_len, guint most)
{
  for (; a_len > 0 && b_len > 0 && *a == *b; a_len--, b_len--)
    {
      a++;
      b++;
    }
  if (a_len == 0 || b_len == 0)
    return a_len + b_len;
  if (most == 0)
    return 1;

  guint rest[] = {
    count_typos (a + 1, a_len - 1, b + 1, b_len - 1, most - 1),
    count_typos (a + 1, a_len - 1, b, b_len, most - 1),
    count_typos (a, a_len, b + 1, b_len - 1, most - 1),
    a_len > 1 && b_len > 1 && a[0] == b[1] && a[1] == b[0]
        ? count_typos (a + 2, a_len - 2, b + 2, b_len - 2, most - 1)
        : most,
  };
  return 1 + MIN (MIN (rest[0], rest[1]), MIN (rest[2], rest[3]));
}

/* Short codes are all one letter apart: in three letters, only a swap counts as a typo. */
static guint
typos_allowed (const Skeleton *wanted, const Entry *entry)
{
  guint longer = MAX (wanted->len, entry->len);
  if (longer <= 3)
    return wanted->len == 3 && entry->len == 3 && wanted->set == entry->set;
  return longer < 8 ? 1 : 2;
}

static guint
insert_miss (CwNearMiss *misses, guint n, guint max, CwNearMiss miss)
{
  guint at = 0;
  while (at < n && misses[at].row != miss.row)
    at++;
  if (at == max)
    at--;
  if (at < n && misses[at].distance <= miss.distance)
    return n;
  n += at == n;
  for (; at > 0 && misses[at - 1].distance > miss.distance; at--)
    misses[at] = misses[at - 1];
  misses[at] = miss;
  return n;
}

guint
cw_near_index_find (const CwNearIndex *index, CwText value, CwNearMiss *misses, guint max,
                    GCancellable *cancellable)
{
  Skeleton wanted, other;
  guint n = 0;
  if (max == 0 || !make_skeleton (value, &wanted))
    return 0;

  for (guint i = 0; i < index->entries->len; i++)
    {
      if (i % ROWS_BETWEEN_CHECKS == 0 && g_cancellable_is_cancelled (cancellable))
        return 0;
      const Entry *entry = &g_array_index (index->entries, Entry, i);
      if (entry->digits != wanted.digits)
        continue;
      guint most = typos_allowed (&wanted, entry);
      if (entry->len > wanted.len + most || wanted.len > entry->len + most ||
          (guint) __builtin_popcountll (entry->set ^ wanted.set) > 2 * most)
        continue;
      make_skeleton (cw_table_get (index->rules->table, entry->row, entry->column), &other);
      guint typos = count_typos (wanted.letters, wanted.len, other.letters, other.len, most);
      if (typos <= most)
        n = insert_miss (misses, n, max, (CwNearMiss){ entry->row, entry->column, typos });
    }
  return n;
}

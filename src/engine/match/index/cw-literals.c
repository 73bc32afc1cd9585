#include "match/index/cw-literals.h"

#define MAX_LITERAL 32
#define MOST_PAIR_BITS 12
#define SPARE_PAIR_BITS 6
#define FEW_REPEATS 4096

typedef struct
{
  CwKeySet *keys; /* a literal's number is its last link */

  /* Which lengths of literal start with a byte, and with a pair of bytes: bit 0 for one byte. */
  guint8 lengths_by_byte[256];
  guint32 *lengths_by_pair;
  guint pair_bits;
} Shelf;

typedef struct
{
  guint32 pattern;
  gint32 previous; /* the link of the pattern before it with the same literal */
} Link;

struct _CwLiterals
{
  Shelf at_start, anywhere;
  GArray *links;  /* (element-type Link) */
  GArray *always; /* (element-type guint32) */
};

static void
shelf_init (Shelf *shelf, gsize expected)
{
  shelf->keys = cw_key_set_new (0);
  shelf->pair_bits = MIN (g_bit_storage (expected) + SPARE_PAIR_BITS, MOST_PAIR_BITS);
  shelf->lengths_by_pair = g_new0 (guint32, 1U << shelf->pair_bits);
}

static void
shelf_clear (Shelf *shelf)
{
  cw_key_set_free (shelf->keys);
  g_free (shelf->lengths_by_pair);
}

CwLiterals *
cw_literals_new (gsize expected)
{
  CwLiterals *literals = g_new0 (CwLiterals, 1);
  shelf_init (&literals->at_start, expected);
  shelf_init (&literals->anywhere, expected);
  literals->links = g_array_new (FALSE, FALSE, sizeof (Link));
  literals->always = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 1);
  return literals;
}

void
cw_literals_free (CwLiterals *literals)
{
  shelf_clear (&literals->at_start);
  shelf_clear (&literals->anywhere);
  g_array_unref (literals->links);
  g_array_unref (literals->always);
  g_free (literals);
}

static inline guint
hash_pair (const Shelf *shelf, const char *text)
{
  guint16 pair;
  memcpy (&pair, text, sizeof pair);
  return pair * 0x9e3779b1U >> (32 - shelf->pair_bits);
}

void
cw_literals_add (CwLiterals *literals, guint32 pattern, CwText literal, gboolean at_start)
{
  if (literal.len == 0)
    {
      g_array_append_val (literals->always, pattern);
      return;
    }

  Shelf *shelf = at_start ? &literals->at_start : &literals->anywhere;
  literal.len = MIN (literal.len, MAX_LITERAL);
  if (literal.len == 1)
    shelf->lengths_by_byte[(guint8) literal.data[0]] = 1;
  else
    shelf->lengths_by_pair[hash_pair (shelf, literal.data)] |= 1U << (literal.len - 1);

  gint32 *last = cw_key_set_add (shelf->keys, literal);
  Link link = { pattern, *last };
  *last = literals->links->len;
  g_array_append_val (literals->links, link);
}

static inline void
push (CwCandidates *candidates, guint32 number)
{
  if (G_UNLIKELY (candidates->n_found == candidates->room))
    {
      candidates->room = 2 * candidates->room + 16;
      candidates->found = g_renew (guint32, candidates->found, candidates->room);
    }
  candidates->found[candidates->n_found++] = number;
}

static inline void
find_at (const Shelf *shelf, const char *at, gsize left, CwCandidates *candidates)
{
  guint32 lengths = shelf->lengths_by_byte[(guint8) *at] |
                    (left > 1 ? shelf->lengths_by_pair[hash_pair (shelf, at)] : 0);
  for (; lengths != 0 && (gsize) __builtin_ctz (lengths) < left; lengths &= lengths - 1)
    {
      gint32 link = cw_key_set_find (shelf->keys, (CwText){ at, __builtin_ctz (lengths) + 1 });
      if (link != CW_NONE)
        push (candidates, link);
    }
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  guint32 x = *(const guint32 *) a, y = *(const guint32 *) b;
  return (x > y) - (x < y);
}

static inline void
sort_unique (CwCandidates *candidates)
{
  if (candidates->n_found < 2)
    return;

  guint32 *found = candidates->found;
  gsize kept = 1;
  qsort (found, candidates->n_found, sizeof *found, compare_numbers);
  for (gsize i = 1; i < candidates->n_found; i++)
    if (found[i] != found[kept - 1])
      found[kept++] = found[i];
  candidates->n_found = kept;
}

void
cw_literals_find (const CwLiterals *literals, CwText text, CwCandidates *candidates)
{
  candidates->n_found = candidates->next_found = 0;
  candidates->always = (const guint32 *) literals->always->data;
  candidates->always_end = candidates->always + literals->always->len;

  if (text.len > 0)
    find_at (&literals->at_start, text.data, text.len, candidates);
  if (cw_key_set_get_size (literals->anywhere.keys) > 0)
    for (gsize i = 0, most = FEW_REPEATS; i < text.len; i++)
      {
        find_at (&literals->anywhere, text.data + i, text.len - i, candidates);
        if (G_LIKELY (candidates->n_found < most))
          continue;
        sort_unique (candidates);
        most = 2 * candidates->n_found + FEW_REPEATS;
      }
  sort_unique (candidates);

  /* So far these are the literals' last links; now they become the patterns of all their links. */
  const Link *links = (const Link *) literals->links->data;
  for (gsize i = 0, n = candidates->n_found; i < n; i++)
    {
      Link link = links[candidates->found[i]];
      candidates->found[i] = link.pattern;
      for (; link.previous != CW_NONE; link = links[link.previous])
        push (candidates, links[link.previous].pattern);
    }
  sort_unique (candidates);
}

#include "match/range/cw-wildcards.h"

#include "match/index/cw-literals.h"

struct _CwWildcards
{
  const CwRules *rules;
  GArray *rows; /* (element-type gint32) */
  CwText *keys;
  CwArena arena;
  CwLiterals *literals;
};

/* The text from @at to the next star, or the end. */
static inline CwText
piece_at (CwText wildcard, const char *at)
{
  const char *end = wildcard.data + wildcard.len, *star = memchr (at, '*', end - at);
  return (CwText){ at, (star != NULL ? star : end) - at };
}

static void
split_pieces (GArray *pieces, CwText wildcard)
{
  g_array_set_size (pieces, 0);
  for (gsize at = 0; at < wildcard.len;)
    {
      CwText piece = piece_at (wildcard, wildcard.data + at);
      if (piece.len > 0)
        g_array_append_val (pieces, piece);
      at += piece.len + 1;
    }
}

/* The piece that the fewest wildcards share and, of those, the longest. */
static CwText
choose_piece (GArray *pieces, const CwKeySet *counts)
{
  CwText best = cw_text (NULL);
  gint32 fewest = G_MAXINT32;
  for (guint i = 0; i < pieces->len; i++)
    {
      CwText piece = g_array_index (pieces, CwText, i);
      gint32 count = cw_key_set_find (counts, piece);
      if (count < fewest || (count == fewest && piece.len > best.len))
        {
          best = piece;
          fewest = count;
        }
    }
  return best;
}

static void
note_repeat (CwRules *rules, CwKeySet *seen, CwText key, gint32 row)
{
  gint32 *first = cw_key_set_add (seen, key);
  if (*first != CW_NONE && cw_rules_hides (rules, *first, row))
    cw_rules_note (rules, &cw_note_same_pattern, row, *first);
  else
    *first = row;
}

CwWildcards *
cw_wildcards_new (CwRules *rules, GArray *rows, GCancellable *cancellable)
{
  CwWildcards *wildcards = g_new0 (CwWildcards, 1);
  wildcards->rules = rules;
  wildcards->rows = rows;
  wildcards->keys = g_new (CwText, rows->len);
  wildcards->literals = cw_literals_new ();

  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (CwText));
  g_autoptr (CwKeySet) counts = cw_key_set_new (rows->len);
  g_autoptr (CwKeySet) seen = cw_key_set_new (rows->len);
  guint n = 0;
  for (; n < rows->len && !cw_cancelled_at (n, cancellable, NULL); n++)
    {
      gint32 row = g_array_index (rows, gint32, n);
      wildcards->keys[n] = cw_arena_key (
          &wildcards->arena, cw_rules_get (rules, row, CW_USAGE_WILDCARD), rules->key_flags);
      note_repeat (rules, seen, wildcards->keys[n], row);
      split_pieces (pieces, wildcards->keys[n]);
      for (guint i = 0; i < pieces->len; i++)
        ++*cw_key_set_add (counts, g_array_index (pieces, CwText, i));
    }
  for (guint i = 0; i < n && !cw_cancelled_at (i, cancellable, NULL); i++)
    {
      split_pieces (pieces, wildcards->keys[i]);
      CwText piece = choose_piece (pieces, counts);
      cw_literals_add (wildcards->literals, i, piece, piece.data == wildcards->keys[i].data);
    }
  if (g_cancellable_is_cancelled (cancellable))
    g_clear_pointer (&wildcards, cw_wildcards_free);
  return wildcards;
}

void
cw_wildcards_free (CwWildcards *wildcards)
{
  cw_literals_free (wildcards->literals);
  cw_arena_clear (&wildcards->arena);
  g_array_unref (wildcards->rows);
  g_free (wildcards->keys);
  g_free (wildcards);
}

/* The leftmost place for each piece leaves the most room for the rest, so none is tried twice. */
static gboolean
fits (CwText wildcard, CwText key)
{
  const char *wildcard_end = wildcard.data + wildcard.len, *end = key.data + key.len;
  CwText piece = piece_at (wildcard, wildcard.data);
  if (piece.len == wildcard.len)
    return cw_text_equal (wildcard, key);
  if (piece.len > key.len || memcmp (piece.data, key.data, piece.len) != 0)
    return FALSE;

  for (const char *at = key.data + piece.len;; at += piece.len)
    {
      piece = piece_at (wildcard, piece.data + piece.len + 1);
      if (piece.data + piece.len == wildcard_end)
        return piece.len <= (gsize) (end - at) &&
               memcmp (piece.data, end - piece.len, piece.len) == 0;
      at = memmem (at, end - at, piece.data, piece.len);
      if (at == NULL)
        return FALSE;
    }
}

void
cw_wildcards_find (const CwWildcards *wildcards, const CwProbe *probe, gint32 *rows)
{
  g_auto (CwCandidates) candidates = { 0 };
  for (guint i = 0; i < probe->n; i++)
    {
      cw_literals_find (wildcards->literals, probe->keys[i], &candidates);
      for (gint32 k; (k = cw_candidates_next (&candidates)) != CW_NONE;)
        {
          gint32 row = g_array_index (wildcards->rows, gint32, k);
          if (!cw_rules_precedes (wildcards->rules, row, rows[i]))
            break;
          if (cw_rules_in_force (wildcards->rules, row, probe->days[i]) &&
              fits (wildcards->keys[k], probe->keys[i]))
            rows[i] = row;
        }
    }
}

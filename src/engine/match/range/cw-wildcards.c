#include "match/range/cw-wildcards.h"

/* A wildcard and all its repeats and revisions are tried as one. They are numbered in the order of
 * their first rows. */
struct _CwWildcards
{
  const CwRules *rules;
  CwColumn *keys;
  gint32 *rows;    /* by wildcard, each in the order they are tried */
  guint32 *starts; /* of each wildcard in those */
  CwLiterals *literals;
  CwTimelines *timelines; /* (nullable) */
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

/* Returns: (transfer full) (element-type CwClaim): each row with the number of its wildcard */
static GArray *
list_claims (CwWildcards *wildcards, CwRules *rules, GCancellable *cancellable)
{
  g_autoptr (CwKeySet) seen = cw_key_set_new (0);
  g_autoptr (GArray) holders = g_array_new (FALSE, FALSE, sizeof (gint32)); /* may hide the next */
  g_auto (CwArena) scratch = { 0 };
  GArray *claims = g_array_new (FALSE, FALSE, sizeof (CwClaim));
  for (guint i = 0; i < rules->n_tried && !cw_cancelled_at (i, cancellable, NULL); i++)
    {
      gint32 row = (gint32) rules->tried[i];
      if (!cw_rules_has (rules, row, CW_USAGE_WILDCARD))
        continue;

      cw_arena_reset (&scratch);
      CwText key =
          cw_arena_key (&scratch, cw_rules_get (rules, row, CW_USAGE_WILDCARD), rules->key_flags);
      gint32 *number = cw_key_set_add (seen, key);
      if (*number == CW_NONE)
        {
          *number = (gint32) holders->len;
          g_array_append_val (holders, row);
          cw_column_append (wildcards->keys, key, FALSE);
        }
      else if (cw_rules_hides (rules, g_array_index (holders, gint32, *number), row))
        cw_rules_note (rules, &cw_note_same_pattern, row, g_array_index (holders, gint32, *number));
      else
        g_array_index (holders, gint32, *number) = row;
      g_array_append_vals (claims, &(CwClaim){ *number, row }, 1);
    }
  return claims;
}

CwLiterals *
cw_wildcards_index_pieces (const CwColumn *keys, GCancellable *cancellable)
{
  guint n = keys->n_rows;
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (CwText));
  g_autoptr (CwKeySet) counts = cw_key_set_new (n);

  CwLiterals *literals = cw_literals_new (n);
  for (guint i = 0; i < n && !cw_cancelled_at (i, cancellable, NULL); i++)
    {
      split_pieces (pieces, cw_column_get (keys, i));
      for (guint k = 0; k < pieces->len; k++)
        ++*cw_key_set_add (counts, g_array_index (pieces, CwText, k));
    }
  for (guint i = 0; i < n && !cw_cancelled_at (i, cancellable, NULL); i++)
    {
      CwText key = cw_column_get (keys, i);
      split_pieces (pieces, key);
      CwText piece = choose_piece (pieces, counts);
      cw_literals_add (literals, i, piece, piece.data == key.data);
    }
  return literals;
}

CwWildcards *
cw_wildcards_new (CwRules *rules, GCancellable *cancellable)
{
  if (rules->columns[CW_USAGE_WILDCARD].n == 0)
    return NULL;

  CwWildcards *wildcards = g_new0 (CwWildcards, 1);
  wildcards->keys = cw_column_new ();
  wildcards->rules = rules;
  g_autoptr (GArray) claims = list_claims (wildcards, rules, cancellable);
  wildcards->rows = cw_sort_claims (claims, wildcards->keys->n_rows, &wildcards->starts);
  wildcards->literals = cw_wildcards_index_pieces (wildcards->keys, cancellable);
  if (rules->by_day)
    wildcards->timelines =
        cw_timelines_new (claims, wildcards->keys->n_rows, rules->periods, cancellable);
  if (wildcards->keys->n_rows == 0 || g_cancellable_is_cancelled (cancellable))
    g_clear_pointer (&wildcards, cw_wildcards_free);
  return wildcards;
}

void
cw_wildcards_free (CwWildcards *wildcards)
{
  cw_literals_free (wildcards->literals);
  cw_column_unref (wildcards->keys);
  g_clear_pointer (&wildcards->timelines, cw_timelines_free);
  g_free (wildcards->rows);
  g_free (wildcards->starts);
  g_free (wildcards);
}

/* The leftmost place for each piece leaves the most room for the rest, so none is tried twice. */
gboolean
cw_wildcard_fits (CwText wildcard, CwText key)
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
cw_wildcards_find (const CwWildcards *wildcards, CwCandidates *candidates, const CwProbe *probe,
                   gint32 *rows)
{
  for (guint i = 0; i < probe->n; i++)
    {
      cw_literals_find (wildcards->literals, probe->keys[i], candidates);
      for (gint32 k; (k = cw_candidates_next (candidates)) != CW_NONE;)
        {
          gint32 row = wildcards->rows[wildcards->starts[k]];
          if (!cw_rules_precedes (wildcards->rules, row, rows[i]))
            break;
          if (wildcards->timelines != NULL)
            row = cw_timelines_find (wildcards->timelines, k, probe->days[i]);
          if (row != CW_NONE && cw_rules_precedes (wildcards->rules, row, rows[i]) &&
              cw_wildcard_fits (cw_column_get (wildcards->keys, k), probe->keys[i]))
            rows[i] = row;
        }
    }
}

void
cw_wildcards_list_fits (const CwWildcards *wildcards, CwCandidates *candidates,
                        const CwProbe *probe, GArray *fits)
{
  cw_literals_find (wildcards->literals, probe->keys[0], candidates);
  for (gint32 k; (k = cw_candidates_next (candidates)) != CW_NONE;)
    if (cw_wildcard_fits (cw_column_get (wildcards->keys, k), probe->keys[0]))
      for (guint32 i = wildcards->starts[k]; i < wildcards->starts[k + 1]; i++)
        if (cw_rules_in_force (wildcards->rules, wildcards->rows[i], probe->days[0]))
          g_array_append_vals (fits, &(CwFit){ wildcards->rows[i] }, 1);
}

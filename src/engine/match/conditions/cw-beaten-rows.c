#include "config.h"

#include "match/conditions/cw-beaten-rows.h"

#include <glib/gi18n-lib.h>

/* The indexes leave few rows to compare in full. This bounds the work where they leave many. */
#define MOST_COMPARED 256

static const CwNoteType beaten = {
  .format = N_ ("%s can never win: rule %u comes first, and holds wherever this one does."),
  .table_format = N_ ("%s can never win: row %u comes first, and holds wherever this one does."),
  .fatal = TRUE,
  .unless_joined = TRUE,
};

static gboolean
always_beats (const CwRules *rules, CwTestIndex *const *columns, guint first, guint row,
              CwArena *scratch)
{
  if (rules->periods != NULL && (rules->periods[first].from > rules->periods[row].from ||
                                 rules->periods[first].until < rules->periods[row].until))
    return FALSE;
  for (guint k = 0; k < rules->source->n_keys; k++)
    if (!cw_test_covers (cw_test_index_get_test (columns[k], first),
                         cw_test_index_get_test (columns[k], row), scratch))
      return FALSE;
  return TRUE;
}

static gint32
find_winner (const CwRules *rules, CwTestIndex *const *columns, const guint64 *set, guint row,
             CwArena *scratch)
{
  guint n_compared = 0;
  for (guint w = 0; w <= row / 64; w++)
    for (guint64 bits = set[w]; bits != 0; bits &= bits - 1)
      {
        guint first = 64 * w + __builtin_ctzll (bits);
        if (first >= row || n_compared++ == MOST_COMPARED)
          return CW_NONE;
        if (always_beats (rules, columns, first, row, scratch))
          return (gint32) first;
      }
  return CW_NONE;
}

void
cw_note_beaten_rows (CwRules *rules, CwTestIndex *const *columns, const guint64 *tried,
                     GCancellable *cancellable)
{
  gsize n_words = cw_row_bits_get_size (rules);
  g_autofree guint64 *set = g_new (guint64, 2 * n_words);
  g_auto (CwArena) scratch = { 0 };
  for (guint i = 0; i < rules->n_tried && !cw_cancelled_at (i, cancellable, NULL); i++)
    {
      guint row = rules->tried[i];
      memcpy (set, tried, n_words * sizeof *set);
      cw_arena_reset (&scratch);
      for (guint k = 0; k < rules->source->n_keys; k++)
        cw_test_index_narrow_to_covering (columns[k], row, &scratch, set + n_words, set);
      gint32 winner = find_winner (rules, columns, set, row, &scratch);
      rules->can_win[row] = winner == CW_NONE;
      if (winner != CW_NONE)
        cw_rules_note (rules, &beaten, row, winner);
    }
}

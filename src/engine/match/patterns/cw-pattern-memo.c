#include "match/patterns/cw-pattern-memo.h"

/* A cell's hash picks a set of entries. A new cell takes the place of the oldest in its set. */
#define N_SETS 1024
#define SET_SIZE 4

#define ROOM 120
#define NO_VALUE G_MAXUINT8

typedef struct
{
  gconstpointer patterns; /* NULL while it is unused */
  gint32 row;
  guint8 n_more, cell_len, value_len;
  guint32 data[ROOM / 4]; /* the further rows, the cell, the value */
} Entry;

struct _CwPatternMemo
{
  Entry entries[N_SETS][SET_SIZE];
  guint32 hashes[N_SETS][SET_SIZE]; /* apart, so that a miss reads little memory */
  guint8 n_added[N_SETS];
};

CwPatternMemo *
cw_pattern_memo_new (void)
{
  return g_new0 (CwPatternMemo, 1);
}

gboolean
cw_pattern_memo_find (const CwPatternMemo *memo, gconstpointer patterns, CwText cell,
                      CwArena *arena, CwPatternHit *hit)
{
  guint32 hash = cw_text_hash (cell), set = hash % N_SETS;
  for (guint i = 0; i < SET_SIZE; i++)
    {
      const Entry *entry = &memo->entries[set][i];
      if (memo->hashes[set][i] != hash || entry->patterns != patterns)
        continue;

      const char *text = (const char *) (entry->data + entry->n_more);
      if (!cw_text_equal (cell, (CwText){ text, entry->cell_len }))
        continue;
      *hit = (CwPatternHit){ entry->row, { 0 }, entry->n_more, entry->data };
      if (entry->value_len != NO_VALUE)
        hit->value = cw_arena_copy (arena, (CwText){ text + cell.len, entry->value_len });
      return TRUE;
    }
  return FALSE;
}

void
cw_pattern_memo_add (CwPatternMemo *memo, gconstpointer patterns, CwText cell,
                     const CwPatternHit *hit)
{
  if (4 * (gsize) hit->n_more + cell.len + hit->value.len > ROOM)
    return;

  guint32 hash = cw_text_hash (cell), set = hash % N_SETS, i = memo->n_added[set]++ % SET_SIZE;
  Entry *entry = &memo->entries[set][i];
  memo->hashes[set][i] = hash;
  entry->patterns = patterns;
  entry->row = hit->row;
  entry->n_more = hit->n_more;
  entry->cell_len = cell.len;
  entry->value_len = hit->value.data != NULL ? hit->value.len : NO_VALUE;
  for (guint k = 0; k < hit->n_more; k++)
    entry->data[k] = hit->more_rows[k];
  char *value = mempcpy (entry->data + hit->n_more, cell.data, cell.len);
  if (hit->value.data != NULL)
    memcpy (value, hit->value.data, hit->value.len);
}

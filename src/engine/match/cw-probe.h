#pragma once

#include "match/cw-rules.h"
#include "table/cw-arena.h"

G_BEGIN_DECLS

/* The most cells that go through each pass together: enough to hide the wait for memory, few
 * enough to stay in the nearest cache. */
#define CW_PROBE_SIZE 128

typedef enum
{
  CW_CELL_VALUE,
  CW_CELL_EMPTY,
  CW_CELL_UNREADABLE,
} CwCellForm;

/* Some cells, in the form in which the indexes compare them. */
typedef struct
{
  guint n;
  const CwText *cells;
  guint32 days[CW_PROBE_SIZE];

  CwText keys[CW_PROBE_SIZE]; /* in a text field */

  CwValue values[CW_PROBE_SIZE]; /* in a typed field; 0 for a cell that has none */
  guint8 forms[CW_PROBE_SIZE];
  gboolean all_values; /* no cell is empty or unreadable */

  CwArena scratch; /* until the next probe */
} CwProbe;

static inline CwText
cw_arena_key (CwArena *arena, CwText text, CwSameness flags)
{
  char *key = cw_arena_reserve (arena, CW_TEXT_KEY_ROOM (text.len));
  return cw_arena_commit (arena, cw_text_write_key (key, text, flags));
}

static inline void
cw_arena_keys (CwArena *arena, const CwText *texts, guint n, CwSameness flags, CwText *keys)
{
  gsize len = 0;
  for (guint i = 0; i < n; i++)
    len += texts[i].len;
  char *room = cw_arena_reserve (arena, CW_TEXT_KEY_ROOM (len));
  cw_arena_commit (arena, cw_text_write_keys (room, texts, n, flags, keys));
}

G_END_DECLS

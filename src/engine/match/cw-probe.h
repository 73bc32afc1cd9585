#pragma once

#include "match/cells/cw-cell-notes.h"
#include "match/cw-rules.h"
#include "table/cw-arena.h"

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
  const guint32 *days;

  const CwText *keys; /* in a text field */

  const CwValue *values; /* in a typed field; 0 for a cell that has none */
  const guint8 *forms;
  gboolean all_values;         /* no cell is empty or unreadable */
  const CwSpelling *spellings; /* NULL where no cell has a currency */

  const gint32 *groups; /* (nullable): of rows with equal keys; CW_NONE for a cell with none */

  CwArena *scratch; /* until the next cells come */

  /* (nullable): in a text field whose type nobody has declared, the key that would do so */
  const char *type_key;

  /* For a kind that tests keys: the cells for each key of the table, and out, for each record, the
   * key whose cell is unreadable or CW_NONE. */
  const CwText *const *tested;
  guint first_tested;
  int *unreadable;
  CwCellNotes *notes; /* (nullable) */
} CwProbe;

static inline const CwText *
cw_probe_get_tested (const CwProbe *probe, guint key)
{
  return probe->tested[key] + probe->first_tested;
}

/* @n of the cells, from @first on. */
static inline CwProbe
cw_probe_slice (const CwProbe *probe, guint first, guint n)
{
  return (CwProbe){ n,
                    probe->cells + first,
                    probe->days + first,
                    probe->keys + first,
                    probe->values + first,
                    probe->forms + first,
                    probe->all_values,
                    probe->spellings != NULL ? probe->spellings + first : NULL,
                    probe->groups != NULL ? probe->groups + first : NULL,
                    probe->scratch,
                    probe->type_key,
                    probe->tested,
                    probe->first_tested + first };
}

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

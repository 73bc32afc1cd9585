#pragma once

#include "table/cw-text-key.h"

/* A piece of a cell between separators. */
typedef struct
{
  CwText gap; /* since the item before or the start: a separator, and the space round it */
  CwText text;
  gboolean is_first, is_last;
} CwListItem;

typedef struct
{
  const char *next;     /* where the next piece starts */
  const char *item_end; /* of the one before */
  const char *end;
  gboolean started, done;
} CwListCursor;

static inline CwListCursor
cw_list_cursor (CwText cell)
{
  return (CwListCursor){ cell.data, cell.data, cell.data + cell.len };
}

/* The cursor must not be done. An item that is blank has no text. */
static inline CwListItem
cw_list_cursor_next (CwListCursor *cursor, CwText separator, gboolean trim)
{
  const char *found =
      memmem (cursor->next, cursor->end - cursor->next, separator.data, separator.len);
  CwText text = { cursor->next, (found != NULL ? found : cursor->end) - cursor->next };
  if (trim)
    text = cw_text_strip (text, cw_unichar_is_blank);

  CwListItem item = {
    { cursor->item_end, text.data - cursor->item_end }, text, !cursor->started, found == NULL
  };
  *cursor = (CwListCursor){ found != NULL ? found + separator.len : NULL, text.data + text.len,
                            cursor->end, TRUE, found == NULL };
  return item;
}

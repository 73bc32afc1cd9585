#pragma once

#include "match/cw-recoder-private.h"

G_BEGIN_DECLS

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
CwListItem cw_list_next (CwListCursor *cursor, const CwRecoder *recoder);

/* As cw_recoder_run(), where cells are lists. */
gboolean cw_lists_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                       GError **error);
void cw_list_state_free (CwListState *list);

G_END_DECLS

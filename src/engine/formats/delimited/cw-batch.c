#include "formats/delimited/cw-batch.h"

/* The vector scan stores a whole chunk's worth of positions at a time. */
#define INDEX_SLACK 80

void
cw_batch_reserve (CwBatch *batch, gsize len)
{
  if (len <= batch->room && batch->data != NULL)
    return;
  batch->room = len + len / 16;
  batch->data = g_realloc (batch->data, batch->room + (gsize) 2 * CW_TEXT_SLACK);
}

void
cw_batch_set_text (CwBatch *batch, const char *text, gsize len)
{
  cw_batch_reserve (batch, len);
  memcpy (batch->data, text, len);
  batch->len = len;
}

static void
free_index (CwBatch *batch)
{
  g_free (batch->records);
  g_free (batch->ends);
  g_free (batch->signed_cells);
}

void
cw_batch_clear (CwBatch *batch)
{
  free_index (batch);
  g_free (batch->data);
  g_free (batch->columns);
  g_clear_pointer (&batch->asides, g_array_unref);
  g_clear_error (&batch->read_error);
  *batch = (CwBatch){ 0 };
}

void
cw_batch_begin_index (CwBatch *batch)
{
  /* Pages that are never reached cost nothing. */
  if (batch->index_room < batch->len + INDEX_SLACK)
    {
      free_index (batch);
      batch->index_room = batch->room + INDEX_SLACK;
      batch->records = g_new (CwRecord, batch->index_room);
      batch->ends = g_new (guint32, batch->index_room);
      batch->signed_cells = g_new (guint32, batch->index_room);
    }
  memset (batch->data + batch->len, 0, CW_TEXT_SLACK);
  batch->n_records = batch->n_ends = batch->n_signed_cells = 0;
  batch->n_lines = batch->n_blank = batch->n_short = 0;
  batch->blank_records = FALSE;
  batch->fault = CW_FAULT_NONE;
}

void
cw_batch_set_fault (CwBatch *batch, CwFault fault, gsize at, guint n_good_records)
{
  batch->fault = fault;
  batch->fault_at = at;
  batch->n_records = n_good_records;
}

CwText
cw_raw_inside (CwText raw)
{
  const char *open = raw.data, *close = raw.data + raw.len - 1;
  while (*open != '"')
    open++;
  while (*close != '"')
    close--;
  return (CwText){ open + 1, close - open - 1 };
}

CwText
cw_raw_unquote (CwText raw, gboolean backslash, CwArena *arena)
{
  CwText inside = cw_raw_inside (raw);
  if (memchr (inside.data, '"', inside.len) == NULL &&
      (!backslash || memchr (inside.data, '\\', inside.len) == NULL))
    return inside;

  char *value = cw_arena_reserve (arena, inside.len);
  gsize len = 0;
  for (const char *c = inside.data; c < inside.data + inside.len; c++)
    {
      c += *c == '"' || (backslash && *c == '\\' && (c[1] == '"' || c[1] == '\\'));
      value[len++] = *c;
    }
  return cw_arena_commit (arena, len);
}

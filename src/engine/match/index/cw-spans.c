#include "match/index/cw-spans.h"

#include "match/index/cw-sort.h"

/* @skips is 0 for a slot that is not painted yet, and for one that is, how far on to look. */
static inline guint32
find_unpainted (guint32 *skips, guint32 slot)
{
  while (skips[slot] != 0)
    {
      skips[slot] += skips[slot + skips[slot]];
      slot += skips[slot];
    }
  return slot;
}

void
cw_spans_paint (const CwSpan *spans, guint n, guint n_slots, gint32 *winners)
{
  g_autofree guint32 *skips = g_new0 (guint32, n_slots + 1);
  for (guint slot = 0; slot < n_slots; slot++)
    winners[slot] = CW_NONE;
  for (guint i = 0; i < n; i++)
    for (guint32 slot = spans[i].start; (slot = find_unpainted (skips, slot)) < spans[i].end;
         slot++)
      {
        winners[slot] = spans[i].row;
        skips[slot] = spans[i].end - slot;
      }
}

void
cw_canvas_paint (CwCanvas *canvas, const CwSpan *spans, guint n)
{
  if (n >= canvas->room)
    {
      cw_canvas_clear (canvas);
      canvas->room = n + n / 2 + 16;
      canvas->items = g_new (CwSortItem, 2 * canvas->room);
      canvas->starts = g_new (guint32, 2 * canvas->room);
      canvas->winners = g_new (gint32, 2 * canvas->room);
      canvas->spans = g_new (CwSpan, canvas->room);
    }

  CwSortItem *items = canvas->items;
  for (guint i = 0; i < n; i++)
    {
      items[2 * i] = (CwSortItem){ spans[i].start, 2 * i };
      items[2 * i + 1] = (CwSortItem){ spans[i].end, 2 * i + 1 };
      canvas->spans[i].row = spans[i].row;
    }
  cw_sort_items (items, 2 * n);

  guint slot = 0;
  canvas->starts[0] = 0;
  for (guint i = 0; i < 2 * n; i++)
    {
      CwSpan *span = &canvas->spans[items[i].id / 2];
      slot += items[i].key != canvas->starts[slot];
      canvas->starts[slot] = items[i].key;
      *(items[i].id % 2 == 0 ? &span->start : &span->end) = slot;
    }
  canvas->n_slots = slot + 1;
  cw_spans_paint (canvas->spans, n, canvas->n_slots, canvas->winners);
}

void
cw_canvas_clear (CwCanvas *canvas)
{
  g_free (canvas->items);
  g_free (canvas->starts);
  g_free (canvas->winners);
  g_free (canvas->spans);
  *canvas = (CwCanvas){ 0 };
}

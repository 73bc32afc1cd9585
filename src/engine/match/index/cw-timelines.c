#include "match/index/cw-timelines.h"

#define CANCEL_STRIDE 4096

/* From this day on, until the next change, this row wins. */
typedef struct
{
  guint32 day;
  gint32 row;
} Change;

struct _CwTimelines
{
  guint32 *starts; /* each group's first change, which is on day 0 */
  Change *changes;
};

CwTimelines *
cw_timelines_new (GArray *claims, guint n_groups, const CwPeriod *periods,
                  GCancellable *cancellable)
{
  g_autofree guint32 *starts = NULL;
  g_autofree gint32 *rows = cw_sort_claims (claims, n_groups, &starts);
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (CwSpan));
  g_auto (CwCanvas) canvas = { 0 };
  CwTimelines *timelines = g_new (CwTimelines, 1);
  guint n_changes = 0;

  timelines->starts = g_new (guint32, n_groups + 1);
  timelines->changes = g_new (Change, n_groups + 2 * (gsize) claims->len);
  for (guint group = 0; group < n_groups; group++)
    {
      if (group % CANCEL_STRIDE == 0 && g_cancellable_is_cancelled (cancellable))
        {
          cw_timelines_free (timelines);
          return NULL;
        }
      timelines->starts[group] = n_changes;
      if (starts[group] == starts[group + 1])
        {
          timelines->changes[n_changes++] = (Change){ 0, CW_NONE };
          continue;
        }

      g_array_set_size (spans, starts[group + 1] - starts[group]);
      for (guint i = 0; i < spans->len; i++)
        {
          gint32 row = rows[starts[group] + i];
          g_array_index (spans, CwSpan, i) =
              (CwSpan){ periods[row].from, periods[row].until + 1, row };
        }
      cw_canvas_paint (&canvas, (const CwSpan *) spans->data, spans->len);
      for (guint slot = 0; slot < canvas.n_slots && canvas.starts[slot] <= CW_LAST_DAY; slot++)
        if (slot == 0 || canvas.winners[slot] != canvas.winners[slot - 1])
          timelines->changes[n_changes++] = (Change){ canvas.starts[slot], canvas.winners[slot] };
    }
  timelines->starts[n_groups] = n_changes;
  timelines->changes = g_renew (Change, timelines->changes, n_changes);
  return timelines;
}

void
cw_timelines_free (CwTimelines *timelines)
{
  g_free (timelines->starts);
  g_free (timelines->changes);
  g_free (timelines);
}

gint32
cw_timelines_find (const CwTimelines *timelines, guint group, guint32 day)
{
  gsize at = timelines->starts[group];
  for (gsize width = timelines->starts[group + 1] - at; width > 1; width -= width / 2)
    at += -(gsize) (timelines->changes[at + width / 2].day <= day) & (width / 2);
  return timelines->changes[at].row;
}

/* A segment tree over the slots, with a timeline of span numbers in each node. */
typedef struct
{
  guint32 lowest; /* the nearest node that has claims, this one or above it; 0 for none */
  guint32 best;   /* the earliest span here or above */
} Node;

struct _CwCover
{
  guint n_leaves;
  Node *nodes;
  CwTimelines *timelines;
  gint32 *rows; /* of the spans */
};

/* Skip a span whose period lies within that of the span before it: it could never win here. */
static void
claim_node (GArray *claims, Node *nodes, gint32 *latest, const CwPeriod *periods, CwClaim claim)
{
  Node *node = &nodes[claim.group];
  if (node->lowest == 0)
    *node = (Node){ claim.group, claim.row };
  else if (cw_period_holds (periods[latest[claim.group]], periods[claim.row].from) &&
           cw_period_holds (periods[latest[claim.group]], periods[claim.row].until))
    return;
  latest[claim.group] = claim.row;
  g_array_append_val (claims, claim);
}

CwCover *
cw_cover_new (const CwSpan *spans, guint n, guint n_slots, const CwPeriod *periods,
              GCancellable *cancellable)
{
  CwCover *cover = g_new0 (CwCover, 1);
  cover->n_leaves = 1U << g_bit_storage (n_slots - 1);
  cover->nodes = g_new0 (Node, 2 * cover->n_leaves);
  cover->rows = g_new (gint32, n);

  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (CwClaim));
  g_autofree gint32 *latest = g_new (gint32, 2 * cover->n_leaves);
  g_autofree CwPeriod *span_periods = g_new (CwPeriod, n);
  for (guint i = 0; i < n && (i % CANCEL_STRIDE != 0 || !g_cancellable_is_cancelled (cancellable));
       i++)
    {
      cover->rows[i] = spans[i].row;
      span_periods[i] = periods[spans[i].row];
      for (guint left = cover->n_leaves + spans[i].start, right = cover->n_leaves + spans[i].end;
           left < right; left /= 2, right /= 2)
        {
          if (left % 2 == 1)
            claim_node (claims, cover->nodes, latest, span_periods, (CwClaim){ left++, i });
          if (right % 2 == 1)
            claim_node (claims, cover->nodes, latest, span_periods, (CwClaim){ --right, i });
        }
    }

  cover->nodes[0].best = G_MAXUINT32;
  for (guint i = 1; i < 2 * cover->n_leaves; i++)
    if (cover->nodes[i].lowest == 0)
      cover->nodes[i] = cover->nodes[i / 2];
    else
      cover->nodes[i].best = MIN (cover->nodes[i].best, cover->nodes[i / 2].best);

  cover->timelines = cw_timelines_new (claims, 2 * cover->n_leaves, span_periods, cancellable);
  if (cover->timelines == NULL)
    g_clear_pointer (&cover, cw_cover_free);
  return cover;
}

void
cw_cover_free (CwCover *cover)
{
  g_clear_pointer (&cover->timelines, cw_timelines_free);
  g_free (cover->nodes);
  g_free (cover->rows);
  g_free (cover);
}

void
cw_cover_find_all (const CwCover *cover, const guint32 *slots, const guint32 *days, guint n,
                   gint32 *rows)
{
  for (guint i = 0; i < n; i++)
    {
      guint32 best = G_MAXUINT32;
      for (Node node = cover->nodes[cover->n_leaves + slots[i]]; node.best < best;
           node = cover->nodes[node.lowest / 2])
        {
          guint32 span = cw_timelines_find (cover->timelines, node.lowest, days[i]);
          best = MIN (best, span);
        }
      rows[i] = best != G_MAXUINT32 ? cover->rows[best] : CW_NONE;
    }
}

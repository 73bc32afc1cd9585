#include "run/values/cw-record-spans.h"

#include "match/index/cw-scale.h"
#include "table/cw-value.h"

typedef struct
{
  CwText text;
  gboolean is_ordered; /* its column has a type, which can read it */
  CwValue value;
} Cell;

typedef struct
{
  guint width; /* the field's own cell, then the tested ones */
  Cell *cells; /* by entry */
} Records;

typedef struct
{
  guint64 count;
  CwOutcome outcome;
  CwAmount amount;
  guint start, end; /* its entries, among the sorted ones */
} Span;

static gboolean
is_ordered (const CwFieldCounts *counts, guint place)
{
  CwValueType type = counts->rows->schema->columns[counts->columns[place]].type;
  return type != CW_VALUE_TEXT && type != CW_VALUE_BOOLEAN;
}

static Cell *
read_cells (const CwValueList *list, guint width)
{
  const CwFieldCounts *counts = list->counts;
  const CwSchema *schema = counts->rows->schema;
  Cell *cells = g_new0 (Cell, (gsize) list->n * width), *cell = cells;
  for (guint i = 0; i < list->n; i++)
    for (guint place = 0; place < width; place++, cell++)
      {
        guint column = counts->columns[place];
        cell->text = cw_table_get (counts->rows, list->outcomes[i].row, column);
        cell->is_ordered = is_ordered (counts, place) &&
                           cw_value_parse (cw_text_trim (cell->text), schema->columns[column].type,
                                           &schema->notation, &cell->value);
      }
  return cells;
}

static const Cell *
get_cells (const Records *records, guint entry)
{
  return records->cells + (gsize) entry * records->width;
}

static int
compare_texts (const Records *records, guint a, guint b)
{
  const Cell *x = get_cells (records, a), *y = get_cells (records, b);
  int order = 0;
  for (guint i = 0; i < records->width && order == 0; i++)
    order = x[i].is_ordered || y[i].is_ordered ? x[i].is_ordered - y[i].is_ordered
                                               : cw_key_compare (x[i].text, y[i].text);
  return order;
}

/* The field's own cell comes last, since it need not be tested. */
static int
compare_records_cb (gconstpointer a, gconstpointer b, gpointer data)
{
  const Records *records = data;
  const Cell *x = get_cells (records, *(const guint *) a),
             *y = get_cells (records, *(const guint *) b);
  int order = compare_texts (records, *(const guint *) a, *(const guint *) b);
  for (guint i = 1; i <= records->width && order == 0; i++)
    {
      guint place = i % records->width;
      if (x[place].is_ordered)
        order = (x[place].value > y[place].value) - (x[place].value < y[place].value);
    }
  return order;
}

static gboolean
have_same_outcome (const CwOutcome *a, const CwOutcome *b)
{
  return a->rule == b->rule && (a->rule < 0 || cw_text_equal (a->result, b->result));
}

/* The first entry of a span, which is its most frequent, stands for it. */
static GArray *
find_spans (const CwValueList *list, const Records *records, const guint *sorted)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (Span));
  for (guint start = 0, end = 0; start < list->n; start = end)
    {
      Span span = { .start = start };
      guint first = sorted[start];
      for (; end < list->n && compare_texts (records, first, sorted[end]) == 0 &&
             have_same_outcome (&list->outcomes[first], &list->outcomes[sorted[end]]);
           end++)
        {
          first = MIN (first, sorted[end]);
          span.count += list->values[sorted[end]].count;
          if (list->amounts != NULL)
            cw_amount_add (&span.amount, list->amounts[sorted[end]]);
        }
      span.end = end;
      span.outcome = list->outcomes[first];
      g_array_append_val (spans, span);
    }
  return spans;
}

static int
compare_spans_cb (gconstpointer a, gconstpointer b)
{
  const Span *x = a, *y = b;
  if (x->count != y->count)
    return x->count > y->count ? -1 : 1;
  return (int) x->outcome.row - (int) y->outcome.row;
}

static CwText
spell_range (const Records *records, const guint *entries, guint n, guint place, CwArena *arena)
{
  const Cell *low = get_cells (records, entries[0]) + place, *high = low;
  for (guint i = 1; i < n && low->is_ordered; i++)
    {
      const Cell *cell = get_cells (records, entries[i]) + place;
      low = cell->value < low->value ? cell : low;
      high = cell->value > high->value ? cell : high;
    }
  if (low == high)
    return low->text;
  g_autoptr (GString) range = g_string_new_len (low->text.data, (gssize) low->text.len);
  g_string_append_len (g_string_append (range, ".."), high->text.data, (gssize) high->text.len);
  return cw_arena_copy (arena, (CwText){ range->str, range->len });
}

void
cw_value_list_join_spans (CwValueList *list)
{
  guint n_keys = list->counts->n_keys;
  gboolean has_order = FALSE;
  for (guint place = 0; place <= n_keys; place++)
    has_order |= is_ordered (list->counts, place);
  if (!has_order || n_keys == 0)
    return;

  g_autofree Cell *cells = read_cells (list, 1 + n_keys);
  Records records = { 1 + n_keys, cells };
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint), list->n);
  for (guint i = 0; i < list->n; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_records_cb, &records);
  const guint *sorted = (const guint *) order->data;
  g_autoptr (GArray) spans = find_spans (list, &records, sorted);
  g_array_sort (spans, compare_spans_cb);

  list->span_rows = g_new (guint, list->n);
  list->span_starts = g_new0 (guint, spans->len + 1);
  for (guint i = 0, n = 0; i < spans->len; list->span_starts[++i] = n)
    for (guint at = g_array_index (spans, Span, i).start; at < g_array_index (spans, Span, i).end;
         at++)
      list->span_rows[n++] = list->outcomes[sorted[at]].row;

  /* Each entry keeps its own room for keys and an amount. */
  list->n = spans->len;
  for (guint i = 0; i < list->n; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      CwValueCount *value = &list->values[i];
      for (guint place = 0; place <= n_keys; place++)
        *(place == 0 ? &value->value : &list->keys[(gsize) i * n_keys + place - 1]) = spell_range (
            &records, sorted + span->start, span->end - span->start, place, &list->arena);
      value->count = span->count;
      list->outcomes[i] = span->outcome;
      if (list->amounts != NULL)
        list->amounts[i] = span->amount;
    }
}

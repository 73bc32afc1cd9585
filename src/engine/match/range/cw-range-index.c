/* The sorted bounds cut all values into slots, and each row covers a span of slots.
 *
 * A row with no high bound (an open row) ends where a greater low bound starts. So each slot first
 * takes the open row with the greatest low. Between that row and the bounded ones, the earliest in
 * the table wins.
 *
 * A row such as 60+ (an endless row) is not ended by bounded ones, but of 18+ and 65+ the greater
 * must win wherever it stands. So these contend in the same way, in a layer of their own. */

#include "config.h"

#include "match/range/cw-range-index.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/index/cw-scale.h"
#include "match/index/cw-sort.h"
#include "match/range/cw-range-list.h"

enum
{
  HAS_LOW = 1 << 0,
  HAS_HIGH = 1 << 1,
  BOUNDED = HAS_LOW | HAS_HIGH,
  OPEN = HAS_LOW,
  ENDLESS = HAS_LOW | 1 << 2,
};

/* The shape of the rows that can win in each layer. */
static const guint layer_shapes[] = { OPEN, ENDLESS };
#define N_LAYERS G_N_ELEMENTS (layer_shapes)

struct _CwRangeIndex
{
  const CwRules *rules;
  CwValueType type;
  CwScale *scale;
  GHashTable *whole_rows; /* (nullable): the shapes of those whose low cell is a whole range */

  gint32 *winners; /* by slot */
  gint32 default_row;

  /* In place of those two, by day. Each is (nullable). */
  CwCover *bounded, *layers[N_LAYERS];
  CwTimelines *defaults;

  CwRangeList *all_bounded, *all_layers[N_LAYERS]; /* (nullable): for "several" */
};

typedef struct
{
  CwRangeIndex *ranges;
  CwRules *rules;
  gboolean takes_notes;
  const CwBoundsReading *reading;

  /* Each span has two points, in one of these: where it starts, and where it has ended. */
  CwSpan *spans;
  guint8 *shapes;
  guint n_spans;
  CwColumn *keys;
  CwValue *values;

  GArray *defaults; /* (element-type CwClaim) */
  CwArena scratch;
} Builder;

static const CwNoteType inside = {
  .format = N_ ("%s can never win: its range lies inside others, starting with rule %u."),
  .table_format = N_ ("%s can never win: its range lies inside others, starting with row %u."),
  .fatal = TRUE,
  .unless_joined = TRUE,
};

static const CwNoteType holds_nothing = {
  .format = N_ ("%s can never win: its high bound equals its low one, and is excluded."),
  .fatal = TRUE,
};

static const CwNoteType second_default = {
  .format = N_ ("%s can never win: it has no bounds, and rule %u is already the default."),
  .table_format = N_ ("%s can never win: it has no bounds, and row %u is already the default."),
  .fatal = TRUE,
};

static const CwNoteType gap = {
  .format = N_ ("%s leaves a gap before rule %u: no range holds the values between them."),
  .table_format = N_ ("%s leaves a gap before row %u: no range holds the values between them."),
};

void
cw_range_index_free (CwRangeIndex *ranges)
{
  g_clear_pointer (&ranges->scale, cw_scale_free);
  g_clear_pointer (&ranges->all_bounded, cw_range_list_free);
  g_clear_pointer (&ranges->bounded, cw_cover_free);
  for (guint l = 0; l < N_LAYERS; l++)
    {
      g_clear_pointer (&ranges->all_layers[l], cw_range_list_free);
      g_clear_pointer (&ranges->layers[l], cw_cover_free);
    }
  g_clear_pointer (&ranges->whole_rows, g_hash_table_unref);
  g_clear_pointer (&ranges->defaults, cw_timelines_free);
  g_free (ranges->winners);
  g_free (ranges);
}

static void
builder_clear (Builder *builder)
{
  g_free (builder->spans);
  g_free (builder->values);
  cw_column_unref (builder->keys);
  g_free (builder->shapes);
  g_array_unref (builder->defaults);
  cw_arena_clear (&builder->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static void
add_span (Builder *builder, gint32 row, guint shape)
{
  builder->shapes[builder->n_spans] = shape;
  builder->spans[builder->n_spans++].row = row;
}

static inline guint
shape_of (CwText low, CwText high)
{
  return (low.len > 0 ? HAS_LOW : 0) | (high.len > 0 ? HAS_HIGH : 0);
}

static gboolean
add_keys (Builder *builder, gint32 row, CwText low, CwText high, GError **error)
{
  CwRules *rules = builder->rules;
  cw_arena_reset (&builder->scratch);
  CwText start = cw_arena_key (&builder->scratch, low, rules->key_flags);
  CwText end = cw_arena_key (&builder->scratch, high.len > 0 ? high : low, rules->key_flags);

  /* No text has the byte 0xff, so it comes after all that starts with the high bound. */
  ((char *) end.data)[end.len++] = (char) 0xff;
  if (cw_key_compare (start, end) > 0)
    return cw_row_range_fail_reversed (rules, row, low, high, error);
  if (builder->keys->ends[builder->keys->n_rows] + start.len + end.len > CW_MAX_TABLE_BYTES)
    return cw_rules_fail (rules, row, CW_ERROR_LIMIT, NULL, error,
                          _ ("The bounds are past the limit of 2 GiB for a replacement table."));

  /* An empty low bound is filled in later. Among the points it would spoil their common prefix. */
  cw_column_append (builder->keys, low.len > 0 ? start : end, FALSE);
  cw_column_append (builder->keys, end, FALSE);
  add_span (builder, row, shape_of (low, high));
  return TRUE;
}

static void
add_limits (Builder *builder, gint32 row, guint shape, CwValue from, CwValue until)
{
  builder->values[2 * builder->n_spans] = shape & HAS_LOW ? from : until;
  builder->values[2 * builder->n_spans + 1] = shape & HAS_HIGH ? until : from;
  add_span (builder, row, shape);
}

static gboolean
add_values (Builder *builder, gint32 row, CwText low, CwText high, GError **error)
{
  CwRangeIndex *ranges = builder->ranges;
  CwRowRange range;
  CwValue from, until;
  if (!cw_row_range_read (&range, builder->rules, row, low, high, builder->reading, error))
    return FALSE;
  cw_range_get_limits (&range.ends, ranges->type, &from, &until);

  guint shape = shape_of (range.ends.low.text, range.ends.high.text);
  if (range.is_whole)
    {
      shape = shape == OPEN ? ENDLESS : shape;
      if (ranges->whole_rows == NULL)
        ranges->whole_rows = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (ranges->whole_rows, GINT_TO_POINTER (row), GUINT_TO_POINTER (shape));
    }

  /* A range of the whole day has no limits, but its low bound still ends an open row. */
  gboolean is_whole_day = shape == BOUNDED && from == CW_VALUE_LEAST;
  if (is_whole_day)
    from = until = range.ends.low.at;
  if (from <= until && !is_whole_day)
    add_limits (builder, row, shape, from, until);
  else if (ranges->type == CW_VALUE_TIME)
    {
      add_limits (builder, row, BOUNDED, from, CW_NANOSECONDS_IN_DAY + 1);
      add_limits (builder, row, HAS_HIGH, 0, until);
    }
  else
    return cw_row_range_fail_reversed (builder->rules, row, range.ends.low.text,
                                       range.ends.high.text, error);
  return TRUE;
}

static void
add_default (Builder *builder, gint32 row)
{
  GArray *defaults = builder->defaults;
  gint32 last =
      defaults->len > 0 ? g_array_index (defaults, CwClaim, defaults->len - 1).row : CW_NONE;
  CwClaim claim = { 0, row };
  if (builder->takes_notes && last != CW_NONE && cw_rules_hides (builder->rules, last, row))
    cw_rules_note (builder->rules, &second_default, row, last);
  else
    g_array_append_val (defaults, claim);
}

/* Adds a row of a text field, with its bounds read as another type. A word is then an open end.
 * With any other bound that cannot be read, the row holds nothing. */
static gboolean
add_reread (Builder *builder, gint32 row, CwText low, CwText high, GError **error)
{
  const CwBoundsReading *reading = builder->reading;
  CwBound bound;
  low.len *= cw_text_has_digit (low);
  high.len *= cw_text_has_digit (high);
  return shape_of (low, high) == 0 ||
         (low.len > 0 && !cw_low_cell_is_of (low, reading->type, &reading->notation)) ||
         (high.len > 0 && !cw_bound_parse (high, reading->type, &reading->notation, &bound)) ||
         add_values (builder, row, low, high, error);
}

static gboolean
add_row (Builder *builder, gint32 row, GError **error)
{
  const CwRules *rules = builder->rules;
  CwValueType type = builder->ranges->type;
  if (rules->type == CW_VALUE_TEXT && cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    return TRUE;

  CwText low = cw_rules_get (rules, row, CW_USAGE_LOW);
  CwText high = cw_rules_get (rules, row, CW_USAGE_HIGH);
  if (shape_of (low, high) != 0)
    return (type == CW_VALUE_TEXT ? add_keys
            : type == rules->type ? add_values
                                  : add_reread) (builder, row, low, high, error);
  if (!cw_rules_has (rules, row, CW_USAGE_VALUE))
    add_default (builder, row);
  return TRUE;
}

static void
place_spans (Builder *builder)
{
  CwRangeIndex *ranges = builder->ranges;
  gboolean text = builder->ranges->type == CW_VALUE_TEXT;
  g_autofree guint32 *slots = g_new (guint32, 2 * builder->n_spans);

  ranges->scale = text ? cw_scale_new_for_keys (builder->keys, slots)
                       : cw_scale_new_for_values (builder->values, 2 * builder->n_spans, slots);
  g_clear_pointer (&builder->values, g_free);
  for (guint i = 0; i < builder->n_spans; i++)
    {
      CwSpan *span = &builder->spans[i];
      guint shape = builder->shapes[i];
      span->start = shape & HAS_LOW ? slots[2 * i] : 0;
      span->end =
          text || (shape & HAS_HIGH) ? slots[2 * i + 1] : cw_scale_get_n_slots (ranges->scale);
    }
}

/* The rows of the @wanted shape in the order in which they contend. Among numbers the low of any
 * row ends an open one, and that of an open row an endless one. So those take part, though their
 * wins count for nothing. Returns: (transfer full) (nullable) (element-type CwSpan): NULL where no
 * row has that shape */
static GArray *
list_layer_spans (const Builder *builder, guint wanted)
{
  if (builder->n_spans == 0 || memchr (builder->shapes, (int) wanted, builder->n_spans) == NULL)
    return NULL;

  const CwRangeIndex *ranges = builder->ranges;
  gboolean text = builder->ranges->type == CW_VALUE_TEXT;
  g_autofree CwSortItem *items = g_new (CwSortItem, builder->n_spans);
  guint n = 0;

  for (guint i = 0; i < builder->n_spans; i++)
    {
      guint shape = builder->shapes[i];
      if (!(shape & HAS_HIGH) || (!text && wanted == OPEN && shape == BOUNDED))
        items[n++] = (CwSortItem){
          (guint64) ~builder->spans[i].start << 32 | (guint32) (shape != wanted) << 31 | i, i
        };
    }
  cw_sort_items (items, n);

  GArray *spans = g_array_sized_new (FALSE, FALSE, sizeof (CwSpan), n);
  for (guint i = 0; i < n; i++)
    {
      CwSpan span = builder->spans[items[i].id];
      if (!text)
        span.end = cw_scale_get_n_slots (ranges->scale);
      g_array_append_val (spans, span);
    }
  return spans;
}

/* Returns: (transfer full) (element-type CwSpan) */
static GArray *
list_bounded_spans (const Builder *builder)
{
  GArray *spans = g_array_sized_new (FALSE, FALSE, sizeof (CwSpan), builder->n_spans);
  for (guint i = 0; i < builder->n_spans; i++)
    if (builder->shapes[i] & HAS_HIGH)
      g_array_append_val (spans, builder->spans[i]);
  return spans;
}

static inline gboolean
counts_in_layer (const CwRangeIndex *ranges, gint32 row, guint layer)
{
  guint shape =
      ranges->whole_rows != NULL
          ? GPOINTER_TO_UINT (g_hash_table_lookup (ranges->whole_rows, GINT_TO_POINTER (row)))
          : 0;
  return shape != 0
             ? shape == layer_shapes[layer]
             : layer_shapes[layer] == OPEN && !cw_rules_has (ranges->rules, row, CW_USAGE_HIGH);
}

/* Puts each of the @n winners of a layer in place of a later row among @rows. */
static void
settle (const CwRangeIndex *ranges, guint layer, const gint32 *winners, guint n, gint32 *rows)
{
  for (guint i = 0; i < n; i++)
    if (winners[i] != CW_NONE && cw_rules_precedes (ranges->rules, winners[i], rows[i]) &&
        counts_in_layer (ranges, winners[i], layer))
      rows[i] = winners[i];
}

static void
note_hidden (CwRules *rules, const CwSpan *spans, guint n, const gint32 *winners, guint n_slots)
{
  for (guint slot = 0; slot < n_slots; slot++)
    if (winners[slot] != CW_NONE)
      rules->can_win[winners[slot]] = TRUE;
  for (const CwSpan *span = spans; span < spans + n; span++)
    if (span->start == span->end)
      cw_rules_note (rules, &holds_nothing, span->row, span->row);
    else if (!rules->can_win[span->row] && cw_rules_hides (rules, winners[span->start], span->row))
      cw_rules_note (rules, &inside, span->row, winners[span->start]);
}

static void
note_gaps (CwRules *rules, const gint32 *winners, guint n_slots)
{
  gint32 before = CW_NONE;
  for (guint slot = 0; slot < n_slots; slot++)
    if (winners[slot] != CW_NONE)
      {
        /* A range over midnight stands at both ends. */
        if (before != CW_NONE && before != winners[slot] && winners[slot - 1] == CW_NONE)
          cw_rules_note (rules, &gap, before, winners[slot]);
        before = winners[slot];
      }
}

static void
index_for_one_day (Builder *builder, GArray *bounded, GArray **layers)
{
  CwRangeIndex *ranges = builder->ranges;
  guint n_slots = cw_scale_get_n_slots (ranges->scale);

  ranges->winners = g_new (gint32, n_slots);
  cw_spans_paint ((const CwSpan *) bounded->data, bounded->len, n_slots, ranges->winners);
  for (guint l = 0; l < N_LAYERS; l++)
    if (layers[l] != NULL)
      {
        g_autofree gint32 *winners = g_new (gint32, n_slots);
        cw_spans_paint ((const CwSpan *) layers[l]->data, layers[l]->len, n_slots, winners);
        settle (ranges, l, winners, n_slots, ranges->winners);
      }
  if (builder->defaults->len > 0)
    ranges->default_row = g_array_index (builder->defaults, CwClaim, 0).row;

  if (!builder->takes_notes)
    return;
  note_hidden (builder->rules, builder->spans, builder->n_spans, ranges->winners, n_slots);
  if (builder->ranges->type != CW_VALUE_TEXT)
    note_gaps (builder->rules, ranges->winners, n_slots);
}

/* Only rows with the same period are sure to be in force together. */
static void
note_hidden_in_revisions (CwRules *rules, const CwSpan *spans, guint n)
{
  g_auto (CwCanvas) canvas = { 0 };
  for (guint first = 0, end = 0; first < n; first = end)
    {
      while (end < n && memcmp (&rules->periods[spans[end].row], &rules->periods[spans[first].row],
                                sizeof (CwPeriod)) == 0)
        end++;
      cw_canvas_paint (&canvas, spans + first, end - first);
      note_hidden (rules, canvas.spans, end - first, canvas.winners, canvas.n_slots);
    }
}

static void
index_by_day (Builder *builder, GArray *bounded, GArray **layers, GCancellable *cancellable)
{
  CwRangeIndex *ranges = builder->ranges;
  const CwPeriod *periods = builder->rules->periods;
  guint n_slots = cw_scale_get_n_slots (ranges->scale);

  if (builder->takes_notes)
    note_hidden_in_revisions (builder->rules, (const CwSpan *) bounded->data, bounded->len);
  ranges->bounded =
      cw_cover_new ((const CwSpan *) bounded->data, bounded->len, n_slots, periods, cancellable);
  for (guint l = 0; l < N_LAYERS; l++)
    if (layers[l] != NULL)
      ranges->layers[l] = cw_cover_new ((const CwSpan *) layers[l]->data, layers[l]->len, n_slots,
                                        periods, cancellable);
  if (builder->defaults->len > 0)
    ranges->defaults = cw_timelines_new (builder->defaults, 1, periods, cancellable);
}

/* A join takes every prefix, and every endless row, that holds the cell. */
static void
list_for_several (CwRangeIndex *ranges, GArray *bounded, GArray **layers)
{
  const CwRules *rules = ranges->rules;
  ranges->all_bounded = cw_range_list_new (rules, bounded, FALSE);
  for (guint l = 0; l < N_LAYERS; l++)
    {
      gboolean nested = rules->several == CW_SEVERAL_JOIN &&
                        (ranges->type == CW_VALUE_TEXT || layer_shapes[l] == ENDLESS);
      if (layers[l] != NULL)
        ranges->all_layers[l] = cw_range_list_new (rules, layers[l], !nested);
    }
}

CwRangeIndex *
cw_range_index_new (CwRules *rules, const CwBoundsReading *reading, GCancellable *cancellable,
                    GError **error)
{
  CwValueType type = reading->type;
  gsize most_spans = (gsize) rules->n_tried * (type == CW_VALUE_TIME ? 2 : 1);
  g_autoptr (CwRangeIndex) ranges = g_new0 (CwRangeIndex, 1);
  g_auto (Builder) builder = {
    .ranges = ranges,
    .rules = rules,
    .takes_notes = type == rules->type,
    .reading = reading,
    .spans = g_new (CwSpan, most_spans),
    .keys = cw_column_new (),
    .values = g_new (CwValue, type != CW_VALUE_TEXT ? 2 * most_spans : 0),
    .shapes = g_new (guint8, most_spans),
    .defaults = g_array_new (FALSE, FALSE, sizeof (CwClaim)),
  };
  ranges->rules = rules;
  ranges->type = type;
  ranges->default_row = CW_NONE;

  for (guint i = 0; i < rules->n_tried; i++)
    if (cw_cancelled_at (i, cancellable, error) || !add_row (&builder, rules->tried[i], error))
      return NULL;
  place_spans (&builder);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_autoptr (GArray) bounded = list_bounded_spans (&builder);
  g_autoptr (GArray) open = list_layer_spans (&builder, OPEN);
  g_autoptr (GArray) endless = list_layer_spans (&builder, ENDLESS);
  GArray *layers[N_LAYERS] = { open, endless };
  if (rules->by_day)
    index_by_day (&builder, bounded, layers, cancellable);
  else
    index_for_one_day (&builder, bounded, layers);
  if (rules->several != CW_SEVERAL_FIRST && type == rules->type)
    list_for_several (ranges, bounded, layers);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&ranges);
}

static void
find_by_day (const CwRangeIndex *ranges, const CwProbe *probe, const guint32 *slots, gint32 *rows)
{
  gint32 winners[CW_PROBE_SIZE];
  cw_cover_find_all (ranges->bounded, slots, probe->days, probe->n, rows);
  for (guint l = 0; l < N_LAYERS; l++)
    if (ranges->layers[l] != NULL)
      {
        cw_cover_find_all (ranges->layers[l], slots, probe->days, probe->n, winners);
        settle (ranges, l, winners, probe->n, rows);
      }
}

static inline void
locate (const CwRangeIndex *ranges, const CwProbe *probe, guint32 *slots)
{
  if (ranges->type == CW_VALUE_TEXT)
    cw_scale_locate_keys (ranges->scale, probe->keys, probe->n, slots);
  else
    cw_scale_locate_values (ranges->scale, probe->values, probe->n, slots);
}

static inline gboolean
is_on_scale (const CwRangeIndex *ranges, const CwProbe *probe, guint i)
{
  return ranges->type == CW_VALUE_TEXT ? probe->keys[i].len > 0 : probe->forms[i] == CW_CELL_VALUE;
}

void
cw_range_index_find (const CwRangeIndex *ranges, const CwProbe *probe, gint32 *restrict rows)
{
  guint32 slots[CW_PROBE_SIZE];
  guint n = probe->n;

  locate (ranges, probe, slots);
  if (ranges->rules->by_day)
    find_by_day (ranges, probe, slots, rows);
  else
    for (guint i = 0; i < n; i++)
      rows[i] = ranges->winners[slots[i]];
  for (guint i = 0; i < n; i++)
    if (!is_on_scale (ranges, probe, i))
      rows[i] = CW_NONE;
}

void
cw_range_index_find_default (const CwRangeIndex *ranges, const CwProbe *probe, gint32 *rows)
{
  gboolean text = ranges->type == CW_VALUE_TEXT;
  if (ranges->defaults == NULL && ranges->default_row == CW_NONE)
    return;
  for (guint i = 0; i < probe->n; i++)
    if (rows[i] == CW_NONE && (text || probe->forms[i] != CW_CELL_UNREADABLE))
      rows[i] = ranges->defaults != NULL ? cw_timelines_find (ranges->defaults, 0, probe->days[i])
                                         : ranges->default_row;
}

void
cw_range_index_list_fits (const CwRangeIndex *ranges, const CwProbe *probe, GArray *fits)
{
  guint32 slots[CW_PROBE_SIZE];
  if (ranges->all_bounded == NULL || !is_on_scale (ranges, probe, 0))
    return;
  locate (ranges, probe, slots);
  cw_range_list_find (ranges->all_bounded, slots[0], probe->days[0], fits);
  for (guint l = 0; l < N_LAYERS; l++)
    {
      guint before = fits->len;
      if (ranges->all_layers[l] != NULL)
        cw_range_list_find (ranges->all_layers[l], slots[0], probe->days[0], fits);
      for (guint i = fits->len; i-- > before;)
        if (!counts_in_layer (ranges, g_array_index (fits, CwFit, i).row, l))
          g_array_remove_index_fast (fits, i);
    }
}

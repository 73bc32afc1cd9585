/* The sorted bounds cut all values into slots, and each row covers a span of slots.
 *
 * A row with no high bound (an open row) ends where a greater low bound starts. So each slot first
 * takes the open row with the greatest low. Between that row and the bounded ones, the earliest in
 * the table wins. */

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
  OPEN = HAS_LOW,
};

struct _CwRangeIndex
{
  const CwRules *rules;
  CwValueType type;
  CwScale *scale;

  gint32 *winners; /* by slot */
  gint32 default_row;

  /* In place of those two, by day. Each is (nullable). */
  CwCover *bounded, *open;
  CwTimelines *defaults;

  CwRangeList *all_bounded, *all_open; /* (nullable): for "several" */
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
  guint n_spans, n_open;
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
  g_clear_pointer (&ranges->all_open, cw_range_list_free);
  g_clear_pointer (&ranges->bounded, cw_cover_free);
  g_clear_pointer (&ranges->open, cw_cover_free);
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

static gboolean
fail_reversed (const CwRules *rules, guint row, GError **error)
{
  g_autofree char *low = cw_text_excerpt (cw_rules_get (rules, row, CW_USAGE_LOW));
  g_autofree char *high = cw_text_excerpt (cw_rules_get (rules, row, CW_USAGE_HIGH));
  cw_rules_fail (
      rules, row, CW_ERROR_RULE, "low", error,
      rules->type == CW_VALUE_TEXT
          ? _ ("The range holds nothing, because as text “%s” comes after “%s”. Swap the bounds or, to compare numbers or dates, set the column’s type.")
          : _ ("The range holds nothing, because “%s” is above “%s”. Swap the bounds."),
      low, high);

  CwValue from, to;
  if (rules->type == CW_VALUE_TEXT && error != NULL &&
      cw_value_parse (cw_text (low), CW_VALUE_REAL, &rules->table->schema->notation, &from) &&
      cw_value_parse (cw_text (high), CW_VALUE_REAL, &rules->table->schema->notation, &to) &&
      from <= to)
    cw_error_add_fix (*error, _ ("Read as Numbers"), "types", NULL, "real");
  return FALSE;
}

static gboolean
add_keys (Builder *builder, guint row, CwText low, CwText high, GError **error)
{
  CwRules *rules = builder->rules;
  cw_arena_reset (&builder->scratch);
  CwText start = cw_arena_key (&builder->scratch, low, rules->key_flags);
  CwText end = cw_arena_key (&builder->scratch, high.len > 0 ? high : low, rules->key_flags);

  /* No text has the byte 0xff, so it comes after all that starts with the high bound. */
  ((char *) end.data)[end.len++] = (char) 0xff;
  if (cw_key_compare (start, end) > 0)
    return fail_reversed (rules, row, error);
  if (builder->keys->ends[builder->keys->n_rows] + start.len + end.len > CW_MAX_TABLE_BYTES)
    return cw_rules_fail (rules, row, CW_ERROR_LIMIT, NULL, error,
                          _ ("The bounds are past the limit of 2 GiB for a replacement table."));

  /* An empty low bound is filled in later. Among the points it would spoil their common prefix. */
  cw_column_append (builder->keys, low.len > 0 ? start : end, FALSE);
  cw_column_append (builder->keys, end, FALSE);
  return TRUE;
}

/* Reads where a bound lies, and the first value beyond it. */
static gboolean
read_bound (const Builder *builder, guint row, CwUsage usage, CwValue *at, CwValue *beyond,
            GError **error)
{
  const CwBoundsReading *reading = builder->reading;
  CwText cell = cw_rules_get (builder->rules, row, usage);
  CwMoment moment;
  if (reading->type == CW_VALUE_DATE && cw_moment_parse (cell, &reading->notation, &moment))
    {
      *at = cw_clock_place (reading->clock, &moment);
      *beyond = cw_clock_place_after (reading->clock, &moment);
    }
  else if (cw_value_parse (cell, reading->type, &reading->notation, at))
    *beyond = *at + (reading->type == CW_VALUE_INTEGER ? CW_VALUE_ONE : 1);
  else
    return cw_rules_refuse_bound (builder->rules, row, usage, reading->type, error);
  return TRUE;
}

static gboolean
add_values (Builder *builder, guint row, guint shape, GError **error)
{
  const CwRules *rules = builder->rules;
  CwValue low = 0, high = 0, beyond = 0;
  if (((shape & HAS_LOW) && !read_bound (builder, row, CW_USAGE_LOW, &low, &beyond, error)) ||
      ((shape & HAS_HIGH) && !read_bound (builder, row, CW_USAGE_HIGH, &high, &beyond, error)))
    return FALSE;
  if (rules->type == CW_VALUE_TEXT || !rules->options->exclude_high)
    high = beyond;
  if (shape == (HAS_LOW | HAS_HIGH) && (low >= beyond || low > high))
    return fail_reversed (rules, row, error);

  builder->values[2 * builder->n_spans] = shape & HAS_LOW ? low : high;
  builder->values[2 * builder->n_spans + 1] = shape & HAS_HIGH ? high : low;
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

/* The shape of a row of a text field, once its bounds are read as numbers or dates. A word is
 * then an open end. With any other bound that cannot be read, the row holds nothing. */
static guint
reread_shape (const Builder *builder, CwText low, CwText high)
{
  const CwBoundsReading *reading = builder->reading;
  guint shape = (cw_text_has_digit (low) ? HAS_LOW : 0) | (cw_text_has_digit (high) ? HAS_HIGH : 0);
  CwValue value;
  if (((shape & HAS_LOW) && !cw_value_parse (low, reading->type, &reading->notation, &value)) ||
      ((shape & HAS_HIGH) && !cw_value_parse (high, reading->type, &reading->notation, &value)))
    return 0;
  return shape;
}

static gboolean
add_row (Builder *builder, gint32 row, GError **error)
{
  const CwRules *rules = builder->rules;
  gboolean text = builder->ranges->type == CW_VALUE_TEXT;
  if (rules->type == CW_VALUE_TEXT && cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    return TRUE;

  CwText low = cw_rules_get (rules, row, CW_USAGE_LOW);
  CwText high = cw_rules_get (rules, row, CW_USAGE_HIGH);
  guint shape = (low.len > 0 ? HAS_LOW : 0) | (high.len > 0 ? HAS_HIGH : 0);
  if (shape == 0 && !cw_rules_has (rules, row, CW_USAGE_VALUE))
    add_default (builder, row);
  if (builder->ranges->type != rules->type)
    shape = reread_shape (builder, low, high);
  if (shape == 0)
    return TRUE;
  if (!(text ? add_keys (builder, row, low, high, error) : add_values (builder, row, shape, error)))
    return FALSE;
  builder->shapes[builder->n_spans] = shape;
  builder->spans[builder->n_spans++].row = row;
  builder->n_open += shape == OPEN;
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
      span->end = text || shape != OPEN ? slots[2 * i + 1] : cw_scale_get_n_slots (ranges->scale);
    }
}

/* The open rows in the order in which they contend. Among numbers the low of a bounded row ends an
 * open one too, so it takes part, though its win counts for nothing.
 * Returns: (transfer full) (element-type CwSpan) */
static GArray *
list_open_spans (const Builder *builder)
{
  const CwRangeIndex *ranges = builder->ranges;
  gboolean text = builder->ranges->type == CW_VALUE_TEXT;
  g_autofree CwSortItem *items = g_new (CwSortItem, builder->n_spans);
  guint n = 0;

  for (guint i = 0; i < builder->n_spans; i++)
    {
      guint shape = builder->shapes[i];
      if (shape == OPEN || (!text && (shape & HAS_LOW)))
        items[n++] = (CwSortItem){
          (guint64) ~builder->spans[i].start << 32 | (guint32) (shape != OPEN) << 31 | i, i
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
  GArray *spans =
      g_array_sized_new (FALSE, FALSE, sizeof (CwSpan), builder->n_spans - builder->n_open);
  for (guint i = 0; i < builder->n_spans; i++)
    if (builder->shapes[i] != OPEN)
      g_array_append_val (spans, builder->spans[i]);
  return spans;
}

static inline gint32
settle (const CwRangeIndex *ranges, gint32 bounded, gint32 open)
{
  return open != CW_NONE && !cw_rules_has (ranges->rules, open, CW_USAGE_HIGH) &&
                 cw_rules_precedes (ranges->rules, open, bounded)
             ? open
             : bounded;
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
        if (before != CW_NONE && winners[slot - 1] == CW_NONE)
          cw_rules_note (rules, &gap, before, winners[slot]);
        before = winners[slot];
      }
}

static void
index_for_one_day (Builder *builder, GArray *bounded, GArray *open)
{
  CwRangeIndex *ranges = builder->ranges;
  guint n_slots = cw_scale_get_n_slots (ranges->scale);

  ranges->winners = g_new (gint32, n_slots);
  cw_spans_paint ((const CwSpan *) bounded->data, bounded->len, n_slots, ranges->winners);
  if (open != NULL)
    {
      g_autofree gint32 *open_winners = g_new (gint32, n_slots);
      cw_spans_paint ((const CwSpan *) open->data, open->len, n_slots, open_winners);
      for (guint slot = 0; slot < n_slots; slot++)
        ranges->winners[slot] = settle (ranges, ranges->winners[slot], open_winners[slot]);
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
index_by_day (Builder *builder, GArray *bounded, GArray *open, GCancellable *cancellable)
{
  CwRangeIndex *ranges = builder->ranges;
  const CwPeriod *periods = builder->rules->periods;
  guint n_slots = cw_scale_get_n_slots (ranges->scale);

  if (builder->takes_notes)
    note_hidden_in_revisions (builder->rules, (const CwSpan *) bounded->data, bounded->len);
  ranges->bounded =
      cw_cover_new ((const CwSpan *) bounded->data, bounded->len, n_slots, periods, cancellable);
  if (open != NULL)
    ranges->open =
        cw_cover_new ((const CwSpan *) open->data, open->len, n_slots, periods, cancellable);
  if (builder->defaults->len > 0)
    ranges->defaults = cw_timelines_new (builder->defaults, 1, periods, cancellable);
}

CwRangeIndex *
cw_range_index_new (CwRules *rules, const CwBoundsReading *reading, GCancellable *cancellable,
                    GError **error)
{
  CwValueType type = reading->type;
  g_autoptr (CwRangeIndex) ranges = g_new0 (CwRangeIndex, 1);
  g_auto (Builder) builder = {
    .ranges = ranges,
    .rules = rules,
    .takes_notes = type == rules->type,
    .reading = reading,
    .spans = g_new (CwSpan, rules->n_tried),
    .keys = cw_column_new (),
    .values = g_new (CwValue, type != CW_VALUE_TEXT ? 2 * rules->n_tried : 0),
    .shapes = g_new (guint8, rules->n_tried),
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
  g_autoptr (GArray) open = builder.n_open > 0 ? list_open_spans (&builder) : NULL;
  if (rules->by_day)
    index_by_day (&builder, bounded, open, cancellable);
  else
    index_for_one_day (&builder, bounded, open);
  if (rules->several != CW_SEVERAL_FIRST && type == rules->type)
    {
      ranges->all_bounded = cw_range_list_new (rules, bounded, FALSE);
      gboolean nested = type == CW_VALUE_TEXT && rules->several == CW_SEVERAL_JOIN;
      ranges->all_open = open != NULL ? cw_range_list_new (rules, open, !nested) : NULL;
    }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&ranges);
}

static void
find_by_day (const CwRangeIndex *ranges, const CwProbe *probe, const guint32 *slots, gint32 *rows)
{
  gint32 open[CW_PROBE_SIZE];
  cw_cover_find_all (ranges->bounded, slots, probe->days, probe->n, rows);
  if (ranges->open == NULL)
    return;
  cw_cover_find_all (ranges->open, slots, probe->days, probe->n, open);
  for (guint i = 0; i < probe->n; i++)
    rows[i] = settle (ranges, rows[i], open[i]);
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
  if (ranges->all_open != NULL)
    cw_range_list_find (ranges->all_open, slots[0], probe->days[0], fits);
}

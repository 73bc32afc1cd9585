/* Estimates the longest text that a join can make. Each rule is an interval on one axis, weighted
 * by the bytes of its result. Only overlapping rules can be joined, so the answer is the greatest
 * total weight at any point. */

#include "match/lookup/cw-weight.h"

#include "match/cw-probe.h"
#include "table/cw-value-range.h"

/* Bytes allowed for recording a hit, and for the separator of a join. */
#define OVERHEAD 4

#define SCALE_END ((CwValue) (~(__uint128_t) 0 >> 1))

/* Where a rule's span starts or, with a negative weight, ends. */
typedef struct
{
  CwValue at;
  gint32 group;
  gint32 weight;
} Step;

typedef struct
{
  const CwRules *rules;
  GArray *steps; /* (element-type Step) */
  CwArena scratch;
} Scale;

static gsize
weigh_row (const CwRules *rules, guint row)
{
  gsize weight = OVERHEAD;
  for (CwUsage usage = CW_USAGE_REPLACE; usage <= CW_USAGE_INFO; usage++)
    for (guint c = 0; c < rules->columns[usage].n; c++)
      weight += OVERHEAD + cw_table_get (rules->table, row, rules->columns[usage].numbers[c]).len;
  return MIN (weight, G_MAXINT32);
}

/* A point on the axis, the same for all texts that may fit one cell together with @text. */
static CwValue
place_value (Scale *scale, CwText text)
{
  const CwRules *rules = scale->rules;
  CwValue value;
  if (rules->type != CW_VALUE_TEXT &&
      cw_value_parse (text, rules->type, &rules->table->schema->notation, &value))
    return value;
  return cw_text_hash (
      cw_arena_key (&scale->scratch, text, CW_SAME_FOLD | CW_SAME_TRIM | CW_SAME_LOOSE));
}

/* Text is placed by its first bytes. */
static CwValue
place_bound (Scale *scale, CwText text, gboolean high)
{
  const CwRules *rules = scale->rules;
  CwValue value = 0;
  if (text.len == 0)
    return high ? SCALE_END : -SCALE_END;
  if (rules->type != CW_VALUE_TEXT)
    return place_value (scale, text);

  CwText key = cw_arena_key (&scale->scratch, text, rules->key_flags);
  for (gsize i = 0; i + 1 < sizeof value; i++)
    value = value << 8 | (i < key.len ? (guint8) key.data[i] : high ? 0xff : 0);
  return value;
}

static void
add_span (Scale *scale, guint index, CwValue from, CwValue to)
{
  const CwRules *rules = scale->rules;
  gint32 group = rules->groups != NULL ? rules->groups[index] : 0;
  gint32 weight = weigh_row (rules, rules->tried[index]);
  if (from > to) /* over midnight */
    {
      from = -SCALE_END;
      to = SCALE_END;
    }
  Step ends[] = { { from, group, weight }, { to, group, -weight } };
  g_array_append_vals (scale->steps, ends, G_N_ELEMENTS (ends));
}

static void
add_rule (Scale *scale, guint index)
{
  const CwRules *rules = scale->rules;
  guint row = rules->tried[index];
  CwText low = cw_rules_get (rules, row, CW_USAGE_LOW),
         high = cw_rules_get (rules, row, CW_USAGE_HIGH);
  CwRange range;

  if (cw_rules_has (rules, row, CW_USAGE_REGEX) || cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    add_span (scale, index, -SCALE_END, SCALE_END);
  else if (rules->type != CW_VALUE_TEXT && low.len > 0 &&
           cw_range_parse (low, rules->type, &rules->table->schema->notation, &range))
    add_span (scale, index, place_bound (scale, range.low.text, FALSE),
              place_bound (scale, range.high.text, TRUE));
  else if (high.len > 0)
    add_span (scale, index, place_bound (scale, low, FALSE), place_bound (scale, high, TRUE));
  else
    for (guint c = 0; c < MAX (rules->columns[CW_USAGE_VALUE].n, 1); c++)
      {
        CwText text =
            low.len > 0 || rules->columns[CW_USAGE_VALUE].n == 0
                ? low
                : cw_table_get (rules->table, row, rules->columns[CW_USAGE_VALUE].numbers[c]);
        CwValue point = text.len > 0 ? place_value (scale, text) : 0;
        if (text.len > 0 || c == 0)
          add_span (scale, index, point, point);
      }
}

static int
compare_steps (gconstpointer a, gconstpointer b)
{
  const Step *x = a, *y = b;
  if (x->group != y->group)
    return x->group - y->group;
  return x->at != y->at ? (x->at > y->at) - (x->at < y->at) : (x->weight < 0) - (y->weight < 0);
}

static gsize
weigh_joins (const CwRules *rules)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  Scale scale = { rules, steps };
  for (guint index = 0; index < rules->n_tried; index++, cw_arena_reset (&scale.scratch))
    add_rule (&scale, index);
  cw_arena_clear (&scale.scratch);
  g_array_sort (steps, compare_steps);

  gint64 pile = 0, highest = 0;
  for (guint i = 0; i < steps->len; i++)
    {
      pile += g_array_index (steps, Step, i).weight;
      highest = MAX (highest, pile);
    }
  return highest;
}

gsize
cw_rules_weigh (const CwRules *rules)
{
  if (rules->several == CW_SEVERAL_JOIN)
    return weigh_joins (rules);

  gsize heaviest = 0;
  for (guint index = 0; index < rules->n_tried; index++)
    heaviest = MAX (heaviest, weigh_row (rules, rules->tried[index]));
  return heaviest;
}

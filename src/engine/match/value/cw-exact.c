#include "config.h"

#include "match/value/cw-exact.h"

#include <glib/gi18n-lib.h>

#include "match/index/cw-scale.h"

typedef struct
{
  const CwRules *rules;
  CwValue precision;

  /* Text, and in a typed field the values that are not of the type. A key's number is its row or,
   * by day, its group. */
  CwKeySet *keys;
  gboolean keys_read_as_values; /* the data's notation reads some that the table's does not */

  CwScale *scale; /* (nullable): typed values; each slot is a group */
  guint first_slot_group;

  GArray *holders;        /* (element-type gint32): each group's row */
  CwTimelines *timelines; /* by day */
} CwExact;

typedef struct
{
  CwExact *exact;
  CwRules *rules;
  GArray *claims; /* (element-type CwClaim) */

  GArray *values;     /* (element-type CwValue) */
  GArray *value_rows; /* (element-type gint32) */

  /* Text waits here to be keyed, and its buckets fetched, in bulk. */
  CwText texts[CW_PROBE_SIZE];
  gint32 text_rows[CW_PROBE_SIZE];
  guint n_texts;
  CwArena scratch;
} Builder;

static char *
describe_misfit (const CwRules *rules, const CwRuleNote *note, const char *name)
{
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  CwText cell = cw_text (NULL);
  CwValue value;
  for (guint i = 0; i < columns->n; i++)
    {
      cell = cw_table_get (rules->table, note->row, columns->numbers[i]);
      if (!cw_text_is_null (cell, rules->trim) &&
          !cw_value_parse (cell, rules->type, &rules->table->schema->notation, &value))
        break;
    }

  g_autofree char *why = cw_rules_explain_value (rules, cell, rules->type);
  /* Translators: a rule, such as "Rule 3", and a sentence that says what its value is not. */
  return g_strdup_printf (_ ("%s matches only the very same text. %s"), name, why);
}

static const CwNoteType not_of_type = { .describe = describe_misfit };

static const CwNoteType no_value = {
  .format = N_ ("%s has no value, so it matches empty cells."),
};

static void
exact_free (gpointer index)
{
  CwExact *exact = index;
  g_clear_pointer (&exact->timelines, cw_timelines_free);
  g_clear_pointer (&exact->scale, cw_scale_free);
  g_array_unref (exact->holders);
  cw_key_set_free (exact->keys);
  g_free (exact);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwExact, exact_free)

static void
builder_clear (Builder *builder)
{
  g_array_unref (builder->claims);
  g_array_unref (builder->values);
  g_array_unref (builder->value_rows);
  cw_arena_clear (&builder->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

/* Rows come in the order they are tried. Returns whether @row can have the value on some day. */
static inline gboolean
contest (CwRules *rules, gint32 *holder, gint32 row)
{
  if (*holder != CW_NONE && cw_rules_hides (rules, *holder, row))
    {
      cw_rules_note_duplicate (rules, row, *holder);
      return FALSE;
    }
  if (*holder == CW_NONE || rules->by_day)
    *holder = row;
  rules->can_win[row] = TRUE;
  return TRUE;
}

static guint
add_groups (CwExact *exact, guint n)
{
  guint first = exact->holders->len;
  g_array_set_size (exact->holders, first + n);
  for (guint group = first; group < first + n; group++)
    g_array_index (exact->holders, gint32, group) = CW_NONE;
  return first;
}

static void
claim_group (Builder *builder, CwClaim claim)
{
  if (contest (builder->rules, &g_array_index (builder->exact->holders, gint32, claim.group),
               claim.row) &&
      builder->rules->by_day)
    g_array_append_val (builder->claims, claim);
}

static void
flush_texts (Builder *builder)
{
  CwExact *exact = builder->exact;
  CwText keys[CW_PROBE_SIZE];

  cw_arena_reset (&builder->scratch);
  cw_arena_keys (&builder->scratch, builder->texts, builder->n_texts, builder->rules->key_flags,
                 keys);
  cw_key_set_prefetch (exact->keys, keys, builder->n_texts);
  for (guint i = 0; i < builder->n_texts; i++)
    {
      gint32 *number = cw_key_set_add (exact->keys, keys[i]);
      if (!builder->rules->by_day)
        {
          contest (builder->rules, number, builder->text_rows[i]);
          continue;
        }
      if (*number == CW_NONE)
        *number = add_groups (exact, 1);
      claim_group (builder, (CwClaim){ *number, builder->text_rows[i] });
    }
  builder->n_texts = 0;
}

static void
add_text (Builder *builder, CwText text, gint32 row)
{
  builder->texts[builder->n_texts] = text;
  builder->text_rows[builder->n_texts++] = row;
  if (builder->n_texts == CW_PROBE_SIZE)
    flush_texts (builder);
}

static void
add_typed (Builder *builder, CwText text, gint32 row)
{
  CwRules *rules = builder->rules;
  CwValue value;
  if (cw_value_parse (text, rules->type, &rules->table->schema->notation, &value))
    {
      g_array_append_val (builder->values, value);
      g_array_append_val (builder->value_rows, row);
      return;
    }
  cw_rules_note (rules, &not_of_type, row, row);
  builder->exact->keys_read_as_values |=
      cw_value_parse (text, rules->type, &rules->data_notation, &value);
  add_text (builder, text, row);
}

static void
add_row (Builder *builder, gint32 row)
{
  CwRules *rules = builder->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  gboolean filled = FALSE;

  for (guint i = 0; i < columns->n; i++)
    {
      CwText text = cw_table_get (rules->table, row, columns->numbers[i]);
      if (cw_text_is_null (text, rules->trim))
        continue;
      filled = TRUE;
      if (rules->type == CW_VALUE_TEXT)
        add_text (builder, text, row);
      else
        add_typed (builder, text, row);
    }
  if (filled || cw_rules_has (rules, row, CW_USAGE_REGEX))
    return;
  add_text (builder, cw_text (NULL), row);
  if (!rules->source->manual)
    cw_rules_note (rules, &no_value, row, row);
}

static void
index_values (Builder *builder)
{
  CwExact *exact = builder->exact;
  guint n = builder->values->len;
  g_autofree guint32 *slots = g_new (guint32, n);

  exact->scale = cw_scale_new_for_values ((const CwValue *) builder->values->data, n, slots);
  exact->first_slot_group = add_groups (exact, cw_scale_get_n_slots (exact->scale) + 1);
  for (guint i = 0; i < n; i++)
    claim_group (builder, (CwClaim){ exact->first_slot_group + slots[i],
                                     g_array_index (builder->value_rows, gint32, i) });
}

static gboolean
read_precision (const CwFieldOptions *options, CwValueType type, CwValue *precision, GError **error)
{
  CwText text = cw_text (options->precision);
  *precision = 0;
  if (!cw_value_type_is_number (type) || cw_text_is_null (text, TRUE) ||
      (cw_value_parse (text, CW_VALUE_REAL, &CW_NOTATION_PLAIN, precision) && *precision >= 0))
    return TRUE;
  return cw_fail (error, CW_ERROR_PROJECT, "precision",
                  _ ("The precision “%s” is not a number of 0 or more. Write it like 0.5."),
                  options->precision);
}

static gpointer
build (CwRules *rules, GCancellable *cancellable, GError **error)
{
  CwValue precision;
  if (!read_precision (rules->options, rules->type, &precision, error))
    return NULL;

  g_autoptr (CwExact) exact = g_new0 (CwExact, 1);
  g_auto (Builder) builder = {
    .exact = exact,
    .rules = rules,
    .claims = g_array_new (FALSE, FALSE, sizeof (CwClaim)),
    .values = g_array_new (FALSE, FALSE, sizeof (CwValue)),
    .value_rows = g_array_new (FALSE, FALSE, sizeof (gint32)),
  };
  exact->rules = rules;
  exact->precision = precision;
  exact->keys = cw_key_set_new (rules->type == CW_VALUE_TEXT ? rules->n_tried : 0);
  exact->holders = g_array_new (FALSE, FALSE, sizeof (gint32));

  for (guint i = 0; i < rules->n_tried; i++)
    {
      if (cw_cancelled_at (i, cancellable, error))
        return NULL;
      add_row (&builder, rules->tried[i]);
    }
  flush_texts (&builder);
  if (rules->type != CW_VALUE_TEXT)
    index_values (&builder);
  else if (cw_key_set_get_size (exact->keys) == 0)
    return NULL;
  if (rules->by_day)
    exact->timelines =
        cw_timelines_new (builder.claims, exact->holders->len, rules->periods, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&exact);
}

static inline gint32
row_of_key (const CwExact *exact, gint32 number, guint32 day)
{
  if (exact->timelines == NULL || number == CW_NONE)
    return number;
  return cw_timelines_find (exact->timelines, number, day);
}

/* A value reaches from the precision below it up to, and not including, the precision above it.
 * With none it reaches itself, which is one step of a CwValue. */
static void
find_nearest (const CwExact *exact, const CwProbe *probe, const guint32 *slots, gint32 *rows)
{
  const CwValue *points = cw_scale_get_values (exact->scale);
  const gint32 *holders = &g_array_index (exact->holders, gint32, exact->first_slot_group);
  const CwValue reach_down = exact->precision, reach_up = MAX (exact->precision, 1);

  for (guint i = 0; i < probe->n; i++)
    {
      CwValue below = probe->values[i] - points[slots[i]];
      CwValue above = points[slots[i] + 1] - probe->values[i];
      gint32 reached = (below < reach_up) | (above <= reach_down);
      rows[i] = holders[slots[i] + (above <= below)] | (reached - 1);
    }
}

/* Steps outwards from the cell, nearest value first, to one that has a row in force. */
static gint32
find_nearest_on_day (const CwExact *exact, CwValue value, guint slot, guint32 day)
{
  const CwValue *points = cw_scale_get_values (exact->scale);
  for (guint lower = slot, upper = slot + 1;;)
    {
      CwValue below = value - points[lower], above = points[upper] - value;
      if (below >= MAX (exact->precision, 1) && above > exact->precision)
        return CW_NONE;
      slot = above <= below ? upper++ : lower--;
      gint32 row = cw_timelines_find (exact->timelines, exact->first_slot_group + slot, day);
      if (row != CW_NONE)
        return row;
    }
}

static void
find_typed (const CwExact *exact, const CwProbe *probe, gint32 *rows)
{
  guint32 slots[CW_PROBE_SIZE];
  cw_scale_locate_values (exact->scale, probe->values, probe->n, slots);
  if (exact->timelines == NULL)
    find_nearest (exact, probe, slots, rows);
  else
    for (guint i = 0; i < probe->n; i++)
      rows[i] = find_nearest_on_day (exact, probe->values[i], slots[i], probe->days[i]);
  if (probe->all_values && !exact->keys_read_as_values)
    return;

  for (guint i = 0; i < probe->n; i++)
    if (probe->forms[i] != CW_CELL_VALUE || exact->keys_read_as_values)
      {
        CwText key = cw_arena_key (probe->scratch, probe->cells[i], exact->rules->key_flags);
        gint32 row = row_of_key (exact, cw_key_set_find (exact->keys, key), probe->days[i]);
        if (row != CW_NONE || probe->forms[i] != CW_CELL_VALUE)
          rows[i] = row;
      }
}

static void
find (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding)
{
  const CwExact *exact = index;
  gint32 *rows = finding->rows;
  if (exact->scale != NULL)
    {
      find_typed (exact, probe, rows);
      return;
    }
  cw_key_set_find_all (exact->keys, probe->keys, probe->n, rows);
  for (guint i = 0; exact->timelines != NULL && i < probe->n; i++)
    rows[i] = row_of_key (exact, rows[i], probe->days[i]);
}

const CwFinder cw_exact_finder = {
  .reads_keys = TRUE,
  .build = build,
  .free = exact_free,
  .find = find,
  .explain = cw_exact_explain,
};

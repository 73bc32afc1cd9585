#include "config.h"

#include "match/value/cw-exact-index.h"

#include <glib/gi18n-lib.h>

#include "match/cw-match-kind.h"
#include "match/cw-registry.h"
#include "match/index/cw-sort.h"

/* The place of a value's row in rules->tried. */
typedef guint32 Priority;

typedef struct
{
  CwExact *exact;
  CwRules *rules;
  GArray *claims;  /* (element-type CwClaim): those that win on some day */
  GArray *members; /* (nullable) (element-type CwClaim): all of them */

  GArray *values;           /* (element-type CwValue) */
  GArray *value_priorities; /* (element-type Priority), with YIELDS for one such as $5 */

  /* Text waits here to be keyed, and its buckets fetched, in bulk. */
  CwText texts[CW_PROBE_SIZE];
  Priority text_priorities[CW_PROBE_SIZE];
  guint n_texts;
  CwArena scratch;

  gboolean quiet;     /* another index leaves the notes on these values */
  GArray *currencies; /* (element-type gunichar): those that the values have */
} Builder;

#define YIELDS 0x80000000U
#define FURTHER_CURRENCY 1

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

void
cw_exact_free (gpointer index)
{
  CwExact *exact = index;
  g_clear_pointer (&exact->timelines, cw_timelines_free);
  g_clear_pointer (&exact->scale, cw_scale_free);
  g_clear_pointer (&exact->group_points, g_array_unref);
  g_clear_pointer (&exact->timed, cw_exact_free);
  g_clear_pointer (&exact->by_currency, g_ptr_array_unref);
  g_free (exact->group_starts);
  g_free (exact->member_starts);
  g_free (exact->members);
  g_array_unref (exact->holders);
  cw_key_set_free (exact->keys);
  g_free (exact);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwExact, cw_exact_free)

static void
builder_clear (Builder *builder)
{
  g_array_unref (builder->claims);
  g_array_unref (builder->values);
  g_array_unref (builder->currencies);
  g_array_unref (builder->value_priorities);
  g_clear_pointer (&builder->members, g_array_unref);
  cw_arena_clear (&builder->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

/* Rows come in the order they are tried. Returns whether @row can have the value on some day. */
static inline gboolean
contest (CwRules *rules, gint32 *holder, gint32 row, gboolean quietly)
{
  if (*holder != CW_NONE && cw_rules_hides (rules, *holder, row))
    {
      if (!quietly)
        cw_rules_note_duplicate (rules, row, *holder);
      return FALSE;
    }
  if (*holder == CW_NONE || rules->by_day)
    *holder = row;
  if (!quietly)
    rules->can_win[row] = TRUE;
  return TRUE;
}

static guint
add_entries (CwExact *exact, guint n)
{
  guint first = exact->holders->len;
  g_array_set_size (exact->holders, first + n);
  for (guint entry = first; entry < first + n; entry++)
    g_array_index (exact->holders, gint32, entry) = CW_NONE;
  return first;
}

static void
claim_entry (Builder *builder, CwClaim claim, gboolean quietly)
{
  gint32 *holder = &g_array_index (builder->exact->holders, gint32, claim.group);
  if (contest (builder->rules, holder, claim.row, quietly) && builder->rules->by_day)
    g_array_append_val (builder->claims, claim);
}

static inline void
add_member (Builder *builder, CwClaim claim)
{
  if (builder->members != NULL)
    g_array_append_val (builder->members, claim);
}

/* Makes a key point to a new entry, which can hold several rows. The key's row, if any, moves
 * in. */
static gint32
make_entry (Builder *builder, gint32 *number)
{
  CwClaim claim = { add_entries (builder->exact, 1), *number };
  if (claim.row != CW_NONE)
    {
      claim_entry (builder, claim, TRUE);
      add_member (builder, claim);
    }
  builder->exact->has_entries = TRUE;
  return *number = CW_ENTRY_NUMBER (claim.group);
}

static void
flush_texts (Builder *builder)
{
  CwExact *exact = builder->exact;
  CwRules *rules = builder->rules;
  CwText keys[CW_PROBE_SIZE];

  cw_arena_reset (&builder->scratch);
  cw_arena_keys (&builder->scratch, builder->texts, builder->n_texts, rules->key_flags, keys);
  for (guint i = 0; (exact->loose != 0 || rules->groups != NULL) && i < builder->n_texts; i++)
    keys[i] = cw_exact_make_key (
        exact, keys[i], rules->groups != NULL ? rules->groups + builder->text_priorities[i] : NULL,
        &builder->scratch);
  cw_key_set_prefetch (exact->keys, keys, builder->n_texts);

  for (guint i = 0; i < builder->n_texts; i++)
    {
      gint32 row = rules->tried[builder->text_priorities[i]];

      /* A value of nothing but punctuation matches nothing loosely. */
      if (exact->loose != 0 && keys[i].len == (rules->groups != NULL ? sizeof *rules->groups : 0))
        continue;
      gint32 *number = cw_key_set_add (exact->keys, keys[i]);
      if (!rules->by_day && (*number == CW_NONE || builder->members == NULL))
        {
          contest (rules, number, row, builder->quiet);
          continue;
        }
      CwClaim claim = {
        CW_ENTRY_NUMBER (*number < CW_NONE ? *number : make_entry (builder, number)), row
      };
      claim_entry (builder, claim, builder->quiet);
      add_member (builder, claim);
    }
  builder->n_texts = 0;
}

static void
add_text (Builder *builder, CwText text, Priority priority)
{
  builder->texts[builder->n_texts] = text;
  builder->text_priorities[builder->n_texts++] = priority;
  if (builder->n_texts == CW_PROBE_SIZE)
    flush_texts (builder);
}

static void
add_value (Builder *builder, CwValue value, Priority priority)
{
  g_array_append_val (builder->values, value);
  g_array_append_val (builder->value_priorities, priority);
}

/* Returns FALSE for a value that is for the index of whole days, while that is being built. */
static gboolean
add_timed (Builder *builder, CwText text, Priority priority)
{
  CwMoment moment;
  gboolean has_time =
      cw_moment_parse (text, &builder->rules->table->schema->notation, &moment) && moment.has_time;
  if (has_time && builder->exact->is_timed)
    add_value (builder, cw_clock_place (&builder->rules->clock, &moment), priority);
  return has_time || builder->exact->is_timed;
}

static void
list_currency (Builder *builder, gunichar sign)
{
  for (guint i = 0; i < builder->currencies->len; i++)
    if (g_array_index (builder->currencies, gunichar, i) == sign)
      return;
  g_array_append_val (builder->currencies, sign);
}

/* An amount is indexed by its text too, so that $5, (5) and 5 can each have a rule. By value, a
 * plain number wins over it, except in the index for its own currency. */
static void
add_typed (Builder *builder, CwText text, Priority priority)
{
  CwRules *rules = builder->rules;
  gunichar own = builder->exact->currency;
  CwSpelling spelling;
  CwValue value;
  if (cw_value_parse_spelled (text, rules->type, &rules->table->schema->notation, &value,
                              &spelling))
    {
      if (spelling.currency != 0 && own != 0 && spelling.currency != own)
        return;
      if (spelling.currency != 0)
        list_currency (builder, spelling.currency);
      add_value (builder, value,
                 priority | ((own != 0 ? spelling.currency == 0 : spelling.amount) ? YIELDS : 0));
      if (!spelling.amount)
        return;
    }
  else if (!builder->quiet)
    cw_rules_note (rules, &not_of_type, rules->tried[priority], rules->tried[priority]);
  builder->exact->keys_read_as_values |=
      cw_value_parse (text, rules->type, &rules->data_notation, &value);
  add_text (builder, text, priority);
}

/* Whether this match has other kinds of rule too, so that a row without a value is not the rule for
 * empty cells. */
static gboolean
is_minor (const CwRules *rules)
{
  return (rules->kind->minor_usages & CW_USAGE_BIT (CW_USAGE_VALUE)) != 0;
}

static void
add_row (Builder *builder, Priority priority)
{
  CwRules *rules = builder->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  guint row = rules->tried[priority];
  gboolean filled = FALSE;

  for (guint i = 0; i < columns->n; i++)
    {
      CwText text = cw_table_get (rules->table, row, columns->numbers[i]);
      if (cw_text_is_null (text, rules->trim))
        continue;
      filled = TRUE;
      if (rules->type == CW_VALUE_TEXT)
        add_text (builder, text, priority);
      else if (!rules->clock.timed || !add_timed (builder, text, priority))
        add_typed (builder, text, priority);
    }

  /* A row that has lost its value to another may still win by its range. */
  if (filled && is_minor (rules) &&
      (cw_rules_has (rules, row, CW_USAGE_LOW) || cw_rules_has (rules, row, CW_USAGE_HIGH) ||
       cw_rules_has (rules, row, CW_USAGE_WILDCARD)))
    rules->can_win[row] = TRUE;
  if (filled || builder->exact->loose != 0 || builder->exact->is_timed || is_minor (rules) ||
      cw_rules_has (rules, row, CW_USAGE_REGEX))
    return;
  add_text (builder, cw_text (NULL), priority);
  if (!rules->source->manual && !builder->quiet)
    cw_rules_note (rules, &no_value, row, row);
}

static void
end_group (CwExact *exact, guint group)
{
  const CwValue *all = cw_scale_get_values (exact->scale);
  g_array_append_val (exact->group_points, all[cw_scale_get_n_slots (exact->scale)]);
  exact->group_starts[group + 1] = exact->group_points->len;
  g_array_append_val (exact->group_points, all[0]);
}

/* Turns @slots, on the scale of all values, into places among the points of the groups. */
static void
place_in_groups (Builder *builder, guint32 *slots)
{
  CwExact *exact = builder->exact;
  const CwRules *rules = builder->rules;
  const CwValue *all = cw_scale_get_values (exact->scale);
  guint n = builder->values->len;
  g_autofree CwSortItem *items = g_new (CwSortItem, n);
  for (guint i = 0; i < n; i++)
    {
      guint64 group =
          rules->groups[g_array_index (builder->value_priorities, Priority, i) & ~YIELDS] + 1;
      items[i] = (CwSortItem){ group << 32 | slots[i], i };
    }
  cw_sort_items (items, n);

  exact->group_starts = g_new0 (guint32, rules->n_groups + 2);
  exact->group_points = g_array_new (FALSE, FALSE, sizeof (CwValue));
  g_array_append_val (exact->group_points, all[0]);
  for (guint group = 0, i = 0; group <= rules->n_groups; end_group (exact, group++))
    for (; i < n && items[i].key >> 32 == group; i++)
      {
        if (i == 0 || items[i].key != items[i - 1].key)
          g_array_append_val (exact->group_points, all[(guint32) items[i].key]);
        slots[items[i].id] = exact->group_points->len - 1;
      }
  exact->points = (const CwValue *) exact->group_points->data;
}

static void
index_values (Builder *builder)
{
  CwExact *exact = builder->exact;
  guint n = builder->values->len;
  g_autofree guint32 *slots = g_new (guint32, n);

  exact->scale = cw_scale_new_for_values ((const CwValue *) builder->values->data, n, slots);
  exact->points = cw_scale_get_values (exact->scale);
  if (builder->rules->groups != NULL)
    place_in_groups (builder, slots);
  guint n_points = exact->group_points != NULL ? exact->group_points->len
                                               : cw_scale_get_n_slots (exact->scale) + 1;
  exact->first_point_entry = add_entries (exact, n_points);

  g_autofree guint8 *is_held = g_new0 (guint8, n_points);
  for (gboolean yields = FALSE; yields <= TRUE; yields++)
    for (guint i = 0; i < n; i++)
      {
        Priority priority = g_array_index (builder->value_priorities, Priority, i);
        if (((priority & YIELDS) != 0) != yields)
          continue;
        CwClaim claim = { exact->first_point_entry + slots[i],
                          builder->rules->tried[priority & ~YIELDS] };
        claim_entry (builder, claim, yields || builder->quiet);
        is_held[slots[i]] |= !yields;
        if (!yields || !is_held[slots[i]])
          add_member (builder, claim);
      }
}

static void
list_members (CwExact *exact, CwRules *rules, const GArray *members)
{
  exact->members = cw_sort_claims (members, exact->holders->len, &exact->member_starts);
  for (guint i = 0; i < members->len; i++)
    {
      CwClaim member = g_array_index (members, CwClaim, i);
      if (exact->member_starts[member.group + 1] - exact->member_starts[member.group] < 2)
        continue;
      if (rules->shares_value == NULL)
        rules->shares_value = g_new0 (guint8, rules->table->n_rows);
      rules->shares_value[member.row] = TRUE;
    }
}

static CwExact *build (CwRules *rules, CwExact settings, GCancellable *cancellable, GError **error);

static gboolean
add_variants (Builder *builder, GCancellable *cancellable, GError **error)
{
  CwExact *exact = builder->exact;
  CwRules *rules = builder->rules;
  if (rules->clock.timed)
    return (exact->timed = build (rules, (CwExact){ .is_timed = TRUE }, cancellable, error)) !=
           NULL;
  if (builder->currencies->len == 0 || rules->options->ignore_units)
    return TRUE;

  list_currency (builder, FURTHER_CURRENCY);
  exact->by_currency = g_ptr_array_new_with_free_func (cw_exact_free);
  for (guint i = 0; i < builder->currencies->len; i++)
    {
      CwExact *own =
          build (rules,
                 (CwExact){ .precision = exact->precision,
                            .currency = g_array_index (builder->currencies, gunichar, i) },
                 cancellable, error);
      if (own == NULL)
        return FALSE;
      g_ptr_array_add (exact->by_currency, own);
    }
  return TRUE;
}

static CwExact *
build (CwRules *rules, CwExact settings, GCancellable *cancellable, GError **error)
{
  gboolean has_conflicts = settings.loose != 0 || rules->several != CW_SEVERAL_FIRST;
  g_autoptr (CwExact) exact = g_memdup2 (&settings, sizeof settings);
  exact->rules = rules;
  exact->keys = cw_key_set_new (rules->type == CW_VALUE_TEXT ? rules->n_tried : 0);
  exact->holders = g_array_new (FALSE, FALSE, sizeof (gint32));
  g_auto (Builder) builder = {
    .exact = exact,
    .rules = rules,
    .claims = g_array_new (FALSE, FALSE, sizeof (CwClaim)),
    .members = has_conflicts ? g_array_new (FALSE, FALSE, sizeof (CwClaim)) : NULL,
    .values = g_array_new (FALSE, FALSE, sizeof (CwValue)),
    .value_priorities = g_array_new (FALSE, FALSE, sizeof (Priority)),
    .quiet = settings.loose != 0 || settings.currency != 0,
    .currencies = g_array_new (FALSE, FALSE, sizeof (gunichar)),
  };

  for (Priority priority = 0; priority < rules->n_tried; priority++)
    {
      if (cw_cancelled_at (priority, cancellable, error))
        return NULL;
      add_row (&builder, priority);
    }
  flush_texts (&builder);
  if (rules->type != CW_VALUE_TEXT)
    index_values (&builder);
  else if (cw_key_set_get_size (exact->keys) == 0)
    return NULL;

  if (has_conflicts)
    list_members (exact, rules, builder.members);
  if (rules->by_day)
    exact->timelines =
        cw_timelines_new (builder.claims, exact->holders->len, rules->periods, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      (!builder.quiet && !exact->is_timed && !add_variants (&builder, cancellable, error)))
    return NULL;
  return g_steal_pointer (&exact);
}

CwExact *
cw_exact_new (CwRules *rules, CwSameness loose, GCancellable *cancellable, GError **error)
{
  CwValue precision = cw_match_get_precision (rules->options, rules->type);
  if (precision < 0)
    cw_fail (error, CW_ERROR_PROJECT, "precision",
             _ ("The precision “%s” is not a number of 0 or more. Write it like 0.5."),
             rules->options->precision);
  if (precision < 0 || (is_minor (rules) && rules->columns[CW_USAGE_VALUE].n == 0))
    return NULL;
  return build (rules, (CwExact){ .loose = loose, .precision = precision }, cancellable, error);
}

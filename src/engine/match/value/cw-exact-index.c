#include "config.h"

#include "match/value/cw-exact-index.h"

#include <glib/gi18n-lib.h>

#include "match/index/cw-sort.h"

/* A value cell: its row's place among those tried. */
typedef guint32 Turn;

typedef struct
{
  CwExact *exact;
  CwRules *rules;
  GArray *claims;  /* (element-type CwClaim): those that win on some day */
  GArray *members; /* (nullable) (element-type CwClaim): all of them */

  GArray *values;      /* (element-type CwValue) */
  GArray *value_turns; /* (element-type Turn), with AMOUNT for one such as $5 */

  /* Text waits here to be keyed, and its buckets fetched, in bulk. */
  CwText texts[CW_PROBE_SIZE];
  Turn text_turns[CW_PROBE_SIZE];
  guint n_texts;
  CwArena scratch;
} Builder;

#define AMOUNT 0x80000000U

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
  g_array_unref (builder->value_turns);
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

/* Gives a key an entry, for the row that it has, if any, and those to come. */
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
        exact, keys[i], rules->groups != NULL ? rules->groups + builder->text_turns[i] : NULL,
        &builder->scratch);
  cw_key_set_prefetch (exact->keys, keys, builder->n_texts);

  for (guint i = 0; i < builder->n_texts; i++)
    {
      gint32 row = rules->tried[builder->text_turns[i]];

      /* A value of nothing but punctuation matches nothing loosely. */
      if (exact->loose != 0 && keys[i].len == (rules->groups != NULL ? sizeof *rules->groups : 0))
        continue;
      gint32 *number = cw_key_set_add (exact->keys, keys[i]);
      if (!rules->by_day && (*number == CW_NONE || builder->members == NULL))
        {
          contest (rules, number, row, exact->loose != 0);
          continue;
        }
      CwClaim claim = {
        CW_ENTRY_NUMBER (*number < CW_NONE ? *number : make_entry (builder, number)), row
      };
      claim_entry (builder, claim, exact->loose != 0);
      add_member (builder, claim);
    }
  builder->n_texts = 0;
}

static void
add_text (Builder *builder, CwText text, Turn turn)
{
  builder->texts[builder->n_texts] = text;
  builder->text_turns[builder->n_texts++] = turn;
  if (builder->n_texts == CW_PROBE_SIZE)
    flush_texts (builder);
}

/* An amount is a text too, so that $5, €5 and 5 can each have a rule. */
static void
add_typed (Builder *builder, CwText text, Turn turn)
{
  CwRules *rules = builder->rules;
  CwSpelling spelling;
  CwValue value;
  if (cw_value_parse_spelled (text, rules->type, &rules->table->schema->notation, &value,
                              &spelling))
    {
      Turn marked = turn | (spelling.amount ? AMOUNT : 0);
      g_array_append_val (builder->values, value);
      g_array_append_val (builder->value_turns, marked);
      if (!spelling.amount)
        return;
    }
  else
    cw_rules_note (rules, &not_of_type, rules->tried[turn], rules->tried[turn]);
  builder->exact->keys_read_as_values |=
      cw_value_parse (text, rules->type, &rules->data_notation, &value);
  add_text (builder, text, turn);
}

static void
add_row (Builder *builder, Turn turn)
{
  CwRules *rules = builder->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  guint row = rules->tried[turn];
  gboolean filled = FALSE;

  for (guint i = 0; i < columns->n; i++)
    {
      CwText text = cw_table_get (rules->table, row, columns->numbers[i]);
      if (cw_text_is_null (text, rules->trim))
        continue;
      filled = TRUE;
      if (rules->type == CW_VALUE_TEXT)
        add_text (builder, text, turn);
      else
        add_typed (builder, text, turn);
    }
  if (filled || builder->exact->loose != 0 || cw_rules_has (rules, row, CW_USAGE_REGEX))
    return;
  add_text (builder, cw_text (NULL), turn);
  if (!rules->source->manual)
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
      guint64 group = rules->groups[g_array_index (builder->value_turns, Turn, i) & ~AMOUNT] + 1;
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

  /* An amount has its value only where no plain number does. */
  g_autofree guint8 *is_plain = g_new0 (guint8, n_points);
  for (gboolean amounts = FALSE; amounts <= TRUE; amounts++)
    for (guint i = 0; i < n; i++)
      {
        Turn turn = g_array_index (builder->value_turns, Turn, i);
        if (((turn & AMOUNT) != 0) != amounts)
          continue;
        CwClaim claim = { exact->first_point_entry + slots[i],
                          builder->rules->tried[turn & ~AMOUNT] };
        claim_entry (builder, claim, amounts);
        is_plain[slots[i]] |= !amounts;
        if (!amounts || !is_plain[slots[i]])
          add_member (builder, claim);
      }
}

static void
mark_rivalled (CwRules *rules, guint row)
{
  if (rules->rivalled == NULL)
    rules->rivalled = g_new0 (guint8, rules->table->n_rows);
  rules->rivalled[row] = TRUE;
}

static void
list_members (Builder *builder)
{
  CwExact *exact = builder->exact;
  const CwClaim *all = (const CwClaim *) builder->members->data;
  guint n = builder->members->len;
  guint32 *starts = exact->member_starts = g_new0 (guint32, exact->holders->len + 2);

  exact->members = g_new (gint32, n);
  for (guint i = 0; i < n; i++)
    starts[all[i].group + 2]++;
  for (guint i = 0; i < n; i++)
    if (starts[all[i].group + 2] > 1)
      mark_rivalled (builder->rules, all[i].row);
  for (guint entry = 0; entry < exact->holders->len; entry++)
    starts[entry + 2] += starts[entry + 1];
  for (guint i = 0; i < n; i++)
    exact->members[starts[all[i].group + 1]++] = all[i].row;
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

CwExact *
cw_exact_new (CwRules *rules, CwSameness loose, GCancellable *cancellable, GError **error)
{
  CwValue precision;
  if (!read_precision (rules->options, rules->type, &precision, error))
    return NULL;

  gboolean has_rivals = loose != 0 || rules->several != CW_SEVERAL_FIRST;
  g_autoptr (CwExact) exact = g_new (CwExact, 1);
  *exact = (CwExact){
    .rules = rules,
    .loose = loose,
    .precision = precision,
    .keys = cw_key_set_new (rules->type == CW_VALUE_TEXT ? rules->n_tried : 0),
    .holders = g_array_new (FALSE, FALSE, sizeof (gint32)),
  };
  g_auto (Builder) builder = {
    .exact = exact,
    .rules = rules,
    .claims = g_array_new (FALSE, FALSE, sizeof (CwClaim)),
    .members = has_rivals ? g_array_new (FALSE, FALSE, sizeof (CwClaim)) : NULL,
    .values = g_array_new (FALSE, FALSE, sizeof (CwValue)),
    .value_turns = g_array_new (FALSE, FALSE, sizeof (Turn)),
  };

  for (Turn turn = 0; turn < rules->n_tried; turn++)
    {
      if (cw_cancelled_at (turn, cancellable, error))
        return NULL;
      add_row (&builder, turn);
    }
  flush_texts (&builder);
  if (rules->type != CW_VALUE_TEXT)
    index_values (&builder);
  else if (cw_key_set_get_size (exact->keys) == 0)
    return NULL;

  if (has_rivals)
    list_members (&builder);
  if (rules->by_day)
    exact->timelines =
        cw_timelines_new (builder.claims, exact->holders->len, rules->periods, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&exact);
}

#include "config.h"

#include "run/values/cw-value-list.h"

#include "cw-error.h"
#include "match/shares/cw-recoder-shares.h"
#include "plan/cw-memory-pass.h"
#include "plan/cw-split.h"
#include "run/cw-field-coverage.h"
#include "run/values/cw-record-spans.h"
#include "table/cw-text-key.h"
#include "table/cw-value-number.h"

typedef struct
{
  CwValueCount value;
  CwOutcome outcome;
  CwAmount amount;
} Entry;

CwValueList *
cw_value_list_ref (CwValueList *list)
{
  return g_atomic_rc_box_acquire (list);
}

static void
list_clear (gpointer data)
{
  CwValueList *list = data;
  cw_field_counts_unref (list->counts);
  g_free (list->values);
  g_free (list->keys);
  g_free (list->amounts);
  g_free (list->span_rows);
  g_free (list->span_starts);
  cw_arena_clear (&list->arena);
  g_clear_pointer (&list->rules, cw_table_unref);
  g_clear_pointer (&list->field_rules, cw_table_unref);
  g_clear_pointer (&list->not_same, cw_table_unref);
  g_clear_pointer (&list->refused, g_hash_table_unref);
  g_free (list->outcomes);
  g_clear_pointer (&list->new_values, g_array_unref);
  g_clear_error (&list->problem);
  g_clear_pointer (&list->recoded, cw_table_unref);
  g_clear_pointer (&list->fields, g_ptr_array_unref);
}

void
cw_value_list_unref (CwValueList *list)
{
  g_atomic_rc_box_release_full (list, list_clear);
}

/* Returns: (transfer full) (element-type CwFieldPreview): of the one field */
static GPtrArray *
recode (const CwStream *stream, CwTable *rows, CwTable **recoded, GCancellable *cancellable)
{
  /* These are dropped, since their line numbers mean nothing. A failed value shows in its rule. */
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  g_auto (CwNodeRows) made = cw_stream_run_in_memory (stream, rows, problems, cancellable);

  *recoded = g_steal_pointer (&made.output);
  return g_steal_pointer (&made.fields);
}

/* @stats has counted each distinct row once; this adds its other occurrences. A cell may hit many
 * rules, so they are recoded too: for each bit of that number, the rows that have the bit set are
 * recoded together, and their hits are multiplied by the bit's value. */
static void
add_repeats (CwFieldStats *stats, const CwStream *stream, const CwFieldCounts *counts,
             GCancellable *cancellable)
{
  g_autofree guint *rows = g_new (guint, counts->rows->n_rows);

  for (guint64 weight = 1; counts->rows->n_rows > 0 && weight < counts->occurrences[0]; weight *= 2)
    {
      guint n = 0;
      for (guint row = 0; row < counts->rows->n_rows && counts->occurrences[row] > weight; row++)
        if ((counts->occurrences[row] - 1) & weight)
          rows[n++] = row;

      g_autoptr (CwTable) repeated = cw_table_select_rows (counts->rows, rows, n);
      g_autoptr (CwTable) recoded = NULL;
      g_autoptr (GPtrArray) fields = recode (stream, repeated, &recoded, cancellable);
      const CwFieldStats *more = ((CwFieldPreview *) fields->pdata[0])->stats;

      stats->matched += more->matched * weight;
      stats->changed += more->changed * weight;
      stats->other += more->other * weight;
      stats->empty += more->empty * weight;
      stats->emptied += more->emptied * weight;
      for (guint rule = 0; rule < cw_recoder_get_n_rules (stats->recoder); rule++)
        stats->hits[rule] += more->hits[rule] * weight;
    }
  cw_value_counts_free (stats->unmatched);
  stats->unmatched = cw_value_counts_new (0, FALSE);
}

/* Adds @item, which starts with a CwValueCount, to @items, or its count to the one called @name.
 * Returns: (nullable): that one */
static gpointer
tally (GArray *items, GHashTable *places, const GString *name, gconstpointer item)
{
  gsize place = GPOINTER_TO_SIZE (g_hash_table_lookup (places, name->str));

  if (place == 0)
    {
      g_array_append_vals (items, item, 1);
      g_hash_table_insert (places, g_strdup (name->str), GSIZE_TO_POINTER (items->len));
      return NULL;
    }
  CwValueCount *known = (gpointer) (items->data + (place - 1) * g_array_get_element_size (items));
  known->count += ((const CwValueCount *) item)->count;
  return known;
}

static void
name_without_date (GString *name, const CwFieldCounts *counts, const CwOutcome *outcome)
{
  g_string_printf (name, "%d ", MIN (outcome->rule, 0));
  g_string_append_len (name, outcome->result.data, outcome->result.len);
  for (guint i = 0; i <= counts->n_keys; i++)
    {
      CwText cell = cw_table_get (counts->rows, outcome->row, counts->columns[i]);
      g_string_append_len (g_string_append_c (name, CW_KEY_MARK), cell.data, cell.len);
    }
}

/* The outcome of the counted row that the recoded row *@next comes from, with those of any further
 * parts of it. Moves @next past them. */
static CwOutcome
take_outcome (CwValueList *list, const CwFieldPreview *field, guint *next)
{
  CwRowMap rows = cw_table_get_row_map (list->recoded);
  guint first = (*next)++;
  CwOutcome outcome = { cw_table_get (list->recoded, first, field->output_column),
                        field->rules[first], cw_row_map_get (rows, first) };
  if (*next == rows.n || cw_row_map_get (rows, *next) != outcome.row)
    return outcome;

  g_autoptr (GString) results = g_string_new_len (outcome.result.data, outcome.result.len);
  for (; *next < rows.n && cw_row_map_get (rows, *next) == outcome.row; (*next)++)
    {
      CwText part = cw_table_get (list->recoded, *next, field->output_column);
      g_string_append_len (g_string_append (results, " + "), part.data, part.len);
    }
  outcome.result = cw_arena_copy (&list->arena, (CwText){ results->str, results->len });
  outcome.is_split = TRUE;
  return outcome;
}

/* Gives the @rules of a value's parts their shares of its @sum, in the way that one record is
 * divided. */
static void
credit_parts (CwFieldStats *stats, const gint32 *rules, const CwShareSet *set, CwValue sum,
              guint places)
{
  g_autofree CwPortion *portions = g_new (CwPortion, set->n);
  CwValue unit = cw_powers_of_ten[CW_FRACTION_DIGITS - places];
  cw_units_divide (ABS (sum) / unit, set->weights, set->n, set->total, portions);
  for (guint k = 0; k < set->n; k++)
    cw_amount_add (&stats->hit_amounts[rules[k]],
                   cw_amount_of ((CwValue) portions[k].units * (sum < 0 ? -unit : unit)));
}

/* A sum has lost its cells' trailing zeros, so the finest sum tells how they are written. */
static guint
count_places (const CwFieldCounts *counts, guint least)
{
  for (guint row = 0; row < counts->rows->n_rows; row++)
    least = MAX (least, cw_amount_count_places (counts->amounts[row].sum));
  return least;
}

/* The counted rows hold no amounts, so the rules get theirs here. Dividing a split value's sum is
 * not quite what dividing each of its records gives. */
static void
credit_rules (CwValueList *list, const CwFieldPreview *field, const CwStep *step)
{
  CwFieldStats *stats = list->stats;
  CwRowMap rows = cw_table_get_row_map (list->recoded);
  guint places =
      cw_field_splits (step->options) ? count_places (list->counts, step->options->decimals) : 0;
  memset (stats->hit_amounts, 0, cw_recoder_get_n_rules (stats->recoder) * sizeof (CwAmount));
  for (guint i = 0; i < rows.n; i++)
    {
      guint row = cw_row_map_get (rows, i);
      if (i + 1 < rows.n && cw_row_map_get (rows, i + 1) == row)
        {
          const CwShareSet *set = cw_recoder_find_share_set (stats->recoder, field->rules[i + 1]);
          credit_parts (stats, field->rules + i, set, list->counts->amounts[row].sum, places);
          stats->estimates_parts |=
              list->counts->occurrences[row] > 1 || places > (guint) step->options->decimals;
          i += set->n - 1;
        }
      else if (field->rules[i] >= 0)
        cw_amount_add (&stats->hit_amounts[field->rules[i]], list->counts->amounts[row]);
    }
}

static void
list_values (CwValueList *list, const CwFieldPreview *field)
{
  const CwFieldCounts *counts = list->counts;
  gboolean dated = counts->n_columns > 1 + counts->n_keys;
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) name = g_string_new (NULL);
  CwRowMap rows = cw_table_get_row_map (field != NULL ? list->recoded : counts->rows);

  for (guint i = 0; i < rows.n;)
    {
      guint row = cw_row_map_get (rows, i);
      CwText value = cw_table_get (counts->rows, row, counts->columns[0]);
      Entry entry = { { .value = value, .count = counts->occurrences[row] },
                      { value, CW_RULE_OTHER, row } };

      if (counts->amounts != NULL)
        entry.amount = counts->amounts[row];
      if (field != NULL)
        entry.outcome = take_outcome (list, field, &i);
      else
        i++;
      if (!dated)
        g_array_append_val (entries, entry);
      else
        {
          name_without_date (name, counts, &entry.outcome);
          Entry *known = tally (entries, places, name, &entry);
          if (known != NULL)
            cw_amount_add (&known->amount, entry.amount);
        }
    }
  if (dated)
    g_array_sort (entries, cw_most_frequent_first);

  list->n = entries->len;
  list->values = g_new (CwValueCount, list->n);
  list->outcomes = g_new (CwOutcome, list->n);
  list->amounts = counts->amounts != NULL ? g_new (CwAmount, list->n) : NULL;
  list->keys = g_new (CwText, (gsize) list->n * counts->n_keys);
  for (guint i = 0; i < list->n; i++)
    {
      list->values[i] = g_array_index (entries, Entry, i).value;
      list->outcomes[i] = g_array_index (entries, Entry, i).outcome;
      if (list->amounts != NULL)
        {
          list->amounts[i] = g_array_index (entries, Entry, i).amount;
          list->values[i].amounts = &list->amounts[i];
        }
      if (counts->n_keys == 0)
        continue;

      CwText *keys = list->keys + (gsize) i * counts->n_keys;
      for (guint key = 0; key < counts->n_keys; key++)
        keys[key] = cw_table_get (counts->rows, list->outcomes[i].row, counts->columns[1 + key]);
      list->values[i].keys = keys;
    }
}

/* Sets CwOutcome.shared. Values that differ only in case or outer spaces count as one. */
static void
mark_shared (CwValueList *list)
{
  g_autoptr (GHashTable) n_matched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) key = g_string_new (NULL);

  for (int marking = FALSE; marking <= TRUE; marking++)
    for (guint i = 0; i < list->n; i++)
      {
        guint own = list->outcomes[i].rule >= 0;

        cw_sameness_append_key (cw_sameness (FALSE, TRUE), g_string_truncate (key, 0),
                                list->values[i].value);
        guint n = GPOINTER_TO_UINT (g_hash_table_lookup (n_matched, key->str));
        if (marking)
          list->outcomes[i].shared = n > own;
        else if (own)
          g_hash_table_insert (n_matched, g_strdup (key->str), GUINT_TO_POINTER (n + 1));
      }
}

static void
sum_up (CwValueList *list)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) name = g_string_new (NULL);

  list->new_values = g_array_new (FALSE, FALSE, sizeof (CwValueCount));
  for (guint i = 0; i < list->n; i++)
    {
      CwValueCount result = { .value = list->outcomes[i].result, .count = list->values[i].count };
      gint32 rule = list->outcomes[i].rule;

      list->outcomes[i].is_empty =
          rule == CW_RULE_KEPT_EMPTY ||
          (rule == CW_RULE_OTHER && !list->stops_at_others &&
           cw_value_is_empty (list->values[i].value, list->match, list->trim));
      list->total += result.count;
      if (list->amounts != NULL && list->outcomes[i].rule != CW_RULE_KEPT_EMPTY)
        cw_amount_add (list->outcomes[i].rule >= 0 ? &list->amount_matched
                                                   : &list->amount_unmatched,
                       list->amounts[i]);
      if (cw_value_list_is_unmatched (list, i))
        {
          list->n_unmatched++;
          list->total_unmatched += result.count;
        }
      else if (list->outcomes[i].is_empty)
        list->total_empty += result.count;
      else if (result.value.len > 0 && !list->outcomes[i].is_split)
        {
          g_string_append_len (g_string_truncate (name, 0), result.value.data, result.value.len);
          tally (list->new_values, places, name, &result);
        }
    }
  g_array_sort (list->new_values, cw_most_frequent_first);
}

/* @second is (nullable). */
static char *
name_pair (CwText first, const CwText *second)
{
  GString *name = g_string_new (NULL);

  cw_sameness_append_key (cw_sameness (FALSE, TRUE), name, first);
  if (second != NULL)
    cw_sameness_append_key (cw_sameness (FALSE, TRUE), g_string_append_c (name, CW_KEY_MARK),
                            *second);
  return g_string_free (name, FALSE);
}

static GHashTable *
index_refusals (const CwTable *pairs)
{
  GHashTable *refused = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint row = 0; row < pairs->n_rows; row++)
    {
      CwText pair[] = { cw_table_get (pairs, row, CW_MANUAL_COLUMN (CW_USAGE_VALUE)),
                        cw_table_get (pairs, row, CW_MANUAL_COLUMN (CW_USAGE_SAME_AS)) };

      for (guint i = 0; i < 2; i++)
        {
          g_hash_table_add (refused, name_pair (pair[i], NULL));
          g_hash_table_add (refused, name_pair (pair[i], &pair[!i]));
        }
    }
  return refused;
}

/* @field is (nullable). */
static void
take_decisions (CwValueList *list, CwField *field)
{
  if (field == NULL)
    return;

  const CwFieldOptions *options = cw_field_get_options (field);
  list->match = options->match;
  list->trim = options->trim;
  list->stops_at_others = options->other == CW_OTHER_STOP;
  list->field_rules = cw_table_ref (cw_field_get_rules (field));
  list->not_same = cw_table_ref (cw_field_get_not_same (field));
  if (options->match == CW_MATCH_VALUE &&
      (options->method == CW_METHOD_MANUAL ||
       (options->method == CW_METHOD_TABLE && options->rules_first)))
    list->rules = cw_table_ref (list->field_rules);
  if (list->not_same->n_rows > 0)
    list->refused = index_refusals (list->not_same);
}

static gboolean
is_among_refusals (const CwValueList *list, CwText first, const CwText *second)
{
  g_autofree char *name = list->refused != NULL ? name_pair (first, second) : NULL;

  return name != NULL && g_hash_table_contains (list->refused, name);
}

gboolean
cw_value_list_is_refused (const CwValueList *list, CwText value, CwText text)
{
  return is_among_refusals (list, value, &text);
}

gboolean
cw_value_list_has_refusals (const CwValueList *list, CwText text)
{
  return is_among_refusals (list, text, NULL);
}

gboolean
cw_value_list_is_current (const CwValueList *list, CwField *field)
{
  return list->field_rules == NULL ||
         (cw_table_equal (list->field_rules, cw_field_get_rules (field)) &&
          cw_table_equal (list->not_same, cw_field_get_not_same (field)));
}

CwValueList *
cw_value_list_new (CwProject *project, CwCache *cache, CwFieldCounts *counts,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, CW_PLAN_NO_STDIN, cancellable);
  return cw_value_list_new_on_plan (plan, counts, TRUE, error);
}

CwValueList *
cw_value_list_new_on_plan (CwPlan *plan, CwFieldCounts *counts, gboolean recodes, GError **error)
{
  GCancellable *cancellable = plan->cancellable;
  const CwStream *stream = cw_field_counts_compile (counts, plan);
  const GError *problem = recodes ? cw_problems_first_error (plan->problems) : NULL;
  g_autoptr (CwValueList) list = g_atomic_rc_box_new0 (CwValueList);
  const CwFieldPreview *field = NULL;

  list->counts = cw_field_counts_ref (counts);
  take_decisions (list, cw_field_counts_find_field (counts, plan->project));
  if (problem != NULL)
    list->problem = g_error_copy (problem);
  /* A file that has changed since it was counted may have other columns. */
  else if (recodes && cw_field_counts_find_step (counts, plan) != NULL &&
           stream->input->schema->n_columns + counts->is_new == counts->rows->schema->n_columns)
    {
      list->fields = recode (stream, counts->rows, &list->recoded, cancellable);
      field = list->fields->pdata[0];
      list->stats = field->stats;
      list->only_tidies = cw_field_stats_only_tidies (list->stats);
      add_repeats (list->stats, stream, counts, cancellable);
      if (counts->amounts != NULL && list->stats->hit_amounts != NULL)
        credit_rules (list, field, stream->steps->pdata[0]);
      else
        g_clear_pointer (&list->stats->hit_amounts, g_free);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  list_values (list, field);
  if (cw_value_list_has_records (list))
    cw_value_list_join_spans (list);
  if (counts->n_columns > 1)
    mark_shared (list);
  sum_up (list);
  return g_steal_pointer (&list);
}

static const guint *
get_rows (const CwValueList *list, guint value, guint *n)
{
  *n = list->span_rows != NULL ? list->span_starts[value + 1] - list->span_starts[value] : 1;
  return list->span_rows != NULL ? list->span_rows + list->span_starts[value]
                                 : &list->outcomes[value].row;
}

GArray *
cw_value_list_dup_rows (const CwValueList *list, const GArray *values)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0, n; i < values->len; i++)
    {
      const guint *rows = get_rows (list, g_array_index (values, guint, i), &n);
      g_array_append_vals (all, rows, n);
    }
  return all;
}

guint8 *
cw_value_list_dup_matched_rows (const CwValueList *list)
{
  guint8 *matched = g_new0 (guint8, list->counts->rows->n_rows);

  for (guint value = 0, n; value < list->n; value++)
    for (const guint *rows = get_rows (list, value, &n); n > 0; n--)
      matched[rows[n - 1]] = !cw_value_list_is_unmatched (list, value);
  return matched;
}

GArray *
cw_value_list_dup_unmatched (const CwValueList *list, GArray **places)
{
  GArray *values = g_array_sized_new (FALSE, FALSE, sizeof (CwValueCount), list->n_unmatched);
  g_autoptr (GArray) found = g_array_sized_new (FALSE, FALSE, sizeof (guint), list->n_unmatched);

  for (guint i = 0; i < list->n; i++)
    if (cw_value_list_is_unmatched (list, i))
      {
        g_array_append_val (values, list->values[i]);
        g_array_append_val (found, i);
      }
  if (places != NULL)
    *places = g_steal_pointer (&found);
  return values;
}

CwTable *
cw_value_list_tabulate_unmatched (const CwValueList *list)
{
  const CwFieldCounts *counts = list->counts;
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autofree CwColumn **columns = g_new0 (CwColumn *, counts->n_keys + 3);

  cw_schema_add (schema, "value", NULL, CW_VALUE_TEXT);
  for (guint i = 1; i <= counts->n_keys; i++)
    cw_schema_add (schema, counts->rows->schema->columns[counts->columns[i]].name, NULL,
                   CW_VALUE_TEXT);
  cw_schema_add (schema, "count", NULL, CW_VALUE_INTEGER);
  if (counts->measure != NULL)
    cw_schema_add (schema, counts->measure->name, NULL, CW_VALUE_REAL);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[i] = cw_column_new ();

  for (guint value = 0; value < list->n; value++)
    {
      char count[24];
      if (!cw_value_list_is_unmatched (list, value))
        continue;
      cw_column_append (columns[0], list->values[value].value, FALSE);
      for (guint key = 0; key < counts->n_keys; key++)
        cw_column_append (columns[1 + key], list->values[value].keys[key], FALSE);
      g_snprintf (count, sizeof count, "%" G_GUINT64_FORMAT, list->values[value].count);
      cw_column_append (columns[1 + counts->n_keys], cw_text (count), FALSE);
      if (counts->measure == NULL)
        continue;
      g_autofree char *amount = cw_amount_dup_plain (list->amounts[value].sum);
      cw_column_append (columns[2 + counts->n_keys], cw_text (amount), FALSE);
    }
  return cw_table_new (schema, columns, NULL);
}

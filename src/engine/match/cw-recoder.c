#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-match-kind.h"
#include "match/cw-recoder-private.h"
#include "table/cw-tidy.h"

#define MOST_PADDED_DIGITS 100

/* A table without new values must serve for info columns, the flag, "other" or tidying. */
static gboolean
check_purpose (const CwMatcher *external, const CwFieldOptions *options, GError **error)
{
  const CwRules *rules = &external->rules;
  if (rules->new_values != NULL || rules->columns[CW_USAGE_INFO].n > 0)
    return TRUE;
  if (cw_match_replaces_parts (options->match))
    return options->replace_with != NULL ||
           cw_fail (
               error, CW_ERROR_UNFINISHED, "replace_with",
               _ ("Replacing terms with valid values needs two columns of %s, one with the usage “%s” and one with “%s”. With one column, set “%s” to remove the terms or give them a custom value."),
               rules->table->schema->origin, cw_key_value_label ("usage", "value"),
               cw_key_value_label ("usage", "replace"), cw_key_label ("replace_with"));
  return options->flag || options->other != CW_OTHER_KEEP || cw_field_tidies (options) ||
         cw_fail (error, CW_ERROR_UNFINISHED, "usage",
                  _ ("No column of %s holds the new values. Give one the usage “%s” or “%s”."),
                  rules->table->schema->origin, cw_key_value_label ("usage", "replace"),
                  cw_key_value_label ("usage", "info"));
}

static gboolean
read_other_template (CwRecoder *recoder, GError **error)
{
  CwText unknown;
  recoder->other_template = cw_template_new (recoder->other_value, NULL, &unknown);
  if (recoder->other_template != NULL)
    return TRUE;

  g_autofree char *shown = cw_text_excerpt (unknown);
  return cw_fail (
      error, CW_ERROR_RULE, "other_value",
      _ ("“%s” stands for nothing in “%s”. Write $1 for the cell, or $$ for a dollar sign."), shown,
      cw_key_label ("other_value"));
}

static guint
count_rows (const CwMatcher *matcher)
{
  return matcher != NULL ? matcher->rules.table->n_rows : 0;
}

static guint
ensure_key (CwRecoder *recoder, const char *name)
{
  guint key = 0;
  while (key < recoder->n_keys && !g_str_equal (recoder->key_names[key], name))
    key++;
  if (key == recoder->n_keys)
    recoder->key_names[recoder->n_keys++] = name;
  return key;
}

static CwMatcher *
add_stage (CwRecoder *recoder, CwMatcher *matcher, guint first_rule)
{
  if (matcher == NULL)
    return NULL;
  const CwRules *rules = &matcher->rules;
  CwStage *stage = &recoder->stages[recoder->n_stages++];
  *stage = (CwStage){ cw_matcher_ref (matcher), first_rule };
  for (guint k = 0; k < rules->source->n_keys; k++)
    stage->keys[k] = ensure_key (recoder, rules->source->keys[k].name);
  recoder->n_rules += count_rows (matcher);
  recoder->needs_days |= rules->by_day;
  recoder->has_same_as |= rules->first_same_as != CW_NONE;
  cw_units_add_rules (&recoder->reader.units, rules);
  return matcher;
}

static void
read_list_settings (CwRecoder *recoder, const CwFieldOptions *options)
{
  gboolean cuts = cw_match_has_setting (options, recoder->type, "separator");
  recoder->separator = cw_arena_copy (&recoder->texts, cw_text (cuts ? options->separator : NULL));
  recoder->join_with =
      cw_arena_copy (&recoder->texts, cw_text (options->join_with != NULL ? options->join_with
                                                                          : CW_DEFAULT_JOIN_WITH));
  recoder->makes_lists = options->new_type == CW_VALUE_UNSET && cw_recoder_joins (recoder);
}

static gboolean
read_tidying (CwRecoder *recoder, const CwFieldOptions *options, GError **error)
{
  gboolean keeps = options->other == CW_OTHER_KEEP;
  recoder->tidy_spaces = keeps && options->tidy_spaces;
  recoder->letter_case = keeps ? options->letter_case : CW_CASE_KEEP;
  recoder->pad_zeros = MAX (options->pad_zeros, 0);
  return recoder->pad_zeros <= MOST_PADDED_DIGITS ||
         cw_fail (error, CW_ERROR_PROJECT, "pad_zeros", _ ("“%s” can be at most %d."),
                  cw_key_label ("pad_zeros"), MOST_PADDED_DIGITS);
}

CwRecoder *
cw_recoder_new (CwMatcher *manual, CwMatcher *corrections, CwMatcher *external,
                const CwFieldOptions *options, CwValueType type, const CwNotation *notation,
                GError **error)
{
  g_return_val_if_fail (external != NULL || (manual != NULL && corrections == NULL), NULL);

  if (external == NULL && manual->rules.first_same_as != CW_NONE)
    {
      cw_rules_fail (
          &manual->rules, manual->rules.first_same_as, CW_ERROR_RULE, "same_as", error,
          _ ("“%s” asks the field’s table, but it has none. Choose a table as the method, or give the rule a new value."),
          cw_key_value_label ("usage", "same_as"));
      return NULL;
    }

  g_autoptr (CwRecoder) recoder = g_atomic_rc_box_new0 (CwRecoder);
  recoder->match = options->match;
  recoder->kind = cw_match_get_kind (options->match);
  recoder->replaces_parts = cw_match_replaces_parts (options->match);
  recoder->type = type;
  recoder->notation = *notation;
  recoder->key_flags = cw_sameness (options->case_sensitive, options->trim);
  recoder->unreadable = options->unreadable;
  recoder->other = options->other;
  recoder->other_value = cw_arena_copy (&recoder->texts, cw_text (NULL));
  recoder->keep_empty = options->keep_empty;
  recoder->reader = (CwCellReader){ type, *notation, options->trim, options->ignore_units };
  recoder->has_precision = cw_match_get_precision (options, type) > 0;
  recoder->manual = add_stage (recoder, manual, 0);
  recoder->corrections =
      add_stage (recoder, corrections, count_rows (manual) + count_rows (external));
  recoder->external = add_stage (recoder, external, count_rows (manual));
  read_list_settings (recoder, options);

  if ((external != NULL && !check_purpose (external, options, error)) ||
      !read_tidying (recoder, options, error) ||
      !cw_recoder_settle_new_values (recoder, options, error) ||
      (options->other == CW_OTHER_REGEX && !read_other_template (recoder, error)))
    return NULL;
  return g_steal_pointer (&recoder);
}

void
cw_recoder_doubt_text (CwRecoder *recoder, const char *key)
{
  recoder->type_key = key;
}

CwRecoder *
cw_recoder_ref (CwRecoder *recoder)
{
  return g_atomic_rc_box_acquire (recoder);
}

static void
recoder_clear (gpointer data)
{
  CwRecoder *recoder = data;
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      g_clear_pointer (&recoder->stages[s].new_values, cw_column_unref);
      cw_matcher_unref (recoder->stages[s].matcher);
    }
  g_free (recoder->other_template);
  cw_arena_clear (&recoder->texts);
}

void
cw_recoder_unref (CwRecoder *recoder)
{
  g_atomic_rc_box_release_full (recoder, recoder_clear);
}

CwMatcher *
cw_recoder_get_manual (const CwRecoder *recoder)
{
  return recoder->manual;
}

CwMatcher *
cw_recoder_get_external (const CwRecoder *recoder)
{
  return recoder->external;
}

CwMatcher *
cw_recoder_get_corrections (const CwRecoder *recoder)
{
  return recoder->corrections;
}

guint
cw_recoder_get_n_rules (const CwRecoder *recoder)
{
  return recoder->n_rules;
}

static const CwStage *
find_stage (const CwRecoder *recoder, const CwMatcher *matcher)
{
  guint s = 0;
  while (s + 1 < recoder->n_stages && recoder->stages[s].matcher != matcher)
    s++;
  return &recoder->stages[s];
}

guint
cw_recoder_get_first_rule (const CwRecoder *recoder, const CwMatcher *matcher)
{
  return find_stage (recoder, matcher)->first_rule;
}

char *
cw_recoder_name_rule (const CwRecoder *recoder, gint32 rule)
{
  guint row;
  const CwRuleTable *rules = cw_recoder_locate_rule (recoder, rule, &row);
  return cw_rule_table_name_row (rules, row);
}

guint
cw_recoder_get_n_keys (const CwRecoder *recoder)
{
  return recoder->n_keys;
}

const char *
cw_recoder_get_key_name (const CwRecoder *recoder, guint key)
{
  g_return_val_if_fail (key < recoder->n_keys, NULL);
  return recoder->key_names[key];
}

GArray *
cw_recoder_list_rows (const CwRecoder *recoder, const CwMatcher *matcher, const CwText *keys)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  const CwGroups *groups = matcher->groups;
  if (keys == NULL || groups == NULL)
    g_array_append_vals (rows, matcher->rules.tried, matcher->rules.n_tried);
  else
    {
      g_autofree gint32 *found = g_new (gint32, (gsize) groups->n_shapes * CW_PROBE_SIZE);
      g_auto (CwArena) arena = { 0 };
      CwText cells[CW_MAX_KEYS];
      const CwText *columns[CW_MAX_KEYS];
      for (guint k = 0; k < matcher->rules.source->n_keys; k++)
        {
          cells[k] = cw_arena_copy (&arena, keys[find_stage (recoder, matcher)->keys[k]]);
          columns[k] = &cells[k];
        }
      cw_groups_find (groups, columns, 1, &arena, found);
      for (gsize shape = 0; shape < groups->n_shapes; shape++)
        cw_row_sets_append_rows (matcher->sets, found[shape * CW_PROBE_SIZE], rows);
    }
  if (matcher->rules.periods != NULL || (keys != NULL && groups != NULL))
    g_array_sort (rows, cw_compare_numbers);
  return rows;
}

CwMatch
cw_recoder_get_match (const CwRecoder *recoder)
{
  return recoder->match;
}

gboolean
cw_recoder_has_default (const CwRecoder *recoder)
{
  return recoder->other != CW_OTHER_KEEP && recoder->other != CW_OTHER_STOP;
}

gboolean
cw_recoder_cuts_lists (const CwRecoder *recoder)
{
  return recoder->separator.len > 0;
}

gboolean
cw_recoder_tidies (const CwRecoder *recoder)
{
  return recoder->tidy_spaces || recoder->letter_case != CW_CASE_KEEP || recoder->pad_zeros > 0;
}

gboolean
cw_recoder_joins (const CwRecoder *recoder)
{
  return cw_recoder_cuts_lists (recoder) ||
         recoder->stages[0].matcher->rules.several == CW_SEVERAL_JOIN;
}

gsize
cw_recoder_get_growth (const CwRecoder *recoder, guint n_columns)
{
  gsize weight = recoder->pad_zeros;
  for (guint s = 0; s < recoder->n_stages; s++)
    weight = MAX (weight, recoder->stages[s].matcher->weight);

  /* At worst every second byte starts an item or a word. A lone new value is not copied at all. */
  if (cw_recoder_cuts_lists (recoder) || recoder->replaces_parts)
    return weight / 2;
  if (!cw_recoder_joins (recoder))
    return recoder->pad_zeros / MAX (n_columns, 2);
  return weight / (recoder->match == CW_MATCH_CONTAINS ? 2 : MAX (n_columns, 1));
}

const CwRuleTable *
cw_recoder_locate_rule (const CwRecoder *recoder, gint32 rule, guint *row)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  *row = rule - stage->first_rule;
  return stage->matcher->rules.source;
}

guint
cw_recoder_get_n_manual_rules (const CwRecoder *recoder)
{
  return count_rows (recoder->manual);
}

gboolean
cw_recoder_needs_days (const CwRecoder *recoder)
{
  return recoder->needs_days;
}

CwValueType
cw_recoder_get_new_type (const CwRecoder *recoder)
{
  return recoder->makes_lists || recoder->pad_zeros > 0 ? CW_VALUE_TEXT : recoder->new_type;
}

CwText
cw_recoder_get_info (const CwRecoder *recoder, gint32 rule, guint column)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  if (rule < 0 || stage->matcher != recoder->external)
    return cw_no_text ();
  return cw_rules_get_output (&stage->matcher->rules, rule - stage->first_rule, column);
}

int
cw_recoder_find_output_column (const CwRecoder *recoder, guint output)
{
  if (output == 0)
    return cw_rule_table_find_usage (recoder->external->rules.source, CW_USAGE_REPLACE);
  const CwColumnList *infos = cw_recoder_get_info_columns (recoder);
  return output <= infos->n ? (int) infos->numbers[output - 1] : -1;
}

void
cw_recoder_fill_part (const CwRecoder *recoder, const CwSplit *split, guint k,
                      CwText *const *columns, guint row, CwArena *arena)
{
  gint32 rule = split->first_rule + split->set->rows[k];
  const CwColumn *new_values = cw_recoder_get_stage (recoder, rule)->new_values;
  const CwColumnList *infos = cw_recoder_get_info_columns (recoder);
  if (new_values != NULL)
    columns[0][row] = split->values != NULL && split->values[k].data != NULL
                          ? split->values[k]
                          : cw_column_get (new_values, split->set->rows[k]);
  if (recoder->pad_zeros > 0)
    columns[0][row] = cw_text_pad_zeros (columns[0][row], recoder->pad_zeros, arena);
  for (guint i = 0; i < infos->n; i++)
    columns[1 + i][row] = cw_recoder_get_info (recoder, rule, infos->numbers[i]);
}

guint
cw_recoder_get_most_parts (const CwRecoder *recoder)
{
  guint most = 1;
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwRules *rules = &recoder->stages[s].matcher->rules;
      if (rules->shares != NULL && rules->options->several == CW_SEVERAL_SPLIT)
        most = MAX (most, rules->shares->most_parts);
    }
  return most;
}

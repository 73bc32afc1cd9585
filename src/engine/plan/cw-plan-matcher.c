/* A field's matchers, from the cache where it has them, and the warnings about their rules. */

#include "config.h"

#include "plan/cw-plan-matcher.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"
#include "match/lookup/cw-codebook.h"
#include "match/lookup/cw-distinction.h"
#include "match/lookup/cw-doubts.h"
#include "plan/cw-type-setting.h"
#include "project/cw-column-map.h"
#include "project/cw-paths.h"
#include "table/cw-text-key.h"
#include "table/cw-value-notation.h"

/* The keys of a field that no index depends on, or only in the way that its cache key spells out.
 * Any other key, a new one too, gives a field an index of its own. */
static const char *const unindexed_keys[] = {
  "name",       "method",      "table",       "corrections", "keys",
  "rules",      "rules_first", "separator",   "join_with",   "replace_with",
  "date_field", "other",       "other_value", "keep_empty",  "unreadable",
  "new_type",   "output",      "output_name", "flag",        "decimals",
  "also",       "tidy_spaces", "letter_case", "pad_zeros",   NULL,
};

gboolean
cw_field_compiler_report (CwFieldCompiler *compiler, GError *error)
{
  cw_plan_add_problem (compiler->plan, error, compiler->stream->node, compiler->column->name);
  return FALSE;
}

/* CC Records are text by their definition. */
const char *
cw_field_compiler_find_type_key (const CwFieldCompiler *compiler, const CwColumnInfo *column)
{
  const CwStream *input = compiler->stream->input;
  if (column->type != CW_VALUE_TEXT || input->origin->source->dialect.ccr)
    return NULL;
  return cw_type_setting_find_key (compiler->plan->project, input->node, column->name);
}

/* Reports a problem with the table at hand: in @row, or with -1 in none. */
static gboolean
report_in_table (CwFieldCompiler *compiler, int row, GError *error)
{
  cw_rule_table_locate (compiler->rules, row, error);
  return cw_field_compiler_report (compiler, error);
}

/* Adds the entry's problems to the plan, as those of the (nullable) @field. */
static CwCached *
obtain (CwFieldCompiler *compiler, const char *kind, GString *key, CwCacheBuild build,
        const char *field)
{
  const CwRuleTable *rules = compiler->rules;
  g_autofree char *owner =
      g_strdup_printf ("%s %d %d\n%s\n%s", kind, rules->manual, rules->corrections,
                       cw_node_get_id (compiler->stream->node), compiler->column->name);
  g_string_append_printf (key, " %s %p", kind, (void *) rules->whole);
  CwCached *entry = cw_cache_obtain (compiler->plan->cache, owner, key->str, build, compiler,
                                     compiler->plan->cancellable);
  if (entry != NULL)
    cw_plan_add_problems (compiler->plan, entry->problems, compiler->stream->node, field);
  return entry;
}

static void
build_codebook (CwCached *entry, gpointer data)
{
  const CwRuleTable *rules = ((CwFieldCompiler *) data)->rules;
  entry->destroy = (GDestroyNotify) cw_codebook_free;
  entry->value = cw_codebook_new (rules->table, cw_rule_table_find_usage (rules, CW_USAGE_FIELD));
  entry->held = cw_table_ref (rules->table);
  if (rules->table->n_rows == 0 ||
      !cw_text_is_null (
          cw_table_get (rules->table, 0, cw_rule_table_find_usage (rules, CW_USAGE_FIELD)), TRUE))
    return;
  g_autofree char *name = cw_rule_table_name_row (rules, 0);
  cw_problems_add (entry->problems, CW_ERROR_WARNING, NULL,
                   _ ("%s names no field, so the rows before the first name are ignored."), name);
}

/* Leaves a codebook with this field's rows, and adds to @key which those are. */
static gboolean
choose_own_rows (CwFieldCompiler *compiler, GString *key)
{
  CwRuleTable *rules = compiler->rules;
  int column = cw_rule_table_find_usage (rules, CW_USAGE_FIELD);
  if (column < 0)
    return TRUE;

  g_autoptr (GString) own_key = g_string_new (NULL);
  g_string_printf (own_key, "%d", column);
  g_autoptr (CwCached) entry = obtain (compiler, "codebook", own_key, build_codebook, NULL);
  if (entry == NULL)
    return FALSE;
  rules->own_rows = cw_codebook_list_rows (entry->value, compiler->column->name, key);
  if (cw_codebook_drop_rows_of_others (rules->own_rows, rules->table, column,
                                       compiler->stream->input->schema, compiler->column->name))
    g_string_append_printf (key, " %u for %s\n", rules->own_rows->len, compiler->column->name);

  /* Corrections that are shared need have nothing for some field. */
  if (rules->own_rows->len > 0 || rules->table->n_rows == 0 || rules->corrections ||
      compiler->options->literal)
    return TRUE;
  GError *error = NULL;
  cw_fail (
      &error, CW_ERROR_RULE, "table",
      _ ("No row of %s is for “%s”: its column “%s” does not name that field. Add its rows, or do not replace it."),
      rules->table->schema->origin, compiler->column->name,
      rules->table->schema->columns[column].name);
  cw_error_offer_literal (error);
  return report_in_table (compiler, -1, error);
}

static int
find_first_test (const CwRuleTable *rules, guint column)
{
  for (guint row = 0; row < rules->table->n_rows; row++)
    if (cw_table_get (rules->table, row, column).len > 0)
      return (int) row;
  return -1;
}

/* Finds the data's column for each key, and adds them to @key. */
static gboolean
pair_keys (CwFieldCompiler *compiler, GString *key)
{
  const CwStream *input = compiler->stream->input;
  CwRuleTable *rules = compiler->rules;
  for (CwKeyColumn *own = rules->keys; own != NULL && own < rules->keys + rules->n_keys; own++)
    {
      const char *chosen =
          cw_name_map_lookup (compiler->options->keys, rules->table->schema, own->column);

      /* Two columns of tests may have one header, which makes the second "cost (2)". */
      const char *label = rules->table->schema->columns[own->column].label;
      if (chosen == NULL && rules->usages[own->column] == CW_USAGE_WHEN &&
          cw_schema_find (input->schema, own->name) < 0 && *label != '\0')
        {
          int first = cw_schema_find (rules->table->schema, label);
          if (first >= 0 && rules->usages[first] == CW_USAGE_WHEN)
            chosen = cw_name_map_lookup (compiler->options->keys, rules->table->schema, first);
          chosen = chosen != NULL ? chosen : label;
        }
      GError *error = NULL;
      int column =
          cw_schema_require (input->schema, chosen != NULL ? chosen : own->name, "keys", &error);
      if (column < 0 && input->broken)
        {
          g_error_free (error);
          return FALSE;
        }
      if (column < 0 && rules->manual)
        {
          cw_error_get_place (error)->setting = "when";
          return report_in_table (compiler, find_first_test (rules, own->column), error);
        }
      if (column < 0)
        {
          /* Translators: a column of a table, that table, and a setting. Why not follows. */
          g_prefix_error (
              &error, _ ("The key “%s” of %s needs a column of the data, which “%s” can name. "),
              own->name, rules->table->schema->origin, cw_key_label ("keys"));
          return report_in_table (compiler, -1, error);
        }
      g_free (own->name);
      own->name = g_strdup (input->schema->columns[column].name);
      own->type = input->schema->columns[column].type;
      if (compiler->options->match == CW_MATCH_CONDITIONS)
        own->type_key = cw_field_compiler_find_type_key (compiler, &input->schema->columns[column]);
      g_string_append_printf (key, " %d%s %zu:%s", own->type, cw_text (own->type_key).data,
                              strlen (own->name), own->name);
    }
  return TRUE;
}

/* Advice may read a file a second time, but never a pipe, and a server only for a preview. */
static gboolean
may_sample (const CwFieldCompiler *compiler)
{
  const CwStream *origin = compiler->stream->origin;
  return origin->source->stamp != NULL && ((compiler->plan->flags & CW_PLAN_NO_STDIN) ||
                                           cw_path_is_local (cw_node_get_path (origin->node)));
}

/* It takes a plan of its own, since a source can be read only once. Returns: (nullable) */
static CwTable *
read_sample (const CwFieldCompiler *compiler)
{
  const CwPlan *outer = compiler->plan;
  g_autoptr (CwPlan) plan =
      cw_plan_new (outer->project, outer->cache, CW_PLAN_NO_STDIN, outer->cancellable);
  CwStream *origin = cw_plan_get_stream (plan, compiler->stream->origin->node);
  g_autoptr (CwCached) head =
      origin != NULL ? cw_plan_read_head (plan, origin, CW_PREVIEW_ROWS) : NULL;
  return head != NULL ? cw_table_ref (head->value) : NULL;
}

static void
build_distinction (CwCached *entry, gpointer data)
{
  CwFieldCompiler *compiler = data;
  const CwSchema *schema = compiler->rules->table->schema, *input = compiler->stream->input->schema;
  CwDistinction found = cw_matcher_find_distinction (compiler->matcher, input, NULL, NULL);
  g_autoptr (CwTable) sample =
      found.usage == CW_USAGE_KEY && may_sample (compiler) ? read_sample (compiler) : NULL;
  if (sample != NULL)
    found = cw_matcher_find_distinction (compiler->matcher, input, sample, compiler->column->name);
  CwUsage usage = found.usage;
  if (usage == CW_USAGE_NONE)
    return;

  const char *key = usage == CW_USAGE_KEY ? "key" : "field",
             *name = schema->columns[found.column].name;
  GError *warning = cw_problems_add (
      entry->problems, CW_ERROR_WARNING, "usage",
      _ ("%s repeats its values with different results, and its column “%s” tells them apart. Give that column the usage “%s”."),
      schema->origin, name, cw_key_value_label ("usage", key));
  cw_error_add_fix (warning, usage == CW_USAGE_KEY ? _ ("Use as Key") : _ ("Use as Field Name"),
                    "usage", name, key);
  if (found.partner != NULL &&
      cw_schema_find (input, name) != cw_schema_find (input, found.partner))
    {
      g_autofree char *sentence =
          g_strdup_printf (_ ("It goes with the data’s “%s”."), found.partner);
      cw_error_append (warning, sentence);
      cw_error_add_fix (warning, NULL, "keys", name, found.partner);
    }
  else if (sample != NULL && usage == CW_USAGE_KEY && found.partner == NULL)
    cw_error_append (warning, _ ("But no column of the data seems to hold such keys."));
  cw_rule_table_locate (compiler->rules, -1, warning);
}

static void
report_distinction (CwFieldCompiler *compiler, guint64 serial)
{
  const CwSchema *data = compiler->stream->input->schema;
  g_autoptr (GString) key = g_string_new (NULL);
  g_string_printf (key, "%" G_GUINT64_FORMAT, serial);
  if (may_sample (compiler))
    g_string_append_printf (key, " %s\n%s", compiler->stream->origin->key->str,
                            compiler->column->name);
  for (guint i = 0; i < data->n_columns; i++)
    g_string_append_printf (key, "\n%s", data->columns[i].name);
  g_autoptr (CwCached) entry =
      obtain (compiler, "distinction", key, build_distinction, compiler->column->name);
}

void
cw_field_compiler_report_more (CwFieldCompiler *compiler, guint n, const CwRuleTable *rules,
                               guint row)
{
  GError *warning = NULL;
  cw_fail (
      &warning, CW_ERROR_WARNING, NULL,
      g_dngettext (
          GETTEXT_PACKAGE,
          "%'u warning about the rules is not listed here. The Replace editor marks every rule that has one.",
          "%'u warnings about the rules are not listed here. The Replace editor marks every rule that has one.",
          n),
      n);
  cw_rule_table_locate (rules, (int) row, warning);
  cw_field_compiler_report (compiler, warning);
}

static void
report_notes (CwFieldCompiler *compiler, guint64 serial)
{
  guint n;
  const CwRuleNote *notes = cw_matcher_get_notes (compiler->matcher, &n);
  if (n > 0 && !compiler->rules->manual && compiler->options->match != CW_MATCH_CONDITIONS)
    report_distinction (compiler, serial);
  for (guint i = 0; i < MIN (n, CW_MOST_NOTES); i++)
    {
      GError *warning = NULL;
      g_autofree char *sentence = cw_matcher_describe_note (compiler->matcher, &notes[i]);
      cw_fail (&warning, CW_ERROR_WARNING, NULL, "%s", sentence);
      report_in_table (compiler, notes[i].row, warning);
    }
  if (n > CW_MOST_NOTES)
    cw_field_compiler_report_more (compiler, n - CW_MOST_NOTES, compiler->rules,
                                   notes[CW_MOST_NOTES].row);
}

static void
build_doubts (CwCached *entry, gpointer data)
{
  const CwFieldCompiler *compiler = data;
  GError *error = NULL;
  if (!cw_matcher_check_doubts (compiler->matcher, compiler->options, &error))
    g_ptr_array_add (entry->problems, error);
}

/* Apart from the matcher, which a new separator leaves as it is. */
static gboolean
check_doubts (CwFieldCompiler *compiler, guint64 serial)
{
  g_autoptr (GString) key = g_string_new (compiler->options->separator);
  g_string_append_printf (key, " %" G_GUINT64_FORMAT, serial);
  g_autoptr (CwCached) entry =
      obtain (compiler, "doubts", key, build_doubts, compiler->column->name);
  return entry != NULL && entry->problems->len == 0;
}

static void
build_matcher (CwCached *entry, gpointer data)
{
  CwFieldCompiler *compiler = data;
  GError *error = NULL;
  entry->destroy = (GDestroyNotify) cw_matcher_unref;
  cw_rule_table_narrow (compiler->rules);
  entry->value = cw_matcher_new (compiler->rules, compiler->options, compiler->column->type,
                                 compiler->notation, compiler->plan->cancellable, &error);
  entry->held = cw_table_ref (compiler->rules->whole);
  if (error == NULL)
    return;
  cw_rule_table_locate (compiler->rules, -1, error);
  g_ptr_array_add (entry->problems, error);
}

CwMatcher *
cw_field_compiler_obtain_matcher (CwFieldCompiler *compiler, CwRuleTable *rules)
{
  g_autoptr (CwRuleTable) owned = compiler->rules = rules;
  const CwFieldOptions *options = compiler->options;
  g_autoptr (GString) key = g_string_new (NULL);
  cw_part_append_fingerprint (CW_PART (compiler->field), key, unindexed_keys);
  cw_notation_append_fingerprint (compiler->notation, key);
  g_string_append_printf (key, " %d %d %d %d %d ", compiler->column->type,
                          options->date_field != NULL, options->replace_with != NULL, rules->manual,
                          rules->corrections);
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    g_string_append_c (key, 'a' + rules->usages[i]);
  if (options->match == CW_MATCH_CONDITIONS)
    cw_rule_table_use_tests (rules);
  if (!choose_own_rows (compiler, key) || !pair_keys (compiler, key))
    return NULL;

  g_autoptr (CwCached) entry =
      obtain (compiler, "matcher", key, build_matcher, compiler->column->name);
  if (entry == NULL)
    return NULL;
  g_string_append_printf (compiler->stream->key, " %" G_GUINT64_FORMAT, entry->serial);
  if ((compiler->matcher = entry->value) == NULL)
    return NULL;
  compiler->rules = cw_matcher_get_rules (compiler->matcher);
  if (!check_doubts (compiler, entry->serial))
    return NULL;
  report_notes (compiler, entry->serial);
  return cw_matcher_ref (entry->value);
}

#include "config.h"

#include "plan/cw-plan-field.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "match/lookup/cw-codebook.h"
#include "match/lookup/cw-distinction.h"
#include "plan/cw-demand.h"
#include "project/cw-column-map.h"
#include "table/cw-text-key.h"
#include "table/cw-value-notation.h"

#define MOST_NOTES 20

typedef struct
{
  CwPlan *plan;
  CwStream *stream;
  CwField *field;
  const CwFieldOptions *options;
  const CwColumnInfo *column;
  const CwNotation *notation;

  /* Of the table at hand. */
  CwRuleTable *rules;
  CwMatcher *matcher;
} Compiler;

/* The keys of a field that no index depends on, or only in the way that its cache key spells out.
 * Any other key, a new one too, gives a field an index of its own. */
static const char *const unindexed_keys[] = {
  "name",       "method",    "table",        "corrections", "keys",  "rules",       "rules_first",
  "separator",  "join_with", "replace_with", "date_field",  "other", "other_value", "keep_empty",
  "unreadable", "new_type",  "output",       "output_name", "flag",  NULL,
};

int
cw_plan_require_column (CwPlan *plan, const CwStream *from, const char *name, const char *setting,
                        CwNode *node, const char *field)
{
  GError *error = NULL;
  int column = cw_schema_require (from->schema, name, setting, from->broken ? NULL : &error);
  if (error != NULL)
    cw_plan_add_problem (plan, error, node, field);
  return column;
}

static gboolean
report (Compiler *compiler, GError *error)
{
  cw_plan_add_problem (compiler->plan, error, compiler->stream->node, compiler->column->name);
  return FALSE;
}

/* Reports a problem with the table at hand: in @row, or with -1 in none. */
static gboolean
report_in_table (Compiler *compiler, int row, GError *error)
{
  cw_rule_table_locate (compiler->rules, row, error);
  return report (compiler, error);
}

static CwCached *
obtain (Compiler *compiler, const char *kind, GString *key, CwCacheBuild build)
{
  const CwRuleTable *rules = compiler->rules;
  g_autofree char *owner =
      g_strdup_printf ("%s %d %d\n%s\n%s", kind, rules->manual, rules->corrections,
                       cw_node_get_id (compiler->stream->node), compiler->column->name);
  g_string_append_printf (key, " %s %p", kind, (void *) rules->table);
  return cw_cache_obtain (compiler->plan->cache, owner, key->str, build, compiler,
                          compiler->plan->cancellable);
}

static int
find_usage (const CwRuleTable *rules, CwUsage usage)
{
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    if (rules->usages[i] == usage)
      return i;
  return -1;
}

static void
build_codebook (CwCached *entry, gpointer data)
{
  const CwRuleTable *rules = ((Compiler *) data)->rules;
  entry->destroy = (GDestroyNotify) cw_codebook_free;
  entry->value = cw_codebook_new (rules->table, find_usage (rules, CW_USAGE_FIELD));
  entry->held = cw_table_ref (rules->table);
  if (rules->table->n_rows == 0 ||
      !cw_text_is_null (cw_table_get (rules->table, 0, find_usage (rules, CW_USAGE_FIELD)), TRUE))
    return;
  g_autofree char *name = cw_rule_table_name_row (rules, 0);
  cw_problems_add (entry->problems, CW_ERROR_WARNING, NULL,
                   _ ("%s names no field, so the rows before the first name are ignored."), name);
}

/* Leaves a codebook with this field's rows, and adds to @key which those are. */
static gboolean
choose_own_rows (Compiler *compiler, GString *key)
{
  CwRuleTable *rules = compiler->rules;
  int column = find_usage (rules, CW_USAGE_FIELD);
  if (column < 0)
    return TRUE;

  g_autoptr (GString) own_key = g_string_new (NULL);
  g_string_printf (own_key, "%d", column);
  g_autoptr (CwCached) entry = obtain (compiler, "codebook", own_key, build_codebook);
  if (entry == NULL)
    return FALSE;
  cw_plan_add_problems (compiler->plan, entry->problems, compiler->stream->node, NULL);
  rules->own_rows = cw_codebook_list_rows (entry->value, compiler->column->name, key);

  /* Corrections that are shared need have nothing for some field. */
  if (rules->own_rows->len == 0 && rules->table->n_rows > 0 && !rules->corrections)
    {
      GError *warning = NULL;
      cw_fail (&warning, CW_ERROR_WARNING, "table",
               _ ("No row of %s is for “%s”: its column “%s” does not name that field."),
               rules->table->schema->origin, compiler->column->name,
               rules->table->schema->columns[column].name);
      report_in_table (compiler, -1, warning);
    }
  return TRUE;
}

/* Finds the data's column for each key, and adds them to @key. */
static gboolean
pair_keys (Compiler *compiler, GString *key)
{
  const CwStream *input = compiler->stream->input;
  CwRuleTable *rules = compiler->rules;
  for (CwKeyColumn *own = rules->keys; own != NULL && own < rules->keys + rules->n_keys; own++)
    {
      const char *chosen =
          cw_name_map_lookup (compiler->options->keys, rules->table->schema, own->column);
      GError *error = NULL;
      int column =
          cw_schema_require (input->schema, chosen != NULL ? chosen : own->name, "keys", &error);
      if (column < 0 && input->broken)
        {
          g_error_free (error);
          return FALSE;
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
      g_string_append_printf (key, " %d %zu:%s", own->type, strlen (own->name), own->name);
    }
  return TRUE;
}

static void
build_distinction (CwCached *entry, gpointer data)
{
  Compiler *compiler = data;
  const CwSchema *schema = compiler->rules->table->schema;
  guint column;
  CwUsage usage =
      cw_matcher_find_distinction (compiler->matcher, compiler->stream->input->schema, &column);
  if (usage == CW_USAGE_NONE)
    return;

  const char *key = usage == CW_USAGE_KEY ? "key" : "field", *name = schema->columns[column].name;
  GError *warning = cw_problems_add (
      entry->problems, CW_ERROR_WARNING, "usage",
      _ ("%s repeats its values with different results, and its column “%s” tells them apart. Give that column the usage “%s”."),
      schema->origin, name, cw_key_value_label ("usage", key));
  cw_error_get_place (warning)->column = g_strdup (name);
  cw_error_get_place (warning)->usage = key;
  cw_rule_table_locate (compiler->rules, -1, warning);
}

static void
report_distinction (Compiler *compiler, guint64 serial)
{
  const CwSchema *data = compiler->stream->input->schema;
  g_autoptr (GString) key = g_string_new (NULL);
  g_string_printf (key, "%" G_GUINT64_FORMAT, serial);
  for (guint i = 0; i < data->n_columns; i++)
    g_string_append_printf (key, "\n%s", data->columns[i].name);
  g_autoptr (CwCached) entry = obtain (compiler, "distinction", key, build_distinction);
  if (entry != NULL)
    cw_plan_add_problems (compiler->plan, entry->problems, compiler->stream->node,
                          compiler->column->name);
}

static void
report_more_notes (Compiler *compiler, guint n)
{
  GError *warning = NULL;
  if (n <= MOST_NOTES)
    return;
  cw_fail (&warning, CW_ERROR_WARNING, NULL,
           g_dngettext (GETTEXT_PACKAGE, "%u more rule has a warning. The Replace editor marks it.",
                        "%u more rules have warnings. The Replace editor marks them all.",
                        n - MOST_NOTES),
           n - MOST_NOTES);
  report (compiler, warning);
}

static void
report_notes (Compiler *compiler, guint64 serial)
{
  guint n, n_shown = 0;
  const CwRuleNote *notes = cw_matcher_get_notes (compiler->matcher, &n);
  if (n > 0 && !compiler->rules->manual)
    report_distinction (compiler, serial);
  for (guint i = 0; i < n; i++)
    {
      if (((compiler->plan->flags & CW_PLAN_WHOLE_FILES) &&
           cw_rule_note_is_left_to_cells (&notes[i])) ||
          ++n_shown > MOST_NOTES)
        continue;
      GError *warning = NULL;
      g_autofree char *sentence = cw_matcher_describe_note (compiler->matcher, &notes[i]);
      cw_fail (&warning, CW_ERROR_WARNING, NULL, "%s", sentence);
      report_in_table (compiler, notes[i].row, warning);
    }
  report_more_notes (compiler, n_shown);
}

static void
build_matcher (CwCached *entry, gpointer data)
{
  Compiler *compiler = data;
  GError *error = NULL;
  entry->destroy = (GDestroyNotify) cw_matcher_unref;
  entry->value = cw_matcher_new (compiler->rules, compiler->options, compiler->column->type,
                                 compiler->notation, compiler->plan->cancellable, &error);
  entry->held = cw_table_ref (compiler->rules->table);
  if (error == NULL)
    return;
  cw_rule_table_locate (compiler->rules, -1, error);
  g_ptr_array_add (entry->problems, error);
}

/* Takes over @rules. */
static CwMatcher *
obtain_matcher (Compiler *compiler, CwRuleTable *rules)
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
  if (!choose_own_rows (compiler, key) || !pair_keys (compiler, key))
    return NULL;

  g_autoptr (CwCached) entry = obtain (compiler, "matcher", key, build_matcher);
  if (entry == NULL)
    return NULL;
  cw_plan_add_problems (compiler->plan, entry->problems, compiler->stream->node,
                        compiler->column->name);
  g_string_append_printf (compiler->stream->key, " %" G_GUINT64_FORMAT, entry->serial);
  if ((compiler->matcher = entry->value) == NULL)
    return NULL;
  report_notes (compiler, entry->serial);
  return cw_matcher_ref (entry->value);
}

/* Fills in, for each of the table's columns, its usage and its name as the project spells it. */
static gboolean
read_usages (Compiler *compiler, CwPort *port, CwUsage *usages, const char **names)
{
  CwPlan *plan = compiler->plan;
  const CwStream *from =
      cw_plan_get_stream (plan, cw_project_find_node (plan->project, cw_port_get_input (port)));
  gboolean found = TRUE;
  for (guint i = 0; i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage = CW_USAGE_NONE;
      const char *name = cw_port_get_usage_at (port, i, &usage);
      if (usage == CW_USAGE_NONE)
        continue;
      int column = cw_plan_require_column (plan, from, name, "usage", compiler->stream->node,
                                           compiler->column->name);
      if (column < 0)
        found = FALSE;
      else if (names[column] != NULL)
        {
          GError *error = NULL;
          cw_fail (&error, CW_ERROR_PROJECT, "usage",
                   _ ("“%s” and “%s” are the same column of %s. Give it one usage type."),
                   names[column], name, from->schema->origin);
          found = report (compiler, error);
        }
      else
        {
          usages[column] = usage;
          names[column] = name;
        }
    }
  return found;
}

static void
add_column (CwCompiledField *compiled, char *name, CwValueType type)
{
  g_ptr_array_add (compiled->names, name);
  g_array_append_val (compiled->types, type);
}

/* Returns: (transfer none) (nullable): port @number, which @setting names, if it is wired */
static CwPort *
require_port (Compiler *compiler, guint number, const char *setting)
{
  CwReplaceNode *node = CW_REPLACE_NODE (compiler->stream->node);
  CwPort *port = number > 0 && number <= cw_replace_node_get_n_ports (node)
                     ? cw_replace_node_get_port (node, number - 1)
                     : NULL;
  if (port != NULL && cw_port_get_input (port) != NULL)
    return port;

  GError *error = NULL;
  if (port == NULL && g_str_equal (setting, "table"))
    cw_fail (&error, CW_ERROR_UNFINISHED, setting,
             _ ("The field has no replacement table. Choose one as its method."));
  else
    cw_fail (&error, CW_ERROR_UNFINISHED, setting,
             _ ("Nothing is wired to replacement table %u. Wire a table to that port."), number);
  report (compiler, error);
  return NULL;
}

/* The field's table, whose info columns it adds to @compiled, or with NULL its corrections. */
static CwMatcher *
compile_port (Compiler *compiler, CwCompiledField *compiled)
{
  CwPort *port = compiled != NULL
                     ? require_port (compiler, compiler->options->table, "table")
                     : require_port (compiler, compiler->options->corrections, "corrections");
  CwTable *table = port != NULL ? cw_plan_get_port_table (compiler->plan, port) : NULL;
  if (table == NULL)
    return NULL;

  if (table->n_rows == 0 && compiled != NULL)
    {
      GError *warning = NULL;
      cw_fail (&warning, CW_ERROR_WARNING, "table", _ ("%s has no rows, so it replaces nothing."),
               table->schema->origin);
      report (compiler, warning);
    }

  g_autofree CwUsage *usages = g_new0 (CwUsage, table->schema->n_columns);
  g_autofree const char **names = g_new0 (const char *, table->schema->n_columns);
  guint n_problems = compiler->plan->problems->len;
  if (!read_usages (compiler, port, usages, names))
    {
      for (guint i = n_problems; i < compiler->plan->problems->len; i++)
        cw_error_get_place (compiler->plan->problems->pdata[i])->corrections = compiled == NULL;
      return NULL;
    }

  for (guint i = 0; compiled != NULL && i < table->schema->n_columns; i++)
    if (usages[i] == CW_USAGE_INFO)
      {
        compiled->step->n_infos++;
        add_column (compiled, cw_info_column_name (compiler->options, names[i]),
                    table->schema->columns[i].type);
      }
  CwRuleTable *rules = cw_rule_table_new (table, usages);
  rules->corrections = compiled == NULL;
  return obtain_matcher (compiler, rules);
}

static void
report_lacking (Compiler *compiler, const CwRecoder *recoder)
{
  g_autoptr (GArray) lacking = cw_recoder_list_lacking (recoder, compiler->plan->cancellable);
  for (guint i = 0; i < MIN (lacking->len, MOST_NOTES); i++)
    {
      guint row;
      const CwRuleTable *rules =
          cw_recoder_locate_rule (recoder, g_array_index (lacking, gint32, i), &row);
      g_autofree char *name = cw_rule_table_name_row (rules, row);
      g_autofree char *text =
          cw_text_excerpt (cw_table_get (rules->table, row, find_usage (rules, CW_USAGE_SAME_AS)));
      GError *warning = NULL;
      cw_fail (&warning, CW_ERROR_WARNING, "same_as",
               _ ("%s stands for “%s”, which %s lacks, so its cells stay unmatched."), name, text,
               cw_matcher_get_rules (cw_recoder_get_external (recoder))->table->schema->origin);
      cw_rule_table_locate (rules, row, warning);
      report (compiler, warning);
    }
  report_more_notes (compiler, lacking->len);
}

static gboolean
has_column (const CwMatcher *matcher, const char *name)
{
  return matcher != NULL &&
         cw_schema_find (cw_matcher_get_rules (matcher)->table->schema, name) >= 0;
}

/* After a slip in its name, a key would take the data's column of its own name in silence. */
static void
report_stray_keys (Compiler *compiler, const CwRecoder *recoder)
{
  GVariant *keys = compiler->options->keys;
  for (guint i = 0; cw_recoder_get_n_keys (recoder) > 0 && i < cw_column_map_size (keys); i++)
    {
      const char *column, *name = cw_name_map_get_at (keys, i, &column);
      if (has_column (cw_recoder_get_external (recoder), name) ||
          has_column (cw_recoder_get_corrections (recoder), name))
        continue;
      GError *warning = NULL;
      cw_fail (&warning, CW_ERROR_WARNING, "keys",
               _ ("“%s” pairs “%s” with “%s”, but the table has no such key."),
               cw_key_label ("keys"), name, column);
      report (compiler, warning);
    }
}

static gboolean
compile_recoder (Compiler *compiler, CwCompiledField *compiled)
{
  const CwFieldOptions *options = compiler->options;
  CwTable *own_rules = cw_field_get_rules (compiler->field);
  gboolean uses_own =
      options->method == CW_METHOD_MANUAL || (options->rules_first && own_rules->n_rows > 0);
  gboolean uses_table = options->method == CW_METHOD_TABLE;
  gboolean uses_corrections = uses_table && options->corrections > 0;
  g_autoptr (CwMatcher) manual =
      uses_own ? obtain_matcher (compiler, cw_rule_table_new_manual (own_rules)) : NULL;
  g_autoptr (CwMatcher) corrections = uses_corrections ? compile_port (compiler, NULL) : NULL;
  g_autoptr (CwMatcher) external = uses_table ? compile_port (compiler, compiled) : NULL;
  if (uses_own != (manual != NULL) || uses_corrections != (corrections != NULL) ||
      uses_table != (external != NULL))
    return FALSE;

  GError *error = NULL;
  compiled->step->recoder = cw_recoder_new_full (
      manual, corrections, external, options, compiler->column->type, compiler->notation, &error);
  if (error != NULL)
    return report (compiler, error);
  report_lacking (compiler, compiled->step->recoder);
  report_stray_keys (compiler, compiled->step->recoder);
  return TRUE;
}

static gboolean
list_read_columns (Compiler *compiler, CwStep *step)
{
  const CwStream *input = compiler->stream->input;
  guint n_keys = cw_recoder_get_n_keys (step->recoder);
  step->read_columns = g_new (guint, n_keys + 2);
  step->read_columns[step->n_read++] = step->input_column;
  for (guint k = 0; k < n_keys; k++)
    step->read_columns[step->n_read++] =
        cw_schema_find (input->schema, cw_recoder_get_key_name (step->recoder, k));
  if (!cw_recoder_needs_days (step->recoder))
    return TRUE;

  step->day_column = cw_plan_require_column (compiler->plan, input, step->options->date_field,
                                             "date_field", compiler->stream->node, step->field);
  step->read_columns[step->n_read++] = step->day_column;
  return step->day_column >= 0;
}

gboolean
cw_plan_compile_field (CwPlan *plan, CwStream *stream, CwField *field, guint column,
                       CwCompiledField *compiled)
{
  const CwSchema *input = stream->input->schema;
  const CwFieldOptions *options = cw_field_get_options (field);
  Compiler compiler = { plan, stream, field, options, &input->columns[column], &input->notation };
  CwStep *step = compiled->step = g_new (CwStep, 1);
  *step = (CwStep){ .node = cw_node_get_id (stream->node),
                    .field = compiler.column->name,
                    .options = options,
                    .input_column = column,
                    .day_column = -1 };
  compiled->names = g_ptr_array_new_with_free_func (g_free);
  compiled->types = g_array_new (FALSE, FALSE, sizeof (CwValueType));

  if (options->output == CW_OUTPUT_ADD)
    add_column (compiled, cw_added_column_name (options), CW_VALUE_TEXT);
  if (!compile_recoder (&compiler, compiled))
    return FALSE;
  for (guint i = 0; cw_recoder_joins (step->recoder) && i < compiled->types->len; i++)
    g_array_index (compiled->types, CwValueType, i) = CW_VALUE_TEXT;
  if (options->output == CW_OUTPUT_ADD)
    g_array_index (compiled->types, CwValueType, 0) = cw_recoder_get_new_type (step->recoder);
  if (options->flag)
    add_column (compiled, cw_flag_column_name (options), CW_VALUE_BOOLEAN);
  step->n_made = 1 + step->n_infos + (options->flag ? 1 : 0);

  /* The matchers' serials stand for the rules. */
  cw_part_append_fingerprint (CW_PART (field), stream->key, (const char *const[]){ "rules", NULL });
  return list_read_columns (&compiler, step);
}

void
cw_compiled_field_clear (CwCompiledField *compiled)
{
  g_clear_pointer (&compiled->step, cw_step_free);
  g_clear_pointer (&compiled->names, g_ptr_array_unref);
  g_clear_pointer (&compiled->types, g_array_unref);
}

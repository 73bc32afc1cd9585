#include "config.h"

#include "plan/cw-plan-field.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "plan/cw-demand.h"
#include "plan/cw-line-checks.h"
#include "plan/cw-plan-matcher.h"
#include "plan/cw-split.h"
#include "project/cw-column-map.h"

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

static const CwStream *
get_port_stream (CwPlan *plan, CwPort *port)
{
  return cw_plan_get_stream (plan, cw_project_find_node (plan->project, cw_port_get_input (port)));
}

/* Fills in, for each of the table's columns, its usage and its name as the project spells it. */
static gboolean
read_usages (CwFieldCompiler *compiler, CwPort *port, CwUsage *usages, const char **names)
{
  CwPlan *plan = compiler->plan;
  const CwStream *from = get_port_stream (plan, port);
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
          found = cw_field_compiler_report (compiler, error);
        }
      else
        {
          usages[column] = usage;
          names[column] = name;
        }
    }

  /* A repeated header may have a usage without an entry. */
  for (guint i = 0; i < from->schema->n_columns; i++)
    if (names[i] == NULL &&
        !g_str_equal (from->schema->columns[i].name, from->schema->columns[i].label))
      usages[i] = cw_port_get_column_usage (port, from->schema, i);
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
require_port (CwFieldCompiler *compiler, guint number, const char *setting)
{
  CwPort *port = cw_replace_node_find_port (CW_REPLACE_NODE (compiler->stream->node), number);
  if (port != NULL && cw_port_get_input (port) != NULL)
    return port;

  GError *error = NULL;
  if (port == NULL && g_str_equal (setting, "table"))
    cw_fail (&error, CW_ERROR_UNFINISHED, setting,
             _ ("The field has no replacement table. Choose one as its method."));
  else
    cw_fail (&error, CW_ERROR_UNFINISHED, setting,
             _ ("Nothing is wired to replacement table %u. Wire a table to that port."), number);
  cw_field_compiler_report (compiler, error);
  return NULL;
}

/* The field's table, whose info columns it adds to @compiled, or with NULL its corrections. */
static CwMatcher *
compile_port (CwFieldCompiler *compiler, CwCompiledField *compiled)
{
  CwPort *port = compiled != NULL
                     ? require_port (compiler, compiler->options->table, "table")
                     : require_port (compiler, compiler->options->corrections, "corrections");
  CwTable *table = port != NULL ? cw_plan_get_port_table (compiler->plan, port) : NULL;
  if (table == NULL)
    return NULL;

  GError *error = NULL;
  if (table->n_rows == 0 && compiled != NULL)
    {
      cw_fail (&error, CW_ERROR_RULE, "table",
               _ ("%s has no rows, so no value can match. Add its rows, or choose another table."),
               table->schema->origin);
      cw_field_compiler_report (compiler, g_steal_pointer (&error));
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
  CwMatcher *matcher = cw_field_compiler_obtain_matcher (compiler, rules);
  if (matcher != NULL && compiler->options->replace_with == NULL &&
      !cw_rule_table_check_short_rows (cw_matcher_get_rules (matcher),
                                       get_port_stream (compiler->plan, port), &error))
    cw_field_compiler_report (compiler, error);
  return matcher;
}

static void
report_lacking (CwFieldCompiler *compiler, const CwRecoder *recoder)
{
  g_autoptr (GArray) lacking = cw_recoder_list_lacking (recoder, compiler->plan->cancellable);
  for (guint i = 0; i < lacking->len; i++)
    {
      guint row;
      const CwRuleTable *rules =
          cw_recoder_locate_rule (recoder, g_array_index (lacking, gint32, i), &row);
      if (i == CW_MOST_NOTES)
        {
          cw_field_compiler_report_more (compiler, lacking->len - i, rules, row);
          break;
        }
      g_autofree char *name = cw_rule_table_name_row (rules, row);
      g_autofree char *text = cw_text_excerpt (
          cw_table_get (rules->table, row, cw_rule_table_find_usage (rules, CW_USAGE_SAME_AS)));
      GError *warning = NULL;
      cw_fail (&warning, CW_ERROR_WARNING, "same_as",
               _ ("%s stands for “%s”, which %s lacks, so its cells stay unmatched."), name, text,
               cw_matcher_get_rules (cw_recoder_get_external (recoder))->table->schema->origin);
      cw_rule_table_locate (rules, row, warning);
      cw_field_compiler_report (compiler, warning);
    }
}

static gboolean
has_column (const CwMatcher *matcher, const char *name)
{
  return matcher != NULL &&
         cw_schema_find (cw_matcher_get_rules (matcher)->table->schema, name) >= 0;
}

static gboolean
has_unpaired_key (const CwMatcher *matcher, GVariant *keys)
{
  const CwRuleTable *rules = matcher != NULL ? cw_matcher_get_rules (matcher) : NULL;
  for (guint k = 0; rules != NULL && k < rules->n_keys; k++)
    if (cw_name_map_lookup (keys, rules->table->schema, rules->keys[k].column) == NULL)
      return TRUE;
  return FALSE;
}

/* After a slip in its name, a key would take the data's column of its own name. */
static void
report_stray_keys (CwFieldCompiler *compiler, const CwRecoder *recoder)
{
  GVariant *keys = compiler->options->keys;
  for (guint i = 0; cw_recoder_get_n_keys (recoder) > 0 && i < cw_column_map_size (keys); i++)
    {
      const char *column, *name = cw_name_map_get_at (keys, i, &column);
      if (has_column (cw_recoder_get_manual (recoder), name) ||
          has_column (cw_recoder_get_external (recoder), name) ||
          has_column (cw_recoder_get_corrections (recoder), name))
        continue;
      gboolean harmful = has_unpaired_key (cw_recoder_get_external (recoder), keys) ||
                         has_unpaired_key (cw_recoder_get_corrections (recoder), keys);
      GError *problem = NULL;
      cw_fail (
          &problem, harmful ? CW_ERROR_PROJECT : CW_ERROR_WARNING, "keys",
          _ ("“%s” pairs “%s” with “%s”, but the table has no such key. Correct that name, or remove the pair."),
          cw_key_label ("keys"), name, column);
      cw_field_compiler_report (compiler, problem);
    }
}

static gboolean
compile_recoder (CwFieldCompiler *compiler, CwCompiledField *compiled)
{
  const CwFieldOptions *options = compiler->options;
  CwTable *own_rules = cw_field_get_rules (compiler->field);
  gboolean uses_own =
      options->method == CW_METHOD_MANUAL || (options->rules_first && own_rules->n_rows > 0);
  gboolean uses_table = options->method == CW_METHOD_TABLE;
  gboolean uses_corrections = uses_table && options->corrections > 0;
  g_autoptr (CwMatcher) manual =
      uses_own ? cw_field_compiler_obtain_matcher (compiler, cw_rule_table_new_manual (own_rules))
               : NULL;
  g_autoptr (CwMatcher) corrections = uses_corrections ? compile_port (compiler, NULL) : NULL;
  g_autoptr (CwMatcher) external = uses_table ? compile_port (compiler, compiled) : NULL;
  if (uses_own != (manual != NULL) || uses_corrections != (corrections != NULL) ||
      uses_table != (external != NULL))
    return FALSE;

  /* A column that the data lacks has no empty cells to spare. */
  CwFieldOptions effective = *options;
  effective.keep_empty &= !compiled->step->is_new;

  GError *error = NULL;
  compiled->step->recoder = cw_recoder_new (manual, corrections, external, &effective,
                                            compiler->column->type, compiler->notation, &error);
  if (error != NULL)
    return cw_field_compiler_report (compiler, error);
  if (options->match == CW_MATCH_RANGE)
    cw_recoder_doubt_text (compiled->step->recoder,
                           cw_field_compiler_find_type_key (compiler, compiler->column));
  report_lacking (compiler, compiled->step->recoder);
  report_stray_keys (compiler, compiled->step->recoder);
  return TRUE;
}

static gboolean
list_read_columns (CwFieldCompiler *compiler, CwStep *step)
{
  const CwStream *input = compiler->stream->input;
  guint n_keys = cw_recoder_get_n_keys (step->recoder);
  step->read_columns = g_new (guint, n_keys + 2 + step->n_measures);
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
cw_plan_compile_field (CwPlan *plan, CwStream *stream, CwMember member, guint column,
                       CwCompiledField *compiled)
{
  const CwSchema *input = stream->input->schema;
  CwField *field = member.field;
  const CwFieldOptions own = cw_field_for_column (cw_field_get_options (field), member.index);
  const CwFieldOptions *options = &own;
  const CwColumnInfo lacking = { options->name, options->name, CW_VALUE_TEXT };
  gboolean is_new = column >= input->n_columns;
  CwFieldCompiler compiler = {
    plan, stream, field, options, is_new ? &lacking : &input->columns[column], &input->notation
  };
  CwStep *step = compiled->step = g_new (CwStep, 1);
  *step = (CwStep){ .node = cw_node_get_id (stream->node),
                    .field = compiler.column->name,
                    .options = cw_field_get_options (field),
                    .n_measures = stream->measures->len,
                    .measures = (const CwMeasure *) stream->measures->data,
                    .input_column = column,
                    .is_new = is_new,
                    .day_column = -1 };
  compiled->names = g_ptr_array_new_with_free_func (g_free);
  compiled->types = g_array_new (FALSE, FALSE, sizeof (CwValueType));

  if (options->output == CW_OUTPUT_ADD)
    add_column (compiled,
                is_new && options->output_name == NULL ? g_strdup (options->name)
                                                       : cw_added_column_name (options),
                CW_VALUE_TEXT);
  if (!compile_recoder (&compiler, compiled))
    return FALSE;
  for (guint i = 0; cw_recoder_joins (step->recoder) && i < compiled->types->len; i++)
    g_array_index (compiled->types, CwValueType, i) = CW_VALUE_TEXT;
  if (options->output == CW_OUTPUT_ADD)
    g_array_index (compiled->types, CwValueType, 0) = cw_recoder_get_new_type (step->recoder);
  step->splits = cw_field_splits (options);
  step->n_divided = step->splits ? step->n_measures : 0;
  GError *error = NULL;
  if (step->splits && !cw_split_check (step, &error))
    return cw_field_compiler_report (&compiler, error);
  if (step->splits)
    add_column (compiled, cw_share_column_name (options), CW_VALUE_REAL);
  if (options->flag)
    add_column (compiled, cw_flag_column_name (options), CW_VALUE_BOOLEAN);
  step->n_made = 1 + step->n_infos + step->splits + (options->flag ? 1 : 0) + step->n_divided;

  /* The matchers' serials stand for the rules. */
  cw_part_append_fingerprint (CW_PART (field), stream->key,
                              (const char *const[]){ "rules", "also", NULL });
  g_string_append_printf (stream->key, "%u;", column);
  return list_read_columns (&compiler, step);
}

void
cw_compiled_field_clear (CwCompiledField *compiled)
{
  g_clear_pointer (&compiled->step, cw_step_free);
  g_clear_pointer (&compiled->names, g_ptr_array_unref);
  g_clear_pointer (&compiled->types, g_array_unref);
}

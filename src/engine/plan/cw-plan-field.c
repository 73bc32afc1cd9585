#include "config.h"

#include "plan/cw-plan-field.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "plan/cw-demand.h"

#define MOST_NOTES 20

typedef struct
{
  CwPlan *plan;
  CwStream *stream;
  const CwFieldOptions *options;
  const CwColumnInfo *column;
  const CwNotation *notation;
  CwRuleTable *rules; /* of the matcher being built */
} Compiler;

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

static void
add_notes (CwMatcher *matcher, GPtrArray *problems)
{
  guint n = 0;
  const CwRuleNote *notes = cw_matcher_get_notes (matcher, &n);
  for (guint i = 0; i < MIN (n, MOST_NOTES); i++)
    {
      g_autofree char *sentence = cw_matcher_describe_note (matcher, &notes[i]);
      CwPlace *place =
          cw_error_get_place (cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", sentence));
      place->rule = notes[i].row + 1;
      place->manual = cw_matcher_get_rules (matcher)->manual;
    }
  if (n > MOST_NOTES)
    cw_problems_add (problems, CW_ERROR_WARNING, NULL,
                     g_dngettext (GETTEXT_PACKAGE,
                                  "%u more rule has a warning. The Replace editor marks it.",
                                  "%u more rules have warnings. The Replace editor marks them all.",
                                  n - MOST_NOTES),
                     n - MOST_NOTES);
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
  if (entry->value != NULL)
    add_notes (entry->value, entry->problems);
  else
    g_ptr_array_add (entry->problems, error);
}

/* Takes over @rules. */
static CwMatcher *
obtain_matcher (Compiler *compiler, CwRuleTable *rules)
{
  g_autoptr (CwRuleTable) owned = compiler->rules = rules;
  g_autofree char *settings =
      cw_matcher_settings_key (compiler->options, compiler->column->type, compiler->notation);
  g_autoptr (GString) key = g_string_new (NULL);
  g_string_printf (key, "matcher %p %d ", (void *) rules->table, rules->manual);
  for (guint i = 0; i < rules->table->schema->n_columns; i++)
    g_string_append_c (key, 'a' + rules->usages[i]);
  g_string_append_printf (key, " %s", settings);

  CwPlan *plan = compiler->plan;
  g_autofree char *owner =
      g_strjoin ("\n", rules->manual ? "manual" : "external",
                 cw_node_get_id (compiler->stream->node), compiler->column->name, NULL);
  g_autoptr (CwCached) entry =
      cw_cache_obtain (plan->cache, owner, key->str, build_matcher, compiler, plan->cancellable);
  if (entry == NULL)
    return NULL;
  cw_plan_add_problems (plan, entry->problems, compiler->stream->node, compiler->column->name);
  g_string_append_printf (compiler->stream->key, " %" G_GUINT64_FORMAT, entry->serial);
  return entry->value != NULL ? cw_matcher_ref (entry->value) : NULL;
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

static CwMatcher *
compile_external (Compiler *compiler, CwCompiledField *compiled)
{
  CwPort *port = cw_field_find_port (compiler->options, CW_REPLACE_NODE (compiler->stream->node));
  if (port == NULL || cw_port_get_input (port) == NULL)
    {
      GError *error = NULL;
      if (port == NULL)
        cw_fail (&error, CW_ERROR_UNFINISHED, "table",
                 _ ("The field has no replacement table. Choose one as its method."));
      else
        cw_fail (&error, CW_ERROR_UNFINISHED, "table",
                 _ ("Nothing is wired to replacement table %u. Wire a table to that port."),
                 compiler->options->table);
      report (compiler, error);
      return NULL;
    }
  CwTable *table = cw_plan_get_port_table (compiler->plan, port);
  if (table == NULL)
    return NULL;

  if (table->n_rows == 0)
    {
      GError *warning = NULL;
      cw_fail (&warning, CW_ERROR_WARNING, "table", _ ("%s has no rows, so it replaces nothing."),
               table->schema->origin);
      report (compiler, warning);
    }

  g_autofree CwUsage *usages = g_new0 (CwUsage, table->schema->n_columns);
  g_autofree const char **names = g_new0 (const char *, table->schema->n_columns);
  if (!read_usages (compiler, port, usages, names))
    return NULL;
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (usages[i] == CW_USAGE_INFO)
      {
        g_array_append_val (compiled->step->info_columns, i);
        add_column (compiled, cw_info_column_name (compiler->options, names[i]),
                    table->schema->columns[i].type);
      }
  return obtain_matcher (compiler, cw_rule_table_new (table, usages));
}

static gboolean
compile_recoder (Compiler *compiler, CwField *field, CwCompiledField *compiled)
{
  const CwFieldOptions *options = compiler->options;
  CwTable *own_rules = cw_field_get_rules (field);
  gboolean uses_own =
      options->method == CW_METHOD_MANUAL || (options->rules_first && own_rules->n_rows > 0);
  gboolean uses_table = options->method == CW_METHOD_TABLE;
  g_autoptr (CwMatcher) manual =
      uses_own ? obtain_matcher (compiler, cw_rule_table_new_manual (own_rules)) : NULL;
  g_autoptr (CwMatcher) external = uses_table ? compile_external (compiler, compiled) : NULL;
  if (uses_own != (manual != NULL) || uses_table != (external != NULL))
    return FALSE;

  GError *error = NULL;
  compiled->step->recoder = cw_recoder_new (manual, external, options, compiler->column->type,
                                            compiler->notation, &error);
  return compiled->step->recoder != NULL || report (compiler, error);
}

/* The settings that the matchers' serials do not stand for. */
static void
add_to_key (GString *key, const CwFieldOptions *options, guint column)
{
  g_string_append_printf (key, " %u %d %d %d %d %d", column, options->other, options->keep_empty,
                          options->unreadable, options->output, options->flag);
  const char *texts[] = { options->other_value, options->date_field, options->as_of };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      g_string_append_printf (key, " %u:%zu:%s", i, strlen (texts[i]), texts[i]);
}

gboolean
cw_plan_compile_field (CwPlan *plan, CwStream *stream, CwField *field, guint column,
                       CwCompiledField *compiled)
{
  const CwSchema *input = stream->input->schema;
  const CwFieldOptions *options = cw_field_get_options (field);
  Compiler compiler = { plan, stream, options, &input->columns[column], &input->notation };
  CwStep *step = compiled->step = g_new (CwStep, 1);
  *step = (CwStep){ .node = cw_node_get_id (stream->node),
                    .field = compiler.column->name,
                    .options = options,
                    .input_column = column,
                    .day_column = -1,
                    .info_columns = g_array_new (FALSE, FALSE, sizeof (guint)) };
  compiled->names = g_ptr_array_new_with_free_func (g_free);
  compiled->types = g_array_new (FALSE, FALSE, sizeof (CwValueType));

  if (options->output == CW_OUTPUT_ADD)
    add_column (compiled, cw_added_column_name (options), CW_VALUE_TEXT);
  if (!compile_recoder (&compiler, field, compiled))
    return FALSE;
  if (options->output == CW_OUTPUT_ADD)
    g_array_index (compiled->types, CwValueType, 0) = cw_recoder_get_new_type (step->recoder);
  if (options->flag)
    add_column (compiled, cw_flag_column_name (options), CW_VALUE_BOOLEAN);
  step->n_made = 1 + step->info_columns->len + (options->flag ? 1 : 0);
  add_to_key (stream->key, options, column);

  step->read_columns = g_new (guint, 2);
  step->read_columns[step->n_read++] = column;
  if (!cw_recoder_needs_days (step->recoder))
    return TRUE;
  step->day_column = cw_plan_require_column (plan, stream->input, options->date_field, "date_field",
                                             stream->node, step->field);
  step->read_columns[step->n_read++] = step->day_column;
  return step->day_column >= 0;
}

void
cw_compiled_field_clear (CwCompiledField *compiled)
{
  g_clear_pointer (&compiled->step, cw_step_free);
  g_clear_pointer (&compiled->names, g_ptr_array_unref);
  g_clear_pointer (&compiled->types, g_array_unref);
}

#include "config.h"

#include "editors/replace/tables/cw-conditions-offer.h"

#include <glib/gi18n-lib.h>

#include "project/cw-column-map.h"
#include "project/rules/cw-condition-advice.h"

/* Columns that give stars and signs another meaning. */
#define OTHER_MARKS                                                                                \
  (CW_COLUMN_BIT (CW_USAGE_FIELD) | CW_COLUMN_BIT (CW_USAGE_REGEX) |                               \
   CW_COLUMN_BIT (CW_USAGE_SAME_AS) | CW_COLUMN_BIT (CW_USAGE_WILDCARD) |                          \
   CW_COLUMN_BIT (CW_USAGE_LOW) | CW_COLUMN_BIT (CW_USAGE_HIGH))

/* Returns: (nullable): those of the selected field, if it has the table of the port @number */
static const CwFieldOptions *
get_options (CwReplaceContext *context, guint number)
{
  return cw_replace_context_get_port_number (context, CW_HOME_TABLE) == number
             ? cw_field_get_options (context->field)
             : NULL;
}

static gboolean
is_used_by_others (CwReplaceContext *context, guint number)
{
  for (guint i = 0; i < cw_replace_node_get_n_fields (context->node); i++)
    {
      CwField *field = cw_replace_node_get_field (context->node, i);
      const CwFieldOptions *options = cw_field_get_options (field);
      if (options->method == CW_METHOD_TABLE &&
          (options->corrections == number || (options->table == number && field != context->field)))
        return TRUE;
    }
  return FALSE;
}

/* Returns: (nullable): the name of the column of new values */
static const char *
find_result (const CwSchema *schema, const CwUsage *usages)
{
  for (guint i = 0; i < schema->n_columns; i++)
    if (usages[i] == CW_USAGE_REPLACE)
      return schema->columns[i].name;
  return NULL;
}

char *
cw_conditions_offer_describe (CwReplaceContext *context, guint number)
{
  const CwTable *table = cw_replace_context_get_port_table (context, number);
  if (table == NULL || is_used_by_others (context, number))
    return NULL;

  const CwFieldOptions *options = get_options (context, number);
  gboolean wanted = options != NULL && options->match == CW_MATCH_CONDITIONS;
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (context, number);
  CwColumnSet used = 0;
  for (guint i = 0; i < table->schema->n_columns; i++)
    used |= CW_COLUMN_BIT (usages[i]);
  if (used & (wanted ? CW_COLUMN_BIT (CW_USAGE_WHEN) : OTHER_MARKS) ||
      (options != NULL && !wanted && options->match != CW_MATCH_VALUE &&
       options->match != CW_MATCH_RANGE) ||
      !cw_suggest_condition_usages (table, context->schema, options, usages))
    return NULL;

  const char *result = find_result (table->schema, usages);
  if (result == NULL ||
      (options == NULL && cw_node_find_field (CW_NODE (context->node), result) != NULL))
    return NULL;
  if (wanted)
    return g_strdup_printf (_ ("%s has columns that can test the data."), table->schema->origin);
  g_autofree char *test =
      cw_text_excerpt (cw_suggest_find_test (table, context->preview->input, usages));
  return *test != '\0' ? g_strdup_printf (_ ("%s has cells that look like tests, such as “%s”."),
                                          table->schema->origin, test)
                       : NULL;
}

/* A table that tests other columns than the field's own, and not as keys, was never about that one.
 * Its new values then make a column of their own, rather than overwrite it. */
static gboolean
moves_to_new_column (CwReplaceContext *context, const CwSchema *schema, const CwUsage *before,
                     const CwUsage *usages)
{
  const CwFieldOptions *options = cw_field_get_options (context->field);
  const char *result = find_result (schema, usages);
  if (options->match == CW_MATCH_CONDITIONS || options->output == CW_OUTPUT_ADD ||
      cw_field_get_rules (context->field)->n_rows > 0 || options->corrections > 0 ||
      cw_schema_find (context->schema, result) >= 0 ||
      cw_node_find_field (CW_NODE (context->node), result) != NULL)
    return FALSE;
  for (guint i = 0; i < schema->n_columns; i++)
    {
      int column = cw_schema_find (context->schema, schema->columns[i].name);
      if (usages[i] == CW_USAGE_WHEN && before[i] != CW_USAGE_KEY && column >= 0 &&
          column != context->column)
        return TRUE;
    }
  return FALSE;
}

void
cw_conditions_offer_accept (GtkWidget *widget, CwReplaceContext *context, guint number)
{
  const CwFieldOptions *options = get_options (context, number);
  g_autoptr (CwTable) table = cw_table_ref (cw_replace_context_get_port_table (context, number));
  const CwSchema *schema = table->schema;
  g_autofree CwUsage *before = cw_replace_context_dup_usages (context, number);
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (context, number);
  cw_suggest_condition_usages (table, context->schema, options, usages);
  cw_replace_context_set_usages (context, number, usages);

  CwField *old = options != NULL && context->column >= 0 ? context->field : NULL;
  gboolean moves = old != NULL && moves_to_new_column (context, schema, before, usages);
  CwField *field = cw_replace_context_ensure_conditions (
      context, options == NULL || moves ? find_result (schema, usages) : options->name);
  if (moves)
    {
      cw_field_copy_settings (field, old);
      g_object_set (field, "match", CW_MATCH_CONDITIONS, "output", CW_OUTPUT_ADD, NULL);
    }
  /* What were the field's values go on testing its column, whatever the table calls them. */
  for (guint i = 0; old != NULL && i < schema->n_columns; i++)
    if (before[i] == CW_USAGE_VALUE &&
        cw_schema_find (context->schema, schema->columns[i].name) < 0)
      cw_column_map_set (field, "keys", schema, schema->columns[i].name,
                         g_variant_new_string (options->name));
  g_object_set (field, "table", number, "method", CW_METHOD_TABLE, NULL);
  if (moves)
    cw_replace_node_remove_field (context->node, old);
  gtk_widget_activate_action (widget, "editor.select-field", "s",
                              cw_field_get_options (field)->name);
}

#include "config.h"

#include "editors/replace/tables/cw-conditions-offer.h"

#include <glib/gi18n-lib.h>

#include "plan/cw-fixes.h"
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

/* Returns: (transfer full) (nullable): why the table looks like one of conditions */
static char *
describe (CwReplaceContext *context, guint number)
{
  const CwTable *table = cw_replace_context_get_port_table (context, number);
  if (table == NULL || is_used_by_others (context, number))
    return NULL;

  /* A test names one column, so it would not serve a set of them. */
  const CwFieldOptions *options = get_options (context, number);
  if (options != NULL && options->also != NULL)
    return NULL;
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

typedef struct
{
  guint number;
  CwSchema *table, *data;
  CwUsage *before, *usages;
  char *target;
  gboolean moves;
} Conversion;

static void
conversion_free (gpointer data)
{
  Conversion *conversion = data;
  cw_schema_unref (conversion->table);
  cw_schema_unref (conversion->data);
  g_free (conversion->before);
  g_free (conversion->usages);
  g_free (conversion->target);
  g_free (conversion);
}

/* @old is (nullable): the field that has the table, if the data has its column. */
static void
convert (CwNode *owner, CwField *old, gconstpointer data)
{
  const Conversion *conversion = data;
  const CwSchema *schema = conversion->table;
  CwReplaceNode *node = CW_REPLACE_NODE (owner);
  CwPort *port = cw_replace_node_find_port (node, conversion->number);
  if (port == NULL)
    return;
  cw_port_set_usages (port, schema, conversion->usages);
  CwField *field = cw_replace_node_ensure_conditions (node, conversion->data, conversion->target);
  if (conversion->moves)
    {
      cw_field_copy_settings (field, old);
      g_object_set (field, "match", CW_MATCH_CONDITIONS, "output", CW_OUTPUT_ADD, NULL);
    }
  /* What were the field's values go on testing its column, whatever the table calls them. */
  for (guint i = 0; old != NULL && i < schema->n_columns; i++)
    if (conversion->before[i] == CW_USAGE_VALUE &&
        cw_schema_find (conversion->data, schema->columns[i].name) < 0)
      cw_column_map_set (field, "keys", schema, schema->columns[i].name,
                         g_variant_new_string (cw_field_get_options (old)->name));
  g_object_set (field, "table", conversion->number, "method", CW_METHOD_TABLE, NULL);
  if (conversion->moves)
    cw_replace_node_remove_field (node, old);
}

static const CwChangeType conversion_type = { convert, conversion_free, .narrows = TRUE };

const char *
cw_conditions_offer_get_target (const GError *note)
{
  gconstpointer data = NULL;
  return cw_fix_get_change (cw_error_get_place (note)->fixes, &data) == &conversion_type
             ? ((const Conversion *) data)->target
             : NULL;
}

GError *
cw_conditions_offer_new (CwReplaceContext *context, guint number)
{
  g_autofree char *message = describe (context, number);
  if (message == NULL)
    return NULL;

  const CwFieldOptions *options = get_options (context, number);
  const CwTable *table = cw_replace_context_get_port_table (context, number);
  CwUsage *before = cw_replace_context_dup_usages (context, number);
  CwUsage *usages = cw_replace_context_dup_usages (context, number);
  cw_suggest_condition_usages (table, context->schema, options, usages);
  gboolean has_old = options != NULL && context->column >= 0;
  gboolean moves = has_old && moves_to_new_column (context, table->schema, before, usages);
  char *target =
      g_strdup (options == NULL || moves ? find_result (table->schema, usages) : options->name);

  Conversion conversion = {
    number, cw_schema_ref (table->schema), cw_schema_ref (context->schema), before, usages, target,
    moves
  };
  GError *note = g_error_new_literal (CW_ERROR, CW_ERROR_NOTE, message);
  cw_error_locate (note, cw_node_get_id (CW_NODE (context->node)), has_old ? options->name : NULL);
  cw_problem_add_change (note, _ ("Use as Conditions"), &conversion_type,
                         g_memdup2 (&conversion, sizeof conversion));
  return note;
}

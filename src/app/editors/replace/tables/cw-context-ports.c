/* The part of the context that speaks of the node's table ports. */

#include "editors/replace/cw-replace-context-private.h"
#include "match/cw-match-kind.h"
#include "project/cw-column-map.h"
#include "suggest/cw-usage-advice.h"

CwPort *
cw_replace_context_get_port (CwReplaceContext *self, guint number)
{
  CwReplaceNode *node = self->node;
  return number > 0 && number <= cw_replace_node_get_n_ports (node)
             ? cw_replace_node_get_port (node, number - 1)
             : NULL;
}

CwNode *
cw_replace_context_get_port_source (CwReplaceContext *self, guint number)
{
  CwPort *port = cw_replace_context_get_port (self, number);
  return port != NULL ? cw_project_find_node (self->project, cw_port_get_input (port)) : NULL;
}

CwTable *
cw_replace_context_get_port_table (CwReplaceContext *self, guint number)
{
  const CwPreview *preview = self->preview;
  return preview != NULL && number <= preview->n_ports &&
                 cw_replace_context_get_port (self, number) != NULL
             ? preview->ports[number - 1]
             : NULL;
}

/* @port is (nullable). */
static CwColumnSet
list_usages (CwPort *port)
{
  CwColumnSet usages = 0;
  for (guint i = 0; port != NULL && i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage;
      cw_port_get_usage_at (port, i, &usage);
      usages |= CW_COLUMN_BIT (usage);
    }
  return usages;
}

CwColumnSet
cw_replace_context_get_usages (CwReplaceContext *self, CwRuleHome tab)
{
  return list_usages (
      cw_replace_context_get_port (self, cw_replace_context_get_port_number (self, tab)));
}

CwUsage *
cw_replace_context_dup_usages (CwReplaceContext *self, guint number)
{
  const CwSchema *schema = cw_replace_context_get_port_table (self, number)->schema;
  CwPort *port = cw_replace_context_get_port (self, number);
  CwUsage *usages = g_new0 (CwUsage, schema->n_columns);
  for (guint i = cw_port_get_n_usages (port); i > 0; i--)
    {
      CwUsage usage;
      int column = cw_schema_find (schema, cw_port_get_usage_at (port, i - 1, &usage));
      if (column >= 0)
        usages[column] = usage;
    }

  /* A repeated header may have a usage without an entry. */
  for (guint i = 0; i < schema->n_columns; i++)
    if (!g_str_equal (schema->columns[i].name, schema->columns[i].label))
      usages[i] = cw_port_get_column_usage (port, schema, i);
  return usages;
}

static gboolean
has_key (CwReplaceContext *self, guint number, const char *name)
{
  const CwTable *table = cw_replace_context_get_port_table (self, number);
  int column = table != NULL ? cw_schema_find (table->schema, name) : -1;
  CwUsage usage = column >= 0
                      ? cw_port_get_column_usage (cw_replace_context_get_port (self, number),
                                                  table->schema, column)
                      : CW_USAGE_NONE;
  return usage == CW_USAGE_KEY || usage == CW_USAGE_WHEN;
}

static void
drop_spare_keys (CwReplaceContext *self, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  GVariantBuilder kept = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < cw_column_map_size (options->keys); i++)
    {
      const char *in_data, *name = cw_name_map_get_at (options->keys, i, &in_data);
      if (has_key (self, options->table, name) || has_key (self, options->corrections, name))
        g_variant_builder_add (&kept, "{ss}", name, in_data);
    }
  g_object_set (field, "keys", g_variant_builder_end (&kept), NULL);
}

void
cw_replace_context_set_usages (CwReplaceContext *self, guint number, const CwUsage *usages)
{
  CwReplaceNode *node = self->node;
  cw_port_set_usages (cw_replace_context_get_port (self, number),
                      cw_replace_context_get_port_table (self, number)->schema, usages);
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    {
      CwField *field = cw_replace_node_get_field (node, i);
      const CwFieldOptions *options = cw_field_get_options (field);
      if (options->keys != NULL && (options->table == number || options->corrections == number))
        drop_spare_keys (self, field);
    }
}

static CwMatch
suggest_match (CwPort *port)
{
  guint n = cw_port_get_n_usages (port);
  g_autofree CwUsage *usages = g_new (CwUsage, n);
  for (guint i = 0; i < n; i++)
    cw_port_get_usage_at (port, i, &usages[i]);
  return cw_suggest_match (usages, n);
}

static gboolean
adds_codes (CwReplaceContext *self, const CwFieldOptions *options)
{
  CwPort *port = cw_replace_context_get_port (self, options->table);
  if (options->output != CW_OUTPUT_ADD || options->method != CW_METHOD_TABLE ||
      cw_match_replaces_parts (options->match) || options->in_place || cw_field_tidies (options))
    return FALSE;
  return list_usages (port) & CW_COLUMN_BIT (CW_USAGE_REPLACE) &&
         (self->schema == NULL || cw_schema_find (self->schema, options->name) >= 0);
}

void
cw_replace_context_fit_unmatched (CwReplaceContext *self, CwField *field)
{
  const CwFieldOptions *options = cw_field_get_options (field);
  gboolean adds = adds_codes (self, options);
  if (adds && options->other == CW_OTHER_KEEP)
    {
      g_object_set (field, "other", CW_OTHER_EMPTY, NULL);
      g_object_set_data (G_OBJECT (field), "emptied", field);
    }
  else if (!adds && g_object_steal_data (G_OBJECT (field), "emptied") != NULL &&
           options->other == CW_OTHER_EMPTY)
    g_object_set (field, "other", CW_OTHER_KEEP, NULL);
}

void
cw_replace_context_set_method (CwReplaceContext *self, int choice)
{
  CwMethod method = choice == CW_CHOICE_NONE     ? CW_METHOD_NONE
                    : choice == CW_CHOICE_MANUAL ? CW_METHOD_MANUAL
                                                 : CW_METHOD_TABLE;
  /* To leave one column alone is not to turn its whole set off. */
  if (method == CW_METHOD_NONE && cw_replace_context_can_take_out (self))
    cw_replace_context_take_out (self);

  guint table = MAX (choice, 0);
  CwPort *port = cw_replace_context_get_port (self, table);
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (self->selection);
  for (guint i = 0; i < fields->len; i++)
    {
      CwField *field = fields->pdata[i];
      gboolean had_method = cw_field_get_options (field)->method == method;
      if (port == NULL)
        g_object_set (field, "method", method, NULL);
      else if (cw_field_is_blank (field))
        g_object_set (field, "table", table, "match", suggest_match (port), "method", method, NULL);
      else
        g_object_set (field, "table", table, "method", method, NULL);
      if (port != NULL && cw_field_get_options (field)->keys != NULL)
        drop_spare_keys (self, field);
      if (!had_method)
        cw_replace_context_fit_unmatched (self, field);
    }
  /* The other selected columns asked for this method, even if the field on show had it. */
  if (method != CW_METHOD_NONE && self->field != NULL)
    cw_replace_context_join (self);
}

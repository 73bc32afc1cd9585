/* The part of the context that speaks of edits to the connected table on show. */

#include "editors/replace/cw-replace-context.h"

CwTableEdits *
cw_replace_context_get_edits (CwReplaceContext *self)
{
  return cw_project_find_table_edits (self->project,
                                      cw_replace_context_get_port_source (self, self->port));
}

CwTable *
cw_replace_context_dup_edited_table (CwReplaceContext *self, CwTable *earlier)
{
  CwTable *table = cw_replace_context_get_port_table (self, self->port);
  CwTableEdits *edits = table != NULL ? cw_replace_context_get_edits (self) : NULL;
  int earlier_step = self->edit_step;
  self->edit_step = edits != NULL ? cw_table_edits_get_step (edits) : 0;
  if (edits == NULL)
    return table != NULL ? cw_table_ref (table) : NULL;
  if (earlier != NULL && earlier_step == self->edit_step)
    return cw_table_ref (earlier);

  guint index = 0;
  GPtrArray *previewed = self->preview->table_edits;
  g_ptr_array_find (cw_project_get_table_edits (self->project), edits, &index);
  return cw_table_edits_catch_up (
      edits, table, index < previewed->len ? cw_table_edits_get_step (previewed->pdata[index]) : 0);
}

void
cw_replace_context_edit_table (CwReplaceContext *self, const CwTable *table)
{
  CwNode *source = cw_replace_context_get_port_source (self, self->port);
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self, self->port);
  g_autoptr (GArray) keys = cw_usages_list_row_keys (usages, table->schema->n_columns);

  CwEditPlace place = { (char *) cw_node_get_id (CW_NODE (self->node)),
                        cw_field_get_options (self->field)->name,
                        self->tab == CW_HOME_CORRECTIONS };
  cw_table_edits_record (cw_project_ensure_table_edits (self->project, CW_READ_NODE (source)),
                         self->table, table, keys, &place);
  cw_replace_context_update (self);
}

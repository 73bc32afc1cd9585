#include "editors/replace/cw-replace-editor-private.h"
#include "project/cw-column-map.h"

/* Returns: (nullable): what the next node calls the result of the field on show */
static const char *
find_result_name (CwReplaceContext *context)
{
  const CwPreview *preview = context->preview;
  if (preview == NULL || preview->output == NULL || context->field == NULL)
    return NULL;

  const CwSchema *schema = preview->output->schema;
  const CwFieldPreview *field = cw_preview_find_field (preview, context->previewed);
  int column =
      field != NULL ? (int) field->output_column : cw_schema_find (schema, context->names[0]);
  if (column < 0)
    return NULL;

  const char *renamed =
      cw_name_map_lookup (cw_replace_node_get_columns (context->node), schema, column);
  return renamed != NULL ? renamed : schema->columns[column].name;
}

void
cw_replace_editor_recode_result (GtkWidget *widget, const char *action, GVariant *unused)
{
  const char *name = find_result_name (CW_REPLACE_EDITOR (widget)->context);
  gtk_widget_activate_action (widget, "win.recode-result", "s", name != NULL ? name : "");
}

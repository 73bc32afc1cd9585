#include "plan/cw-column-listing.h"

#include <json-glib/json-glib.h>

#include "cw-error.h"
#include "plan/cw-plan-lineage.h"
#include "project/cw-enums.h"
#include "table/cw-value.h"

static JsonObject *
add_column (JsonArray *list, const CwColumnInfo *column)
{
  JsonObject *object = json_object_new ();
  json_object_set_string_member (object, "name", column->name);
  json_object_set_string_member (object, "type",
                                 cw_enum_to_nick (CW_TYPE_VALUE_TYPE, column->type));
  json_array_add_object_element (list, object);
  return object;
}

static JsonArray *
list_inputs (const CwStream *end)
{
  g_autofree gboolean *used = g_new0 (gboolean, end->origin->n_slots);
  for (const CwStream *stream = end; stream != NULL; stream = stream->input)
    for (guint i = 0; i < stream->steps->len; i++)
      {
        const CwStep *step = stream->steps->pdata[i];
        for (guint k = 0; k < step->n_read + step->n_measures; k++)
          used[step->read_slots[k]] = TRUE;
      }

  const CwSchema *schema = end->origin->schema;
  JsonArray *list = json_array_new ();
  for (guint i = 0; i < schema->n_columns; i++)
    json_object_set_boolean_member (add_column (list, &schema->columns[i]), "used", used[i]);
  return list;
}

static void
set_position (JsonObject *column, const char *key, int position)
{
  if (position >= 0)
    json_object_set_int_member (column, key, position);
  else
    json_object_set_null_member (column, key);
}

static void
set_marks (JsonObject *column, const CwStream *stream, guint slot)
{
  g_autofree CwLineage *lineage = cw_stream_trace_lineage (stream, slot);
  /* A result is a number only if the data's notation reads all its new values. */
  gboolean is_info = lineage != NULL && !lineage->is_result;
  const CwNotation *notation = is_info ? lineage->notations : &stream->schema->notation;
  char thousands[8] = { 0 };
  g_unichar_to_utf8 (notation->thousands, thousands);
  json_object_set_string_member (column, "decimal", (char[]){ notation->decimal, '\0' });
  json_object_set_string_member (column, "thousands", thousands);
}

static JsonArray *
list_outputs (const CwStream *stream)
{
  JsonArray *list = json_array_new ();
  for (guint i = 0; i < stream->schema->n_columns; i++)
    {
      JsonObject *column = add_column (list, &stream->schema->columns[i]);
      int source = stream->source_columns[i];
      set_position (column, "source", source);
      set_position (column, "made_from", cw_stream_trace_column (stream, stream->slots[i]));
      json_object_set_boolean_member (column, "recoded", (int) stream->slots[i] != source);
      json_object_set_boolean_member (column, "divided",
                                      cw_stream_divides (stream, stream->slots[i]));
      if (cw_value_type_is_number (stream->schema->columns[i].type))
        set_marks (column, stream, stream->slots[i]);
    }
  return list;
}

char *
cw_project_list_columns (CwProject *project, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (project), NULL);

  g_autoptr (CwPlan) plan = cw_plan_new (project, NULL, CW_PLAN_WHOLE_FILES, NULL);
  g_autoptr (JsonArray) outputs = json_array_new ();
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      const CwStream *stream = cw_node_has_output (node) ? NULL : cw_plan_get_input (plan, node);
      if (stream == NULL || stream->broken)
        continue;
      JsonObject *output = json_object_new ();
      json_object_set_string_member (output, "node", cw_node_get_id (node));
      json_object_set_boolean_member (output, "splits", stream->rows_out != NULL);
      json_object_set_array_member (output, "input", list_inputs (stream));
      json_object_set_array_member (output, "output", list_outputs (stream));
      json_array_add_object_element (outputs, output);
    }

  const GError *problem = cw_problems_first_error (plan->problems);
  if (problem != NULL)
    {
      g_propagate_error (error, g_error_copy (problem));
      return NULL;
    }
  g_autoptr (JsonNode) root = json_node_init_array (json_node_alloc (), outputs);
  return json_to_string (root, TRUE);
}

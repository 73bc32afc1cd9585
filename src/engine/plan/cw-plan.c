#include "config.h"

#include "plan/cw-plan.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"

/* Takes over @schema. */
CwStream *
cw_stream_new (CwNode *node, CwSchema *schema, CwStream *input)
{
  CwStream *stream = g_new0 (CwStream, 1);
  stream->node = node;
  stream->schema = schema;
  stream->input = input;
  stream->origin = input != NULL ? input->origin : stream;
  stream->rows_out = input != NULL ? input->rows_out : NULL;
  stream->broken = input != NULL && input->broken;
  stream->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) cw_step_free);
  stream->measures = g_array_new (FALSE, FALSE, sizeof (CwMeasure));
  stream->key = g_string_new (NULL);
  return stream;
}

static void
stream_free (gpointer data)
{
  CwStream *stream = data;
  cw_schema_unref (stream->schema);
  g_clear_pointer (&stream->recoded, cw_schema_unref);
  g_free (stream->recoded_slots);
  g_free (stream->slots);
  g_free (stream->source_columns);
  g_ptr_array_unref (stream->steps);
  g_array_unref (stream->measures);
  g_clear_pointer (&stream->source, cw_source_free);
  g_string_free (stream->key, TRUE);
  g_clear_pointer (&stream->table, cw_cached_unref);
  g_free (stream);
}

CwPlan *
cw_plan_new (CwProject *project, CwCache *cache, CwPlanFlags flags, GCancellable *cancellable)
{
  CwPlan *plan = g_new0 (CwPlan, 1);
  plan->project = project;
  plan->cache = cache != NULL ? g_object_ref (cache) : cw_cache_new ();
  plan->cancellable = cancellable;
  plan->flags = flags;
  plan->problems = cw_problems_new ();
  plan->streams = g_ptr_array_new_with_free_func (stream_free);
  plan->by_node = g_hash_table_new (NULL, NULL);
  plan->said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  plan->outputs = cw_file_set_new ();
  return plan;
}

void
cw_plan_free (CwPlan *plan)
{
  g_ptr_array_unref (plan->streams);
  g_ptr_array_unref (plan->problems);
  g_hash_table_unref (plan->by_node);
  g_hash_table_unref (plan->said);
  g_clear_pointer (&plan->inputs, cw_inputs_free);
  cw_file_set_free (plan->outputs);
  g_object_unref (plan->cache);
  g_free (plan);
}

void
cw_plan_add_problem (CwPlan *plan, GError *problem, CwNode *node, const char *field)
{
  const char *id = node != NULL ? cw_node_get_id (node) : NULL;
  cw_error_locate (problem, id, field);

  /* A file that is both data and a table is read twice. */
  if (g_hash_table_add (plan->said, g_strjoin ("\n", problem->message, id, field, NULL)))
    g_ptr_array_add (plan->problems, problem);
  else
    g_error_free (problem);
}

void
cw_plan_add_problems (CwPlan *plan, GPtrArray *problems, CwNode *node, const char *field)
{
  for (guint i = 0; i < problems->len; i++)
    cw_plan_add_problem (plan, g_error_copy (problems->pdata[i]), node, field);
}

CwStream *
cw_plan_get_stream (CwPlan *plan, CwNode *node)
{
  gpointer known = NULL;
  if (g_hash_table_lookup_extended (plan->by_node, node, NULL, &known))
    return known;
  g_hash_table_insert (plan->by_node, node, NULL);

  CwStream *stream = NULL;
  if (CW_IS_READ_NODE (node))
    stream = cw_plan_compile_read (plan, CW_READ_NODE (node));
  else if (CW_IS_REPLACE_NODE (node))
    stream = cw_plan_compile_replace (plan, CW_REPLACE_NODE (node));
  if (stream != NULL)
    g_ptr_array_add (plan->streams, stream);
  g_hash_table_insert (plan->by_node, node, stream);
  return stream;
}

CwStream *
cw_plan_get_input (CwPlan *plan, CwNode *node)
{
  CwNode *input = cw_project_find_node (plan->project, cw_node_get_input (node));
  if (input != NULL)
    return cw_plan_get_stream (plan, input);

  GError *error = NULL;
  cw_fail (&error, CW_ERROR_UNFINISHED, "input",
           _ ("No data comes in. Wire a node’s output to this node’s input."));
  cw_plan_add_problem (plan, error, node, NULL);
  return NULL;
}

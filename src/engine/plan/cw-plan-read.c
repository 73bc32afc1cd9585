#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "plan/cw-demand.h"
#include "plan/cw-plan.h"

static gboolean
take_stdin (CwPlan *plan, GError **error)
{
  if (plan->flags & CW_PLAN_NO_STDIN)
    return cw_fail (error, CW_ERROR_UNFINISHED, "path",
                    _ ("Only the command line can read standard input. Choose a file."));
  if (plan->stdin_taken)
    return cw_fail (error, CW_ERROR_PROJECT, "path",
                    _ ("Only one node can read standard input. Point the other at a file."));
  plan->stdin_taken = TRUE;
  return TRUE;
}

static CwSource *
open_source (CwPlan *plan, CwReadNode *node, GError **error)
{
  const CwReadOptions *options = cw_read_node_get_options (node);
  if (options->path == NULL)
    {
      cw_fail (error, CW_ERROR_UNFINISHED, "path", _ ("No file is chosen. Choose one to read."));
      return NULL;
    }
  g_autofree char *path = cw_project_resolve_path (plan->project, options->path);
  if (g_str_equal (path, "-") && !take_stdin (plan, error))
    return NULL;

  g_auto (CwDemand) demand = { 0 };
  cw_demand_init (&demand, plan->project, node);
  CwSourceNeeds needs = {
    .wanted = (const char *const *) demand.columns->pdata,
    .rewindable = demand.as_table,
    .enough_rows = demand.as_table || (plan->flags & CW_PLAN_WHOLE_FILES) ? 0 : CW_PREVIEW_ROWS,
  };
  return cw_source_open (path, options, &needs, plan->cancellable, error);
}

static void
set_types (CwPlan *plan, CwReadNode *node, CwStream *stream)
{
  for (guint i = 0; i < cw_read_node_get_n_types (node); i++)
    {
      CwValueType type = CW_VALUE_TEXT;
      GError *error = NULL;
      int column = cw_schema_require (stream->schema, cw_read_node_get_type_at (node, i, &type),
                                      "types", &error);
      if (column >= 0)
        stream->schema->columns[column].type = type;
      else
        cw_plan_add_problem (plan, error, stream->node, NULL);
    }
}

static void
make_key (CwPlan *plan, CwStream *stream)
{
  const CwSource *source = stream->source;
  const CwDialect *dialect = &source->dialect;
  const CwNotation *notation = &source->schema->notation;
  const char *stamp = cw_input_get_stamp (cw_source_get_input (source));
  if (stamp == NULL)
    g_string_printf (stream->key, "pipe %" G_GUINT64_FORMAT, cw_cache_mark (plan->cache));
  g_string_append_printf (stream->key, "%s %s %d %d %d %d %u %u %u ", stamp != NULL ? stamp : "",
                          source->encoding, dialect->format, dialect->delimiter, dialect->quotes,
                          dialect->header, dialect->skip, source->n_passed_over,
                          source->schema->n_columns);
  stream->cells_key_len = stream->key->len;
  g_string_append_printf (stream->key, "%c %u %d ", notation->decimal, notation->thousands,
                          notation->date_order);
  for (guint i = 0; i < source->schema->n_columns; i++)
    g_string_append_c (stream->key, '0' + source->schema->columns[i].type);
}

CwStream *
cw_plan_compile_read (CwPlan *plan, CwReadNode *node)
{
  GError *error = NULL;
  CwSource *source = open_source (plan, node, &error);
  if (source == NULL)
    {
      cw_plan_add_problem (plan, error, CW_NODE (node), NULL);
      return NULL;
    }

  CwStream *stream = cw_stream_new (CW_NODE (node), cw_schema_ref (source->schema), NULL);
  stream->source = source;
  stream->n_slots = source->schema->n_columns;
  stream->slots = g_new (guint, stream->n_slots);
  stream->source_columns = g_new (int, stream->n_slots);
  for (guint i = 0; i < stream->n_slots; i++)
    stream->source_columns[i] = stream->slots[i] = i;
  set_types (plan, node, stream);
  make_key (plan, stream);

  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  cw_source_remark (source, &(CwTally){ 0 }, remarks);
  cw_plan_add_problems (plan, remarks, stream->node, NULL);
  return stream;
}

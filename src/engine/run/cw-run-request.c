#include "config.h"

#include "run/cw-run-request.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "run/cw-pass.h"
#include "run/cw-report-private.h"

typedef struct
{
  CwRunRequest *request;
  CwPlan *plan;
  GPtrArray *outputs; /* (element-type CwOpenOutput) */
  GHashTable *ends;   /* the streams whose rows are asked for */
  guint values_slot;
  CwChanges *changes;
  CwTextOutput *report_sink;
  CwReport *report;
} Execution;

static void
open_output_free (gpointer data)
{
  CwOpenOutput *output = data;
  g_clear_pointer (&output->sink, cw_text_output_free);
  cw_target_free (output->target);
  g_free (output);
}

static void
execution_clear (Execution *execution)
{
  g_ptr_array_unref (execution->outputs);
  g_hash_table_unref (execution->ends);
  g_clear_pointer (&execution->changes, cw_changes_free);
  g_clear_pointer (&execution->report_sink, cw_text_output_free);
  cw_report_unref (execution->report);
  cw_plan_free (execution->plan);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Execution, execution_clear)

static gboolean
plan_outputs (Execution *execution, GError **error)
{
  CwProject *project = execution->request->project;
  gboolean any = FALSE;
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      if (!CW_IS_WRITE_NODE (node))
        continue;
      any = TRUE;
      CwTarget *target = cw_plan_make_target (execution->plan, CW_WRITE_NODE (node));
      if (target == NULL)
        continue;
      CwOpenOutput *output = g_new0 (CwOpenOutput, 1);
      output->target = target;
      g_ptr_array_add (execution->outputs, output);
      g_hash_table_add (execution->ends, target->stream);
    }
  if (execution->request->dry)
    g_ptr_array_set_size (execution->outputs, 0);
  return any ||
         cw_fail (error, CW_ERROR_UNFINISHED, NULL,
                  _ ("The project writes nothing. Add a write node, and wire the data to it."));
}

static gboolean
plan_one_node (Execution *execution, GError **error)
{
  CwRunRequest *request = execution->request;
  CwNode *node = cw_project_find_node (request->project, request->node);
  if (node == NULL || CW_IS_WRITE_NODE (node))
    return cw_fail (error, CW_ERROR_PROJECT, NULL,
                    _ ("The project has no node “%s” with an output."), request->node);
  CwStream *stream = cw_plan_get_stream (execution->plan, node);
  if (stream == NULL)
    return TRUE;
  g_hash_table_add (execution->ends, stream);
  if (request->column == NULL || stream->broken)
    return TRUE;
  int column = cw_schema_require (stream->schema, request->column, "name", error);
  execution->values_slot = stream->slots[MAX (column, 0)];
  return column >= 0;
}

static gboolean
make_plan (Execution *execution, GError **error)
{
  CwRunRequest *request = execution->request;
  CwPlan *plan = execution->plan;
  if (!(request->node != NULL ? plan_one_node : plan_outputs) (execution, error) ||
      g_cancellable_set_error_if_cancelled (plan->cancellable, error))
    return FALSE;
  const GError *first = cw_problems_first_error (plan->problems);
  if (first != NULL)
    {
      g_propagate_error (error, g_error_copy (first));
      return FALSE;
    }
  return (request->changes_path == NULL ||
          cw_plan_claim_output (plan, request->changes_path, error)) &&
         (request->report_path == NULL || cw_plan_claim_output (plan, request->report_path, error));
}

/* Returns FALSE, having placed the error on the write node. */
static gboolean
blame (const CwOpenOutput *output, GError **error)
{
  cw_error_locate (*error, output->target->node, NULL);
  return FALSE;
}

static gboolean
open_files (Execution *execution, GError **error)
{
  for (guint i = 0; i < execution->outputs->len; i++)
    {
      CwOpenOutput *output = execution->outputs->pdata[i];
      const CwTarget *target = output->target;
      output->sink = cw_text_output_open (target->path, target->encoding, target->bom, error);
      if (output->sink == NULL)
        return blame (output, error);
    }
  const CwRunRequest *request = execution->request;
  if (request->changes_path != NULL)
    execution->changes = cw_changes_open (request->changes_path, error);
  if (request->report_path != NULL && *error == NULL)
    execution->report_sink = cw_text_output_open (request->report_path, NULL, FALSE, error);
  return *error == NULL;
}

static gboolean
carries_data (const Execution *execution, const CwStream *origin)
{
  for (guint i = 0; i < execution->plan->streams->len; i++)
    {
      CwStream *stream = execution->plan->streams->pdata[i];
      if (stream->origin == origin && g_hash_table_contains (execution->ends, stream))
        return TRUE;
    }
  return FALSE;
}

static void
gather (const Execution *execution, CwPass *pass)
{
  for (guint i = 0; i < execution->plan->streams->len; i++)
    {
      const CwStream *stream = execution->plan->streams->pdata[i];
      if (stream->origin == pass->origin)
        g_ptr_array_extend (pass->steps, stream->steps, NULL, NULL);
    }
  for (guint i = 0; i < pass->steps->len; i++)
    {
      CwFieldStats *stats = cw_field_stats_new (pass->steps->pdata[i]);
      g_ptr_array_add (pass->stats, stats);
      g_ptr_array_add (execution->report->fields, stats);
    }
  for (guint i = 0; i < execution->outputs->len; i++)
    if (((CwOpenOutput *) execution->outputs->pdata[i])->target->stream->origin == pass->origin)
      g_ptr_array_add (pass->outputs, execution->outputs->pdata[i]);
}

static gboolean
conclude (Execution *execution, const CwPass *pass, GError **error)
{
  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  cw_source_remark (pass->origin->source, &pass->tally, remarks);
  for (guint i = 0; i < pass->steps->len; i++)
    {
      const CwStep *step = pass->steps->pdata[i];
      CwFieldStats *stats = pass->stats->pdata[i];
      cw_value_counts_sort (stats->unmatched);
      if (step->options->other == CW_OTHER_STOP && stats->other > 0 &&
          execution->request->node == NULL)
        return cw_field_stats_refuse_others (stats, pass->origin->schema->origin, error);
      cw_field_stats_remark (stats, remarks);
      execution->report->cells_changed += stats->changed;
    }
  cw_plan_add_problems (execution->plan, remarks, pass->origin->node, NULL);
  return TRUE;
}

/* A file that is only a table needs no pass, unless a Replace node works on it on the way: the
 * pass then gives that node its statistics and its place in the log. */
static gboolean
make_pass (Execution *execution, CwStream *origin, GError **error)
{
  CwRunRequest *request = execution->request;
  gboolean is_data = carries_data (execution, origin);
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();
  g_autoptr (GPtrArray) stats = g_ptr_array_new ();
  g_autoptr (GPtrArray) outputs = g_ptr_array_new ();
  CwPass pass = { origin,
                  steps,
                  stats,
                  outputs,
                  execution->changes,
                  is_data ? request->values : NULL,
                  execution->values_slot,
                  request->n_threads,
                  request->block_size,
                  is_data ? &request->progress : &(CwProgress){ 0 } };
  gather (execution, &pass);
  if (!is_data && steps->len == 0)
    return TRUE;
  if (!cw_pass_run (&pass, execution->plan->cancellable, error))
    return FALSE;
  execution->report->rows_read += is_data ? pass.tally.rows : 0;
  return conclude (execution, &pass, error);
}

static gboolean
make_passes (Execution *execution, GError **error)
{
  g_autoptr (GPtrArray) origins = g_ptr_array_new ();
  guint64 total = 0;
  for (guint i = 0, n_tables = 0; i < execution->plan->streams->len; i++)
    {
      CwStream *stream = execution->plan->streams->pdata[i];
      if (stream->source == NULL)
        continue;
      gboolean is_data = carries_data (execution, stream);
      total += is_data ? cw_input_get_size (cw_source_get_input (stream->source)) : 0;
      g_ptr_array_insert (origins, is_data ? -1 : (int) n_tables++, stream);
    }
  __atomic_store_n (&execution->request->progress.total_bytes, total, __ATOMIC_RELAXED);

  for (guint i = 0; i < origins->len; i++)
    if (!make_pass (execution, origins->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
finish_outputs (Execution *execution, GError **error)
{
  for (guint i = 0; i < execution->outputs->len; i++)
    {
      CwOpenOutput *output = execution->outputs->pdata[i];
      if (!cw_text_output_finish (output->sink, error))
        return blame (output, error);
      const CwTarget *target = output->target;
      cw_report_add_output (execution->report, target->node, target->path, output->rows,
                            output->n_formulas, target->format->protect_formulas);
    }
  return execution->changes == NULL || (cw_changes_flush (execution->changes, error) &&
                                        cw_text_output_finish (execution->changes->sink, error));
}

static gboolean
finish_report (Execution *execution, gint64 started, GError **error)
{
  execution->report->seconds = (double) (g_get_monotonic_time () - started) / G_USEC_PER_SEC;
  if (execution->report_sink == NULL)
    return TRUE;
  g_autofree char *json = cw_report_to_json (execution->report);
  return cw_text_output_write (execution->report_sink, cw_text (json), error) &&
         cw_text_output_finish (execution->report_sink, error);
}

static gboolean
commit_files (Execution *execution, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (execution->plan->cancellable, error))
    return FALSE;
  for (guint i = 0; i < execution->outputs->len; i++)
    if (!cw_text_output_commit (((CwOpenOutput *) execution->outputs->pdata[i])->sink, error))
      return blame (execution->outputs->pdata[i], error);
  return (execution->changes == NULL || cw_text_output_commit (execution->changes->sink, error)) &&
         (execution->report_sink == NULL || cw_text_output_commit (execution->report_sink, error));
}

CwReport *
cw_run_request_carry_out (CwRunRequest *request, GCancellable *cancellable, GError **error)
{
  gint64 started = g_get_monotonic_time ();
  CwPlan *plan = cw_plan_new (request->project, request->cache, CW_PLAN_WHOLE_FILES, cancellable);
  g_auto (Execution) execution = { request, plan, g_ptr_array_new_with_free_func (open_output_free),
                                   g_hash_table_new (NULL, NULL),
                                   .report = cw_report_new (plan->problems) };
  GError *failure = NULL;
  if (make_plan (&execution, &failure) && open_files (&execution, &failure) &&
      make_passes (&execution, &failure) && finish_outputs (&execution, &failure) &&
      finish_report (&execution, started, &failure) && commit_files (&execution, &failure))
    return cw_report_ref (execution.report);
  g_propagate_error (error, failure);
  return NULL;
}

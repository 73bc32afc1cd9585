#include "config.h"

#include "run/cw-run-request.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-shutdown.h"
#include "plan/cw-executor.h"
#include "run/cw-report-private.h"
#include "run/cw-run-outputs.h"
#include "run/cw-run-records.h"

typedef struct
{
  CwRunRequest *request;
  CwPlan *plan;
  CwCommit *commit;
  CwRunOutputs *outputs;
  GHashTable *ends;        /* the streams whose rows are asked for */
  const CwStream *scanned; /* (nullable) */
  GArray *scanned_slots;
  CwRunRecords records;
  CwReport *report;
} Execution;

static void
execution_clear (Execution *execution)
{
  cw_run_outputs_free (execution->outputs);
  g_array_unref (execution->scanned_slots);
  g_hash_table_unref (execution->ends);
  cw_run_records_clear (&execution->records);
  cw_commit_free (execution->commit);
  cw_report_unref (execution->report);
  if (execution->plan != execution->request->plan)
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
      g_hash_table_add (execution->ends, target->stream);
      if (execution->request->dry)
        cw_target_free (target);
      else
        cw_run_outputs_add (execution->outputs, target);
    }
  return any ||
         cw_fail (error, CW_ERROR_UNFINISHED, NULL,
                  _ ("The project writes nothing. Add a write node, and wire the data to it."));
}

static gboolean
plan_one_node (Execution *execution, GError **error)
{
  CwRunRequest *request = execution->request;
  CwNode *node = cw_project_find_node (execution->plan->project, request->node);
  if (node == NULL || CW_IS_WRITE_NODE (node))
    return cw_fail (error, CW_ERROR_PROJECT, NULL,
                    _ ("The project has no node “%s” with an output."), request->node);
  CwStream *stream = cw_plan_get_stream (execution->plan, node);
  if (stream == NULL)
    return TRUE;
  g_hash_table_add (execution->ends, stream);
  if (stream->broken)
    return TRUE;
  execution->scanned = request->scan != NULL ? stream : NULL;
  for (guint i = 0; i < request->scanned->len; i++)
    {
      guint column = g_array_index (request->scanned, guint, i);
      if (column >= stream->schema->n_columns && column != CW_BLANK_COLUMN)
        return cw_fail (error, CW_ERROR_FILE, "path",
                        _ ("%s changed while it was being read. Try again once it is complete."),
                        stream->schema->origin);
      guint slot = column != CW_BLANK_COLUMN ? stream->slots[column] : column;
      g_array_append_val (execution->scanned_slots, slot);
    }
  return TRUE;
}

static gboolean
make_plan (Execution *execution, GError **error)
{
  CwRunRequest *request = execution->request;
  CwPlan *plan = execution->plan;
  cw_run_records_spare_inputs (request, plan);
  if (!(request->node != NULL ? plan_one_node : plan_outputs) (execution, error) ||
      g_cancellable_set_error_if_cancelled (plan->cancellable, error))
    return FALSE;
  const GError *first = request->plan == NULL ? cw_problems_first_error (plan->problems) : NULL;
  if (first != NULL)
    g_propagate_error (error, g_error_copy (first));
  return first == NULL;
}

static gboolean
open_files (Execution *execution, GError **error)
{
  return cw_run_records_claim (execution->request, execution->plan, error) &&
         cw_run_outputs_open (execution->outputs, error) &&
         cw_run_records_open (&execution->records, execution->request, execution->plan, error);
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

/* A scan runs only the nodes that lead to its own. */
static gboolean
is_needed (const Execution *execution, const CwStream *stream)
{
  const CwStream *needed = execution->scanned;
  while (needed != NULL && needed != stream)
    needed = needed->input;
  return needed != NULL || execution->scanned == NULL;
}

static void
gather (const Execution *execution, CwPass *pass)
{
  const CwRunRequest *request = execution->request;
  gboolean lists_totals = request->totals_path != NULL;
  for (guint i = 0; i < execution->plan->streams->len; i++)
    {
      const CwStream *stream = execution->plan->streams->pdata[i];
      if (stream->origin == pass->origin && is_needed (execution, stream))
        g_ptr_array_extend (pass->steps, stream->steps, NULL, NULL);
    }
  for (guint i = 0; i < pass->steps->len; i++)
    {
      CwFieldStats *stats = cw_field_stats_new (pass->steps->pdata[i]);
      if (lists_totals || (stats->n_measures > 0 && !pass->only_counts))
        cw_field_stats_count_results (stats, lists_totals);
      if (request->counts_values || request->since_path != NULL)
        cw_field_stats_count_values (stats, pass->steps->pdata[i]);
      g_ptr_array_add (pass->stats, stats);
      g_ptr_array_add (execution->report->fields, stats);
    }
}

/* Fails at the end of the first file in which other: stop has met a cell, with all of that file's.
 */
static gboolean
check_others (const CwPass *pass, GError **error)
{
  for (guint i = 0; i < pass->steps->len; i++)
    {
      CwFieldStats *stats = pass->stats->pdata[i];
      if (((CwStep *) pass->steps->pdata[i])->options->other != CW_OTHER_STOP || stats->other == 0)
        continue;
      cw_value_counts_sort (stats->unmatched);
      return cw_field_stats_refuse_others (stats, pass->part->source->schema->origin, error);
    }
  return TRUE;
}

static gboolean
conclude (Execution *execution, const CwPass *pass, GError **error)
{
  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  for (guint i = 0; i < pass->steps->len; i++)
    {
      CwFieldStats *stats = pass->stats->pdata[i];
      cw_value_counts_sort (stats->unmatched);
      if (stats->values != NULL)
        cw_value_counts_sort (stats->values);
      for (int matched = FALSE; matched <= TRUE && stats->results[matched] != NULL; matched++)
        cw_value_counts_sort (stats->results[matched]);
      cw_field_stats_remark (stats, remarks);
      execution->report->cells_changed += stats->changed;
    }
  const GError *refusal = cw_problems_first_error (remarks);
  if (refusal != NULL && execution->request->node == NULL)
    {
      g_propagate_error (error, g_error_copy (refusal));
      return FALSE;
    }
  cw_plan_add_problems (execution->plan, remarks, pass->origin->node, NULL);
  return TRUE;
}

static gboolean
pass_part (Execution *execution, CwPass *pass, guint index, GPtrArray *remarks, GError **error)
{
  CwPlan *plan = execution->plan;
  g_auto (CwSourcePart) part = { 0 };
  pass->part = &part;
  gboolean passed =
      cw_source_open_part (pass->origin->source, index, &part, plan->cancellable, error) &&
      cw_run_outputs_begin_part (execution->outputs, pass, index, error) &&
      cw_pass_run (pass, plan->cancellable, error);
  if (passed)
    cw_source_remark (part.source, remarks);
  passed = passed && (execution->request->node != NULL || check_others (pass, error));

  if (!passed || pass->scan_over || index + 1 == cw_source_count_parts (pass->origin->source))
    {
      cw_source_parts_merge_notes (remarks);
      cw_plan_add_problems (plan, remarks, pass->origin->node, NULL);
    }
  passed = passed && cw_run_outputs_end_part (execution->outputs, pass, index, error);
  pass->part = NULL;
  return passed;
}

static void
report_input (CwReport *report, const CwStream *origin, guint64 n_rows)
{
  GStrv columns = g_new0 (char *, origin->schema->n_columns + 1);
  for (guint i = 0; i < origin->schema->n_columns; i++)
    columns[i] = g_strdup (origin->schema->columns[i].name);
  g_ptr_array_add (report->inputs, cw_input_stats_new (cw_node_get_id (origin->node), columns));
  report->rows_read += n_rows;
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
  g_autoptr (GArray) outputs = g_array_new (FALSE, FALSE, sizeof (CwPassOutput));
  CwPass pass = {
    .origin = origin,
    .steps = steps,
    .stats = stats,
    .outputs = outputs,
    .changes = execution->records.changes,
    .only_counts = request->node != NULL,
    .scan = is_data ? request->scan : NULL,
    .scan_data = request->scan_data,
    .scanned_slots = execution->scanned_slots,
    .scanned_mapper = execution->scanned != NULL ? execution->scanned->rows_out : NULL,
    .n_threads = request->n_threads,
    .block_size = request->block_size,
    .progress = is_data ? &request->progress : &(CwProgress){ 0 },
  };
  gather (execution, &pass);
  if (!is_data && steps->len == 0)
    return TRUE;
  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  for (guint i = 0; i < cw_source_count_parts (origin->source) && !pass.scan_over; i++)
    if (!pass_part (execution, &pass, i, remarks, error))
      {
        cw_error_locate (*error, cw_node_get_id (origin->node), NULL);
        return FALSE;
      }
  if (is_data)
    report_input (execution->report, origin, pass.n_rows);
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
      total += is_data ? stream->source->size : 0;
      g_ptr_array_insert (origins, is_data ? -1 : (int) n_tables++, stream);
    }
  __atomic_store_n (&execution->request->progress.total_bytes, total, __ATOMIC_RELAXED);

  for (guint i = 0; i < origins->len; i++)
    if (!make_pass (execution, origins->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
finish (Execution *execution, gint64 started, GError **error)
{
  cw_run_outputs_report (execution->outputs, execution->report);
  execution->report->seconds = (double) (g_get_monotonic_time () - started) / G_USEC_PER_SEC;
  return cw_run_records_finish (&execution->records, execution->report, execution->commit, error) &&
         cw_commit_carry_out (execution->commit, execution->plan->cancellable, error);
}

/* A failed run shows no warnings, and this one may be the cause: a total that no rule matches, or a
 * footnote that is no rule. */
static void
mention_closing_line (const CwPlan *plan, GError *failure)
{
  const CwPlace *failed = cw_error_get_place (failure);
  if (failed == NULL ||
      (failure->code != CW_ERROR_RULE && g_strcmp0 (failed->setting, "other") != 0))
    return;
  for (guint i = 0; i < plan->problems->len; i++)
    {
      const GError *problem = plan->problems->pdata[i];
      if (g_error_matches (problem, CW_ERROR, CW_ERROR_WARNING) &&
          g_strcmp0 (cw_error_get_place (problem)->setting, "footer") == 0)
        {
          cw_error_append (failure, problem->message);
          return;
        }
    }
}

static CwReport *
execute (CwRunRequest *request, GCancellable *cancellable, GError **error)
{
  gint64 started = g_get_monotonic_time ();
  CwPlan *plan = request->plan != NULL ? request->plan
                                       : cw_plan_new (request->project, request->cache,
                                                      CW_PLAN_WHOLE_FILES, cancellable);
  CwCommit *commit = cw_commit_new ();
  g_auto (Execution) execution = { request,
                                   plan,
                                   commit,
                                   cw_run_outputs_new (plan, commit),
                                   g_hash_table_new (NULL, NULL),
                                   .scanned_slots = g_array_new (FALSE, FALSE, sizeof (guint)),
                                   .report = cw_report_new (plan->problems) };
  execution.report->is_full = request->counts_values;
  GError *failure = NULL;
  if (make_plan (&execution, &failure) && open_files (&execution, &failure) &&
      make_passes (&execution, &failure) && finish (&execution, started, &failure))
    return cw_report_ref (execution.report);
  mention_closing_line (plan, failure);
  g_propagate_error (error, failure);
  return NULL;
}

CwReport *
cw_run_request_carry_out (CwRunRequest *request, GCancellable *cancellable, GError **error)
{
  if (request->node != NULL)
    return execute (request, cancellable, error);
  g_autoptr (GCancellable) stop =
      cancellable != NULL ? g_object_ref (cancellable) : g_cancellable_new ();
  cw_shutdown_begin_work (stop);
  CwReport *report = execute (request, stop, error);
  cw_shutdown_end_work (stop);
  return report;
}

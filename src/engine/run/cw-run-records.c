#include "run/cw-run-records.h"

#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-text-output.h"
#include "run/cw-changes.h"
#include "run/cw-totals.h"
#include "run/workbench/cw-summary.h"

/* The report alone may replace the one that the summary compares it with. */
void
cw_run_records_spare_inputs (const CwRunRequest *request, CwPlan *plan)
{
  if (request->since_path == NULL)
    return;
  g_autofree char *since = cw_file_identify (request->since_path, FALSE);
  g_autofree char *report =
      request->report_path != NULL ? cw_file_identify (request->report_path, TRUE) : NULL;
  if (g_strcmp0 (since, report) != 0)
    cw_inputs_add_file (cw_plan_get_inputs (plan), request->since_path);
}

gboolean
cw_run_records_claim (const CwRunRequest *request, CwPlan *plan, GError **error)
{
  const char *paths[] = { request->changes_path, request->report_path, request->totals_path,
                          request->summary_path };
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    if (paths[i] != NULL && !cw_plan_claim_output (plan, paths[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
reads_folder (const CwPlan *plan)
{
  for (guint i = 0; i < plan->streams->len; i++)
    {
      const CwStream *stream = plan->streams->pdata[i];
      if (stream->steps->len > 0 && stream->origin->source->part_paths != NULL)
        return TRUE;
    }
  return FALSE;
}

gboolean
cw_run_records_open (CwRunRecords *self, const CwRunRequest *request, CwPlan *plan, GError **error)
{
  *self = (CwRunRecords){ .request = request, .plan = plan };
  if (request->totals_path != NULL && !cw_output_file_check (request->totals_path, error))
    return FALSE;
  if (request->changes_path == NULL && request->report_path == NULL &&
      request->summary_path == NULL)
    return TRUE;
  CwAudience audience = cw_project_find_audience (plan->project, NULL);
  if (request->since_path != NULL)
    self->since = cw_baseline_load (request->since_path, error);
  if (request->changes_path != NULL && *error == NULL)
    self->changes = cw_changes_open (request->changes_path, reads_folder (plan), audience, error);
  if (request->report_path != NULL && *error == NULL)
    self->report = cw_output_file_new (request->report_path, audience, error);
  if (request->summary_path != NULL && *error == NULL)
    self->summary = cw_output_file_new (request->summary_path, audience, error);
  return *error == NULL;
}

static gboolean
finish_text (CwOutputFile **file, const char *path, const char *text, CwCommit *commit,
             GError **error)
{
  g_autoptr (CwTextOutput) output = cw_text_output_new (*file, path, NULL, FALSE, error);
  if (output == NULL || !cw_text_output_write (output, cw_text (text), error) ||
      !cw_text_output_finish (output, error))
    return FALSE;
  cw_commit_add_file (commit, g_steal_pointer (file), path, NULL);
  return TRUE;
}

static gboolean
finish_table (CwTableWriter *writer, CwCommit *commit, GError **error)
{
  CwSink *sink = cw_table_writer_finish (writer, error);
  if (sink != NULL)
    cw_commit_add_sink (commit, sink, NULL);
  return sink != NULL;
}

static gboolean
finish_totals (CwRunRecords *self, const CwReport *report, CwCommit *commit, GError **error)
{
  self->totals = cw_totals_write (report, self->request->totals_path,
                                  cw_project_find_audience (self->plan->project, NULL), error);
  return self->totals != NULL && finish_table (self->totals, commit, error);
}

static gboolean
finish_report (CwRunRecords *self, const CwReport *report, CwCommit *commit, GError **error)
{
  g_autofree char *json = cw_report_to_json (report);
  return finish_text (&self->report, self->request->report_path, json, commit, error);
}

static gboolean
finish_summary (CwRunRecords *self, const CwReport *report, CwCommit *commit, GError **error)
{
  g_autoptr (GHashTable) contents = cw_commit_map_contents (commit);
  g_autoptr (GDateTime) ended = g_date_time_new_now_local ();
  g_autoptr (CwBaseline) since = cw_baseline_follow_columns (self->since, report);
  g_autofree char *html = cw_summary_compose (self->plan->project, report, ended, since, contents,
                                              self->plan->cancellable, error);
  return html != NULL &&
         finish_text (&self->summary, self->request->summary_path, html, commit, error);
}

gboolean
cw_run_records_finish (CwRunRecords *self, const CwReport *report, CwCommit *commit, GError **error)
{
  return (self->changes == NULL || finish_table (self->changes, commit, error)) &&
         (self->request->totals_path == NULL || finish_totals (self, report, commit, error)) &&
         (self->report == NULL || finish_report (self, report, commit, error)) &&
         (self->summary == NULL || finish_summary (self, report, commit, error));
}

void
cw_run_records_clear (CwRunRecords *self)
{
  g_clear_pointer (&self->changes, cw_table_writer_free);
  g_clear_pointer (&self->totals, cw_table_writer_free);
  g_clear_pointer (&self->report, cw_output_file_free);
  g_clear_pointer (&self->summary, cw_output_file_free);
  g_clear_pointer (&self->since, cw_baseline_unref);
}

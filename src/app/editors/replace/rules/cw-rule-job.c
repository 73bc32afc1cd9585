#include "config.h"

#include "editors/replace/rules/cw-rule-job.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "project/cw-inputs.h"
#include "project/rules/cw-rule-import.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-task.h"

typedef struct
{
  CwRuleJob *job;
  CwRuleJobFunc work;
  CwRuleJobFunc done;
} Step;

CwRuleJob *
cw_rule_job_new (GtkWidget *widget, CwReplaceContext *context)
{
  const CwSchema *schema = context->schema;
  CwRuleJob *job = g_rc_box_new0 (CwRuleJob);
  job->widget = widget;
  job->context = context;
  job->cancellable = g_object_ref (context->cancellable);
  job->field = g_object_ref (context->field);
  job->snapshot = cw_field_new (cw_field_get_options (job->field)->name);
  cw_field_copy_settings (job->snapshot, job->field);
  job->node = g_strdup (cw_node_get_id (CW_NODE (context->node)));
  job->preview = context->preview != NULL ? cw_preview_ref (context->preview) : NULL;
  job->type = context->value_type;
  job->notation = schema != NULL ? schema->notation : CW_NOTATION_PLAIN;
  return job;
}

CwRuleJob *
cw_rule_job_ref (CwRuleJob *job)
{
  return g_rc_box_acquire (job);
}

static void
job_clear (gpointer data)
{
  CwRuleJob *job = data;
  g_object_unref (job->cancellable);
  g_object_unref (job->field);
  g_object_unref (job->snapshot);
  g_free (job->node);
  g_clear_pointer (&job->preview, cw_preview_unref);
  g_free (job->path);
  g_clear_pointer (&job->table, cw_table_unref);
  g_clear_pointer (&job->headless, cw_table_unref);
  g_clear_pointer (&job->shared, cw_rule_table_unref);
  g_free (job->note);
  g_clear_error (&job->error);
}

void
cw_rule_job_unref (CwRuleJob *job)
{
  g_rc_box_release_full (job, job_clear);
}

static Step *
step_new (CwRuleJob *job, CwRuleJobFunc work, CwRuleJobFunc done)
{
  return g_memdup2 (&(Step){ cw_rule_job_ref (job), work, done }, sizeof (Step));
}

static void
answered_cb (Step *step)
{
  step->done (step->job);
}

static void
step_free (gpointer data)
{
  Step *step = data;
  cw_rule_job_unref (step->job);
  g_free (step);
}

static void
work_on_step (CwTask *task)
{
  Step *step = task->data;
  step->job->project = task->project;
  step->work (step->job);
}

static void
worked_cb (gpointer widget, CwTask *task)
{
  Step *step = task->data;
  if (!g_cancellable_is_cancelled (step->job->cancellable))
    step->done (step->job);
}

void
cw_rule_job_run (CwRuleJob *job, CwRuleJobFunc work, CwRuleJobFunc done)
{
  static const CwTaskType type = { work_on_step, worked_cb, step_free };
  cw_task_start (NULL, &type, job->widget, job->context->project, step_new (job, work, done));
}

void
cw_rule_job_await (CwRuleJob *job, gpointer source, const char *signal, CwRuleJobFunc then)
{
  /* As g_signal_connect_object() does, but with the job for data. */
  GClosure *closure = g_cclosure_new_swap (G_CALLBACK (answered_cb), step_new (job, NULL, then),
                                           (GClosureNotify) (GCallback) step_free);
  g_object_watch_closure (G_OBJECT (job->widget), closure);
  g_signal_connect_closure (source, signal, closure, FALSE);
}

static void
file_chosen_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Step *step = data;
  step->job->path = cw_choose_finish (result, NULL);
  if (step->job->path != NULL)
    answered_cb (step);
  step_free (step);
}

void
cw_rule_job_choose_file (CwRuleJob *job, const char *title, const char *new_name,
                         CwRuleJobFunc then)
{
  CwProject *project = job->context->project;
  g_autofree char *path = new_name != NULL ? cw_project_dup_path_beside_data (project, new_name)
                                           : cw_project_dup_data_file (project);
  (new_name != NULL ? cw_choose_target_async : cw_choose_file_async) (
      job->widget, title, CW_CHOOSE_DATA, path, job->cancellable, file_chosen_cb,
      step_new (job, NULL, then));
}

gboolean
cw_rule_job_claim_path (CwRuleJob *job)
{
  job->audience = cw_project_find_rules_audience (job->project);
  return cw_project_check_export (job->project, job->path, &job->error);
}

gboolean
cw_rule_job_report (CwRuleJob *job, const char *heading)
{
  if (job->error != NULL)
    cw_alert_error (job->widget, heading, job->error);
  return job->error != NULL;
}

gboolean
cw_rule_job_store (CwRuleJob *job, CwTable *rules)
{
  cw_field_store_rules (job->field, rules, &job->error);
  return !cw_rule_job_report (job, _ ("Too Many Rules"));
}

#include "config.h"

#include "editors/replace/rules/cw-rule-job.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "widgets/cw-widget-util.h"

typedef struct
{
  CwRuleJob *job;
  CwRuleJobFunc work;
  CwRuleJobFunc done;
} Step;

CwRuleJob *
cw_rule_job_new (GtkWidget *widget, CwReplaceContext *context)
{
  const CwSchema *schema = cw_replace_context_get_schema (context);
  CwRuleJob *job = g_rc_box_new0 (CwRuleJob);
  job->widget = g_object_ref (widget);
  job->context = g_object_ref (context);
  job->field = g_object_ref (cw_replace_context_get_field (context));
  job->snapshot = cw_field_new (cw_field_get_options (job->field)->name);
  cw_field_copy_settings (job->snapshot, job->field);
  job->type = cw_replace_context_get_value_type (context);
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
  g_object_unref (job->widget);
  g_object_unref (job->context);
  g_object_unref (job->field);
  g_object_unref (job->snapshot);
  g_free (job->path);
  g_clear_pointer (&job->table, cw_table_unref);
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
step_finish (Step *step)
{
  if (gtk_widget_get_root (step->job->widget) != NULL)
    step->done (step->job);
}

static void
step_free (gpointer data, GClosure *unused)
{
  Step *step = data;
  cw_rule_job_unref (step->job);
  g_free (step);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Step *step = data;
  step->work (step->job);
  g_task_return_boolean (task, TRUE);
}

/* The step is freed here, as a task may be finalised in its worker, and a widget may not. */
static void
worked_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  step_finish (data);
  step_free (data, NULL);
}

void
cw_rule_job_run (CwRuleJob *job, CwRuleJobFunc work, CwRuleJobFunc done)
{
  Step *step = step_new (job, work, done);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, worked_cb, step);
  g_task_set_task_data (task, step, NULL);
  g_task_run_in_thread (task, work_in_thread);
}

void
cw_rule_job_await (CwRuleJob *job, gpointer source, const char *signal, CwRuleJobFunc then)
{
  g_signal_connect_data (source, signal, G_CALLBACK (step_finish), step_new (job, NULL, then),
                         step_free, G_CONNECT_SWAPPED);
}

gboolean
cw_rule_job_report (CwRuleJob *job, const char *heading)
{
  if (job->error != NULL)
    cw_widget_tell (job->widget, heading, job->error->message);
  return job->error != NULL;
}

gboolean
cw_rule_job_store (CwRuleJob *job, CwTable *rules)
{
  if (rules->n_rows <= CW_MAX_MANUAL_RULES)
    {
      cw_field_set_rules (job->field, rules);
      return TRUE;
    }
  g_autofree char *body = g_strdup_printf (
      _ ("A field can have no more than %'u manual rules. Put them in a file, and add it as a replacement table."),
      CW_MAX_MANUAL_RULES);
  cw_widget_tell (job->widget, _ ("Too Many Rules"), body);
  return FALSE;
}

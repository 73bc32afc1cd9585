#include "config.h"

#include "editors/replace/rules/cw-rule-tools.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "editors/replace/rules/cw-import-dialog.h"
#include "project/files/cw-rule-file.h"
#include "project/rules/cw-rule-import.h"
#include "suggest/cw-rule-order.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-widget-util.h"

/* Calls @then if the user chooses @verb. */
static AdwMessageDialog *
ask (CwRuleJob *job, const char *heading, const char *body, const char *verb, CwRuleJobFunc then)
{
  AdwMessageDialog *dialog = cw_alert_new (job->widget, heading, body, _ ("_Cancel"));
  cw_alert_add (dialog, "accept", verb, ADW_RESPONSE_SUGGESTED);
  cw_rule_job_await (job, dialog, "response::accept", then);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

static void
sort_rules (CwRuleJob *job)
{
  const CwTable *rules = cw_field_get_rules (job->snapshot);
  const CwFieldOptions *options = cw_field_get_options (job->snapshot);
  job->table = cw_manual_rules_sort (rules, options, job->type, job->descending);
  job->order_counts =
      cw_manual_rules_sort_changes_results (rules, options, job->type, job->descending);
}

/* An edit made while the rules were being sorted is kept, and the sort is dropped. */
static void
store_sorted (CwRuleJob *job)
{
  if (cw_field_get_rules (job->field) == cw_field_get_rules (job->snapshot))
    cw_rule_job_store (job, job->table);
}

static void
sorted_cb (CwRuleJob *job)
{
  if (!job->order_counts)
    store_sorted (job);
  else
    ask (
        job, _ ("Sort Rules That Overlap?"),
        _ ("Some of these rules can match the same cell, and the first one wins. Sorting them may change the results."),
        _ ("_Sort"), store_sorted);
}

void
cw_rule_tools_sort (CwRuleJob *job, gboolean descending)
{
  job->descending = descending;
  cw_rule_job_run (job, sort_rules, sorted_cb);
}

static void
make_rules_of_values (CwRuleJob *job)
{
  g_autoptr (CwTable) values = job->table;
  job->table = cw_field_make_rules_for_values (job->snapshot, values, job->type, &job->notation);
}

static void
append_rules (CwRuleJob *job)
{
  guint n = job->table->n_rows;
  cw_field_import_rules (job->field, job->table, TRUE, &job->error);
  if (!cw_rule_job_report (job, _ ("Too Many Rules")))
    cw_widget_toast (job->widget, ngettext ("%'u rule added", "%'u rules added", n), n);
}

static void
values_made_cb (CwRuleJob *job)
{
  if (job->table->n_rows == 0)
    cw_widget_toast (job->widget, "%s", _ ("Every value already has a rule"));
  else
    append_rules (job);
}

void
cw_rule_tools_add_values (CwRuleJob *job, CwTable *values)
{
  job->table = cw_table_ref (values);
  cw_rule_job_run (job, make_rules_of_values, values_made_cb);
}

static void
replace_rules (CwRuleJob *job)
{
  guint n = job->table->n_rows;
  cw_field_import_rules (job->field, job->table, FALSE, &job->error);
  if (!cw_rule_job_report (job, _ ("Too Many Rules")))
    cw_widget_toast (job->widget, ngettext ("%'u rule imported", "%'u rules imported", n), n);
}

static void
offer_rules (CwRuleJob *job)
{
  guint n = cw_field_get_rules (job->field)->n_rows;
  if (job->table->n_rows == 0)
    {
      cw_alert_present (cw_alert_new (job->widget, _ ("Could Not Import Rules"),
                                      _ ("The file holds no rules."), _ ("_Close")));
      return;
    }
  if (n == 0)
    {
      replace_rules (job);
      return;
    }
  g_autofree char *body = cw_counts_printf (
      ngettext (
          "The field already has %'u rule. The imported rules can follow it, or take its place.",
          "The field already has %'u rules. The imported rules can follow them, or take their place.",
          n),
      n);
  AdwMessageDialog *dialog = ask (job, _ ("Add or Replace Rules?"), body, _ ("_Add"), append_rules);
  adw_message_dialog_add_response (dialog, "replace", C_ ("rules", "_Replace"));
  cw_rule_job_await (job, dialog, "response::replace", replace_rules);
}

static void
read_rules (CwRuleJob *job)
{
  gboolean needs_usages;
  job->table = cw_rule_file_import (job->path, &needs_usages, job->cancellable, &job->error);
  if (needs_usages)
    job->headless = cw_rule_file_read_headless (job->path, job->cancellable, &job->error);
}

static void
read_cb (CwRuleJob *job)
{
  if (cw_rule_job_report (job, _ ("Could Not Import Rules")))
    return;
  if (job->headless != NULL)
    cw_rule_job_await (job, cw_import_dialog_open (job), "imported", offer_rules);
  else
    offer_rules (job);
}

void
cw_rule_tools_import (CwRuleJob *job)
{
  cw_rule_job_run (job, read_rules, read_cb);
}

static void
write_rules (CwRuleJob *job)
{
  if (cw_rule_job_claim_path (job))
    cw_rule_file_export (cw_field_get_rules (job->snapshot), job->path,
                         cw_rule_form_for_path (job->path), job->audience, &job->error);
}

static void
written_cb (CwRuleJob *job)
{
  g_autofree char *name = g_filename_display_basename (job->path);
  if (!cw_rule_job_report (job, _ ("Could Not Export Rules")))
    cw_widget_toast (job->widget, _ ("Rules exported to “%s”"), name);
}

static void
start_writing (CwRuleJob *job)
{
  cw_rule_job_run (job, write_rules, written_cb);
}

void
cw_rule_tools_export (CwRuleJob *job)
{
  g_autofree char *loss = cw_rule_file_describe_loss (cw_field_get_rules (job->snapshot),
                                                      cw_rule_form_for_path (job->path));
  if (loss == NULL)
    start_writing (job);
  else
    ask (job, _ ("Export Only Some Rules?"), loss, _ ("_Export"), start_writing);
}

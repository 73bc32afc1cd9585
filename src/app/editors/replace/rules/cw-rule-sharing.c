#include "config.h"

#include "editors/replace/rules/cw-rule-sharing.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-card.h"
#include "cw-counts.h"
#include "match/cw-match-kind.h"
#include "project/edits/cw-table-edits.h"
#include "project/rules/cw-rule-move.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-widget-util.h"

static CwRuleMove
get_move (CwRuleJob *job)
{
  const CwPreview *preview = job->preview;
  return (CwRuleMove){ job->context->project,
                       job->context->node,
                       job->field,
                       cw_field_get_rules (job->snapshot),
                       preview != NULL ? preview->ports : NULL,
                       preview != NULL ? preview->n_ports : 0 };
}

static void
append_rules (CwRuleJob *job)
{
  const CwPreview *preview = job->preview;
  CwRuleMove move = { job->project,
                      CW_REPLACE_NODE (cw_project_find_node (job->project, job->node)),
                      job->snapshot,
                      cw_field_get_rules (job->snapshot),
                      preview != NULL ? preview->ports : NULL,
                      preview != NULL ? preview->n_ports : 0 };
  job->sharing.note = job->note;
  job->sharing.data = preview != NULL && preview->input != NULL ? preview->input->schema : NULL;
  job->shared = cw_rule_move_write (&move, job->path, &job->sharing, job->cancellable, &job->error);
}

static void start_moving (CwRuleJob *job);

static void
replace_rows (CwRuleJob *job)
{
  job->sharing.replaces = TRUE;
  start_moving (job);
}

static void
ask_about_contradictions (CwRuleJob *job)
{
  guint n = job->sharing.n_contradictions;
  g_autoptr (GError) error = g_steal_pointer (&job->error);
  g_autofree char *heading =
      cw_counts_printf (ngettext ("Replace %'u Row?", "Replace %'u Rows?", n), n);
  cw_error_append (error, _ ("Replacing changes the result in every project that uses the file."));
  AdwMessageDialog *dialog = cw_alert_new (job->widget, heading, error->message, _ ("_Cancel"));
  cw_alert_add (dialog, "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
  cw_rule_job_await (job, dialog, "response::replace", replace_rows);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
appended_cb (CwRuleJob *job)
{
  CwRuleMove move = get_move (job);
  if (job->error != NULL && job->sharing.n_contradictions > 0)
    {
      ask_about_contradictions (job);
      return;
    }
  if (job->error == NULL)
    cw_rule_move_finish (&move, job->path, job->shared, &job->error);
  if (cw_rule_job_report (job, _ ("Could Not Move the Rules")))
    return;

  cw_lay_out_cards (job->context->project);
  if (job->field == job->context->field)
    cw_replace_context_prefer_tab (job->context, CW_HOME_CORRECTIONS);

  guint n = cw_field_get_rules (job->snapshot)->n_rows;
  g_autofree char *name = g_filename_display_basename (job->path);
  cw_widget_toast (job->widget, ngettext ("%'u rule moved to “%s”", "%'u rules moved to “%s”", n),
                   n, name);
}

static void
start_moving (CwRuleJob *job)
{
  /* Once a table's edits are in its file, undoing them leaves something to save. */
  g_autoptr (GPtrArray) unsaved = cw_project_list_unsaved_tables (job->context->project, job->path);
  if (unsaved->len > 0)
    cw_history_mark_unsaved (cw_document_get_history (job->context->document));
  cw_rule_job_run (job, append_rules, appended_cb);
}

static void
take_note (CwRuleJob *job)
{
  const char *note = gtk_editable_get_text (GTK_EDITABLE (job->input));
  g_free (job->note);
  job->note = *note != '\0' ? g_strdup (note) : NULL;
}

static void
choose_new_file (CwRuleJob *job)
{
  /* Translators: a file's name; %s is the name of a field */
  g_autofree char *name =
      g_strdup_printf (_ ("%s-corrections.csv"), cw_field_get_options (job->field)->name);
  cw_rule_job_choose_file (job, _ ("New Shared Table"), name, start_moving);
}

static void
choose_existing_file (CwRuleJob *job)
{
  cw_rule_job_choose_file (job, _ ("Choose a Shared Table"), NULL, start_moving);
}

static char *
describe_move (CwRuleJob *job)
{
  guint n = cw_field_get_rules (job->field)->n_rows;
  g_autofree char *name = job->path != NULL ? g_filename_display_basename (job->path) : NULL;
  GString *text = g_string_new (NULL);
  if (name != NULL)
    cw_counts_append (text,
                      ngettext ("%'u rule will be added to “%s”, with today’s date.",
                                "%'u rules will be added to “%s”, with today’s date.", n),
                      n, name);
  else
    cw_counts_append (
        text,
        ngettext (
            "%'u rule will be added to a CSV file that other projects can use too, with today’s date.",
            "%'u rules will be added to a CSV file that other projects can use too, with today’s date.",
            n),
        n);
  g_autoptr (GPtrArray) unsaved = cw_project_list_unsaved_tables (job->context->project, job->path);
  if (unsaved->len > 0)
    g_string_append_printf (text, " %s", _ ("Your changes to that table are saved too."));
  if (cw_match_has_setting (cw_field_get_options (job->field), job->type, "whole_words"))
    g_string_append_printf (text, " %s", _ ("In a table the longest one wins, not the first."));
  if (cw_field_get_options (job->field)->match == CW_MATCH_CONDITIONS)
    g_string_append_printf (text, " %s", _ ("They go to its top, so that they still come first."));
  return g_string_free (text, FALSE);
}

void
cw_rule_sharing_ask (CwRuleJob *job)
{
  CwRuleMove move = get_move (job);
  cw_rule_move_find_file (&move, &job->path, &job->error);
  if (cw_rule_job_report (job, _ ("Could Not Move the Rules")))
    return;

  g_autofree char *body = describe_move (job);
  AdwMessageDialog *dialog =
      cw_alert_new (job->widget, _ ("Move to a Shared Table?"), body, _ ("_Cancel"));
  job->input = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Note (optional)"),
                             "activates-default", TRUE, NULL);
  cw_widget_set_label (job->input, "%s", _ ("Note (optional)"));
  adw_message_dialog_set_extra_child (dialog, job->input);
  if (job->path != NULL)
    cw_alert_add (dialog, "move", C_ ("rules", "_Move"), ADW_RESPONSE_SUGGESTED);
  else
    {
      cw_alert_add (dialog, "existing", _ ("_Existing File…"), ADW_RESPONSE_DEFAULT);
      cw_alert_add (dialog, "new", _ ("_New File…"), ADW_RESPONSE_SUGGESTED);
    }
  cw_rule_job_await (job, dialog, "response", take_note);
  cw_rule_job_await (job, dialog, "response::move", start_moving);
  cw_rule_job_await (job, dialog, "response::existing", choose_existing_file);
  cw_rule_job_await (job, dialog, "response::new", choose_new_file);
  gtk_window_present (GTK_WINDOW (dialog));
}

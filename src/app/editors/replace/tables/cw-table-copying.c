#include "config.h"

#include "editors/replace/tables/cw-table-copying.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-card.h"
#include "document/cw-file-names.h"
#include "project/edits/cw-table-copy.h"
#include "widgets/cw-alert.h"

static void
write_copy (CwRuleJob *job)
{
  cw_table_copy_write (job->project, job->table, job->path, &job->error);
}

static void
written_cb (CwRuleJob *job)
{
  CwReplaceContext *context = job->context;
  if (job->error == NULL && cw_replace_context_get_port (context, job->port) != NULL)
    cw_table_copy_connect (context->project, CW_NODE (context->node), (int) job->port - 1,
                           job->table->schema, job->path, &job->error);
  if (cw_rule_job_report (job, _ ("Could Not Copy the Table")))
    return;
  cw_lay_out_cards (context->project);
  if (job->port == context->port)
    gtk_widget_activate_action (job->widget, "table.edit", NULL);
}

static void
chosen_cb (CwRuleJob *job)
{
  cw_rule_job_run (job, write_copy, written_cb);
}

static void
agreed_cb (CwRuleJob *job)
{
  g_autofree char *stem = cw_path_dup_stem (job->table->schema->origin);
  /* Translators: a file's name; %s is the name of a table */
  g_autofree char *name = g_strdup_printf (_ ("%s-copy.csv"), stem);
  cw_rule_job_choose_file (job, _ ("Copy as CSV"), name, chosen_cb);
}

void
cw_table_copying_offer (CwRuleJob *job)
{
  g_autoptr (GError) reason = g_steal_pointer (&job->error);
  cw_error_append (
      reason,
      _ ("The project can use a copy instead, which later changes to the original will not reach."));
  AdwMessageDialog *dialog =
      cw_alert_new (job->widget, _ ("Edit a Copy?"), reason->message, _ ("_Cancel"));
  job->table = cw_table_ref (job->context->table);
  job->port = job->context->port;
  cw_alert_add (dialog, "copy", _ ("Copy as C_SV…"), ADW_RESPONSE_SUGGESTED);
  cw_rule_job_await (job, dialog, "response::copy", agreed_cb);
  gtk_window_present (GTK_WINDOW (dialog));
}

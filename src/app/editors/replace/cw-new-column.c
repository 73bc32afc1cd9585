#include "config.h"

#include "editors/replace/cw-new-column.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-rule-job.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-widget-util.h"

static char *
dup_name (GtkWidget *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
}

static void
name_changed_cb (CwReplaceContext *context, GtkWidget *entry)
{
  g_autofree char *name = dup_name (entry);
  gboolean taken = context->schema == NULL || cw_schema_find (context->schema, name) >= 0 ||
                   cw_node_find_field (CW_NODE (context->node), name) != NULL;
  gtk_widget_set_visible (gtk_widget_get_next_sibling (entry), taken);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (gtk_widget_get_root (entry)), "add",
                                           !taken && *name != '\0');
}

static void
add_field (CwRuleJob *job)
{
  g_autofree char *name = dup_name (job->input);
  if (job->context->schema == NULL || *name == '\0')
    return;
  g_object_set (cw_replace_node_ensure_conditions (job->context->node, job->context->schema, name),
                "method", CW_METHOD_MANUAL, "other", CW_OTHER_EMPTY, NULL);
  cw_field_list_select (CW_FIELD_LIST (job->widget), name);
  gtk_widget_activate_action (job->widget, "editor.page", "s", "rules");
}

void
cw_new_column_ask (CwFieldList *list, CwReplaceContext *context)
{
  g_autoptr (CwRuleJob) job = cw_rule_job_new (GTK_WIDGET (list), context);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *taken = gtk_label_new (_ ("There is already a column with this name."));
  job->input = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Column name"),
                             "activates-default", TRUE, NULL);
  cw_widget_set_label (job->input, "%s", _ ("Column name"));
  gtk_widget_set_css_classes (taken, (const char *[]){ "error", "caption", NULL });
  gtk_box_append (GTK_BOX (box), job->input);
  gtk_box_append (GTK_BOX (box), taken);

  AdwMessageDialog *dialog = cw_alert_new (
      list, _ ("New Column"),
      _ ("Its value comes from conditions on other columns. The first rule whose tests all hold wins."),
      _ ("_Cancel"));
  adw_message_dialog_set_extra_child (dialog, box);
  cw_alert_add (dialog, "add", _ ("_Add"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object (job->input, "changed", G_CALLBACK (name_changed_cb), context,
                           G_CONNECT_SWAPPED);
  name_changed_cb (context, job->input);
  cw_rule_job_await (job, dialog, "response::add", add_field);
  gtk_window_set_focus (GTK_WINDOW (dialog), job->input);
  gtk_window_present (GTK_WINDOW (dialog));
}

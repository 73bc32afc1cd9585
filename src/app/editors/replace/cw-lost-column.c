#include "config.h"

#include "editors/replace/cw-lost-column.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-rule-job.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-widget-util.h"

/* Those that would lose nothing by taking the settings. */
static GtkStringList *
list_free_columns (CwReplaceContext *context)
{
  const CwSchema *schema = context->schema;
  GtkStringList *names = gtk_string_list_new (NULL);
  for (guint i = 0; i < schema->n_columns; i++)
    {
      CwField *field = cw_replace_node_find_field (context->node, schema, i);
      if (field == NULL || cw_field_is_blank (field))
        gtk_string_list_append (names, schema->columns[i].name);
    }
  return names;
}

static void
remove_field (CwRuleJob *job)
{
  cw_replace_context_clear (job->context);
}

static void
move_field (CwRuleJob *job)
{
  const char *name =
      gtk_string_object_get_string (gtk_drop_down_get_selected_item (GTK_DROP_DOWN (job->input)));
  cw_replace_context_move (job->context, name);
  cw_field_list_select (CW_FIELD_LIST (job->widget), name);
}

void
cw_lost_column_ask (CwFieldList *list, CwReplaceContext *context)
{
  cw_replace_context_select (context, (const char *const[]){ context->names[0], NULL });
  g_autoptr (CwRuleJob) job = cw_rule_job_new (GTK_WIDGET (list), context);
  g_autofree char *name = cw_text_excerpt (cw_text (context->names[0]));
  g_autofree char *body = g_strdup_printf (
      _ ("The data has no column “%s”. Its settings and rules can move to another column."), name);
  GListModel *names = G_LIST_MODEL (list_free_columns (context));
  gboolean can_move = g_list_model_get_n_items (names) > 0;
  GtkWidget *columns = gtk_drop_down_new (
      names, gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_object_set (columns, "name", "name", "enable-search", TRUE, "sensitive", can_move, NULL);
  cw_widget_set_label (columns, "%s", _ ("Column"));

  AdwMessageDialog *dialog = cw_alert_new (list, _ ("Column Not Found"), body, _ ("_Cancel"));
  adw_message_dialog_set_extra_child (dialog, columns);
  cw_alert_add (dialog, "remove", C_ ("settings", "_Remove"), ADW_RESPONSE_DESTRUCTIVE);
  cw_alert_add (dialog, "move", C_ ("settings", "_Move"), ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_response_enabled (dialog, "move", can_move);
  cw_rule_job_await (job, dialog, "response::remove", remove_field);
  job->input = columns;
  cw_rule_job_await (job, dialog, "response::move", move_field);
  gtk_window_present (GTK_WINDOW (dialog));
}

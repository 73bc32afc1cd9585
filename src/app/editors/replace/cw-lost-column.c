#include "config.h"

#include "editors/replace/cw-lost-column.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-rule-job.h"
#include "setup/cw-output-names.h"
#include "suggest/cw-renamed-columns.h"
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

/* Returns: the place in @names of the one that is most like @name, or else 0 */
static guint
propose_column (GListModel *names, const char *name)
{
  g_autoptr (CwSchema) lost = cw_schema_new ("", CW_NOTATION_PLAIN),
                       others = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (lost, name, NULL, CW_VALUE_TEXT);
  for (guint i = 0; i < g_list_model_get_n_items (names); i++)
    cw_schema_add (others, gtk_string_list_get_string (GTK_STRING_LIST (names), i), NULL,
                   CW_VALUE_TEXT);
  g_autoptr (CwTable) before = cw_table_new (lost, NULL, NULL),
                      after = cw_table_new (others, NULL, NULL);
  g_autofree int *places = cw_find_renamed_columns (before, after);
  return MAX (places[0], 0);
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
  const char *old = job->context->names[0];
  cw_run_memory_rename (cw_document_get_run_memory (job->context->document), old, name);
  if (gtk_check_button_get_active (GTK_CHECK_BUTTON (gtk_widget_get_next_sibling (job->input))))
    {
      cw_keep_column_name (job->context->node, old, name);
      cw_keep_added_names (job->context->node, old, name);
    }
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
  g_object_set (columns, "name", "name", "enable-search", TRUE, "sensitive", can_move, "selected",
                propose_column (names, context->names[0]), NULL);
  cw_widget_set_label (columns, "%s", _ ("Column"));

  AdwMessageDialog *dialog = cw_alert_new (list, _ ("Column Not Found"), body, _ ("_Cancel"));
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));
  gtk_box_append (box, columns);
  gtk_box_append (box, g_object_new (GTK_TYPE_CHECK_BUTTON, "label",
                                     _ ("Keep the old name in the result"), "active", TRUE,
                                     "visible", can_move, NULL));
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (box));
  cw_alert_add (dialog, "remove", C_ ("settings", "_Remove"), ADW_RESPONSE_DESTRUCTIVE);
  cw_alert_add (dialog, "move", C_ ("settings", "_Move"), ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_response_enabled (dialog, "move", can_move);
  cw_rule_job_await (job, dialog, "response::remove", remove_field);
  job->input = columns;
  cw_rule_job_await (job, dialog, "response::move", move_field);
  gtk_window_present (GTK_WINDOW (dialog));
}

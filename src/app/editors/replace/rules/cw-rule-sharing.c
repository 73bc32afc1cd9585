#include "config.h"

#include "editors/replace/rules/cw-rule-sharing.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "editors/replace/rules/cw-rule-edits.h"
#include "match/cw-match-kind.h"
#include "project/cw-graph.h"
#include "project/files/cw-shared-table.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-widget-util.h"

/* Returns: (transfer full) (nullable): the CSV file that feeds the port directly */
static char *
dup_port_file (CwReplaceContext *context, guint number)
{
  CwNode *source = cw_replace_context_get_port_source (context, number);
  g_autofree char *path = source != NULL ? cw_node_dup_file (source) : NULL;
  return path != NULL && g_str_has_suffix (path, ".csv") ? g_steal_pointer (&path) : NULL;
}

/* Rules are only ever added to a table that was made for them, never to a reference table. */
static gboolean
takes_rules (CwRuleJob *job, guint number)
{
  const CwTable *table = cw_replace_context_get_port_table (job->context, number);
  const CwFieldOptions *options = cw_field_get_options (job->snapshot);
  /* A table cannot correct itself. */
  if (options->method == CW_METHOD_TABLE && number == options->table &&
      cw_manual_rules_get_filled (cw_field_get_rules (job->snapshot)) &
          CW_COLUMN_BIT (CW_USAGE_SAME_AS))
    return FALSE;
  if (table == NULL || cw_schema_find (table->schema, "date") < 0)
    return FALSE;
  for (guint i = 0; i < table->schema->n_columns; i++)
    {
      const char *name = table->schema->columns[i].name;
      if (cw_schema_find (cw_manual_schema (), name) < 0 && !g_str_equal (name, "date") &&
          !g_str_equal (name, "note"))
        return FALSE;
    }
  return TRUE;
}

/* The port that the field's rules go to without a question, or 0. */
static guint
find_own_port (CwRuleJob *job)
{
  const CwFieldOptions *options = cw_field_get_options (job->field);
  if (options->method != CW_METHOD_TABLE)
    return 0;
  if (options->corrections > 0)
    return options->corrections;
  return takes_rules (job, options->table) ? options->table : 0;
}

/* The port that has the job's file already and may be added to, or 0. */
static guint
find_port_of_file (CwRuleJob *job)
{
  guint number = cw_replace_node_get_n_ports (cw_replace_context_get_node (job->context));
  for (; number > 0; number--)
    {
      g_autofree char *path = dup_port_file (job->context, number);
      if (g_strcmp0 (path, job->path) == 0 &&
          (number == find_own_port (job) || takes_rules (job, number)))
        break;
    }
  return number;
}

static guint
add_port (CwRuleJob *job)
{
  CwReplaceNode *node = cw_replace_context_get_node (job->context);
  CwPort *port = cw_project_add_table (cw_replace_context_get_project (job->context), node,
                                       job->path, &job->error);
  guint number = port != NULL ? cw_replace_node_get_n_ports (node) : 0;
  while (number > 0 && cw_replace_node_get_port (node, number - 1) != port)
    number--;
  return number;
}

static void
append_rules (CwRuleJob *job)
{
  job->shared = cw_shared_table_append (
      job->path, job->audience, cw_field_get_rules (job->snapshot),
      cw_field_get_options (job->snapshot), job->note, job->cancellable, &job->error);
}

static void
appended_cb (CwRuleJob *job)
{
  guint number = job->error == NULL ? find_port_of_file (job) : 0;
  if (job->error == NULL && number == 0)
    number = add_port (job);
  if (cw_rule_job_report (job, _ ("Could Not Move the Rules")))
    return;

  CwPort *port = cw_replace_context_get_port (job->context, number);
  const CwSchema *schema = job->shared->table->schema;
  for (guint i = 0; i < schema->n_columns; i++)
    if (job->shared->usages[i] != CW_USAGE_NONE)
      cw_port_set_column_usage (port, schema, i, job->shared->usages[i]);

  const CwFieldOptions *options = cw_field_get_options (job->field);
  if (options->method != CW_METHOD_TABLE || options->table == 0)
    g_object_set (job->field, "table", number, "corrections", 0, "method", CW_METHOD_TABLE, NULL);
  else if (options->table != number)
    g_object_set (job->field, "corrections", number, NULL);

  /* Rules that were edited meanwhile are not all in the file, and stay. */
  gboolean edited = cw_field_get_rules (job->field) != cw_field_get_rules (job->snapshot);
  g_object_set (job->field, "rules-first", edited, NULL);
  if (!edited)
    cw_field_set_rules (job->field, NULL);
  if (job->field == cw_replace_context_get_field (job->context))
    cw_replace_context_prefer_tab (job->context, CW_HOME_CORRECTIONS);

  guint n = cw_field_get_rules (job->snapshot)->n_rows;
  g_autofree char *name = g_filename_display_basename (job->path);
  cw_widget_toast (job->widget, ngettext ("%'u rule moved to “%s”", "%'u rules moved to “%s”", n),
                   n, name);
}

static void
start_moving (CwRuleJob *job)
{
  if (find_port_of_file (job) > 0 || cw_rule_job_claim_path (job, _ ("Could Not Move the Rules")))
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
    g_string_printf (text,
                     ngettext ("%'u rule will be added to “%s”, with today’s date.",
                               "%'u rules will be added to “%s”, with today’s date.", n),
                     n, name);
  else
    g_string_printf (
        text,
        ngettext (
            "%'u rule will be added to a CSV file that other projects can use too, with today’s date.",
            "%'u rules will be added to a CSV file that other projects can use too, with today’s date.",
            n),
        n);
  if (cw_match_has_setting (cw_field_get_options (job->field), job->type, "whole_words"))
    g_string_append_printf (text, " %s", _ ("In a table the longest one wins, not the first."));
  return g_string_free (text, FALSE);
}

void
cw_rule_sharing_ask (CwRuleJob *job)
{
  guint number = find_own_port (job);
  job->path = dup_port_file (job->context, number);
  if (number > 0 && job->path == NULL)
    {
      cw_widget_tell (
          job->widget, _ ("Could Not Move the Rules"),
          _ ("The field’s corrections are not a CSV file, so rules cannot be added to them."));
      return;
    }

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

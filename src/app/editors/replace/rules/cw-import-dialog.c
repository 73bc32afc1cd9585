#include "config.h"

#include "editors/replace/rules/cw-import-dialog.h"

#include "document/cw-problem-bar.h"
#include "editors/cw-labels.h"
#include "editors/replace/tables/cw-usage-list.h"
#include "project/files/cw-rule-file.h"
#include "project/rules/cw-rule-import.h"
#include "suggest/cw-usage-advice.h"
#include "widgets/cw-widget-util.h"
#include "widgets/grid/cw-grid.h"

struct _CwImportDialog
{
  AdwWindow parent_instance;

  CwUsageList *usage_list;
  CwGrid *grid;
  CwProblemBar *problem;

  GtkCheckButton *header;

  CwRuleJob *job;
  CwTable *data; /* (nullable): the first rows of the field's input */
};

G_DEFINE_FINAL_TYPE (CwImportDialog, cw_import_dialog, ADW_TYPE_WINDOW)

static guint imported_signal;

static CwTable *
get_table (CwImportDialog *self)
{
  return gtk_check_button_get_active (self->header) ? self->job->table : self->job->headless;
}

static void
show_usages_cb (CwImportDialog *self)
{
  const CwUsage *usages = cw_usage_list_get_usages (self->usage_list);
  for (guint i = 0; i < get_table (self)->schema->n_columns; i++)
    cw_grid_set_column_subtitle (self->grid, i, cw_usage_label (usages[i]));
  cw_problem_bar_show (self->problem, NULL, NULL, NULL);
}

static void
header_toggled_cb (CwImportDialog *self)
{
  CwTable *table = get_table (self);
  guint n = table->schema->n_columns;
  g_autofree CwUsage *usages = g_new0 (CwUsage, n);
  cw_manual_rules_suggest_usages (table, self->data, usages);
  cw_usage_list_set_table (self->usage_list, table, usages);
  cw_grid_set_table (self->grid, table, NULL);
  show_usages_cb (self);
}

static void
accept_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwImportDialog *self = CW_IMPORT_DIALOG (widget);
  g_autoptr (GError) error = NULL;
  CwTable *rules = cw_manual_rules_from_table (get_table (self),
                                               cw_usage_list_get_usages (self->usage_list), &error);
  if (rules == NULL)
    {
      cw_problem_bar_show (self->problem, error, NULL, NULL);
      return;
    }
  cw_table_unref (self->job->table);
  self->job->table = rules;
  gtk_widget_set_visible (widget, FALSE);
  g_signal_emit (self, imported_signal, 0);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
cw_import_dialog_dispose (GObject *object)
{
  CwImportDialog *self = CW_IMPORT_DIALOG (object);
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_IMPORT_DIALOG);
  g_clear_pointer (&self->data, cw_table_unref);
  g_clear_pointer (&self->job, cw_rule_job_unref);
  G_OBJECT_CLASS (cw_import_dialog_parent_class)->dispose (object);
}

static void
cw_import_dialog_class_init (CwImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_import_dialog_dispose;
  imported_signal = g_signal_new ("imported", CW_TYPE_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (CW_TYPE_GRID);
  g_type_ensure (CW_TYPE_PROBLEM_BAR);
  g_type_ensure (CW_TYPE_USAGE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, CwImportDialog, usage_list);
  gtk_widget_class_bind_template_child (widget_class, CwImportDialog, grid);
  gtk_widget_class_bind_template_child (widget_class, CwImportDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, CwImportDialog, header);
  gtk_widget_class_bind_template_callback (widget_class, header_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_usages_cb);
  gtk_widget_class_install_action (widget_class, "import.accept", NULL, accept_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
cw_import_dialog_init (CwImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_set_label (self, "%s", gtk_window_get_title (GTK_WINDOW (self)));
}

CwImportDialog *
cw_import_dialog_open (CwRuleJob *job)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (job->widget));
  CwImportDialog *self = g_object_new (CW_TYPE_IMPORT_DIALOG, "transient-for", window, NULL);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (720, gtk_widget_get_width (window) * 3 / 5),
                               MAX (440, gtk_widget_get_height (window) * 3 / 5));
  const CwPreview *preview = job->context->preview;
  self->job = cw_rule_job_ref (job);
  self->data = preview != NULL && preview->input != NULL ? cw_table_ref (preview->input) : NULL;
  cw_usage_list_limit_to_rules (self->usage_list);
  if (cw_suggest_has_header (job->table, self->data))
    gtk_check_button_set_active (self->header, TRUE);
  else
    header_toggled_cb (self);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

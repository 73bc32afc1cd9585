#include "config.h"

#include "values/cw-values-footer.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "document/cw-node-files.h"
#include "io/cw-table-writer.h"
#include "project/cw-inputs.h"
#include "run/cw-field-coverage.h"
#include "values/cw-refusals-dialog.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

struct _CwValuesFooter
{
  GtkBox parent_instance;

  CwValueCounter *counter;
  GCancellable *choosing;
  CwTask *exporting;

  GtkProgressBar *coverage;
  GtkLabel *summary;
  GtkWidget *progress_box;
  GtkLabel *doing;
  GtkProgressBar *progress;
  GtkButton *stop_button;
  GtkButton *share_button;
  GtkWidget *refusals_button;
};

G_DEFINE_FINAL_TYPE (CwValuesFooter, cw_values_footer, GTK_TYPE_BOX)

typedef struct
{
  CwValueList *list;
  char *path;
  CwAudience audience;
} Export;

static CwProject *
get_project (CwValuesFooter *self)
{
  return cw_document_get_project (
      cw_previewer_get_document (cw_value_counter_get_previewer (self->counter)));
}

static gboolean
others_stay (const CwValueList *list)
{
  return list->only_tidies ||
         (list->stats != NULL && list->stats->others_stay && list->counts->measure == NULL);
}

static char *
describe_coverage (const CwValueList *list, const char *percent)
{
  const CwColumnInfo *measure = list->counts->measure;
  if (others_stay (list))
    return cw_field_stats_describe_changes (list->stats);
  if (measure == NULL)
    return g_strdup_printf (_ ("%s%% matched in the whole file"), percent);
  if (list->counts->lacks_amounts)
    return g_strdup_printf (_ ("Some cells of “%s” are not numbers, and are not summed"),
                            measure->name);
  if (list->counts->mixes_currencies)
    return g_strdup_printf (_ ("The sums of “%s” mix currencies"), measure->name);
  if (list->counts->separator != NULL)
    return g_strdup_printf (_ ("%s%% matched · each item shows all “%s” of its rows"), percent,
                            measure->name);

  g_autofree char *of_amount =
      cw_amount_dup_percent (&list->amount_matched, &list->amount_unmatched);
  /* Translators: two numbers, and a column of amounts, such as “cost” */
  return g_strdup_printf (_ ("%s%% of the rows and %s%% of “%s” matched"), percent, of_amount,
                          measure->name);
}

static char *
summarize (const CwValueList *list, const char *percent)
{
  g_autofree char *values =
      list->only_tidies
          ? cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u value", "%'u values", list->n),
                              list->n)
          : cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u of %'u value unmatched",
                                           "%'u of %'u values unmatched", list->n),
                              list->n_unmatched, list->n);
  guint n_fields = list->counts->n_pooled;
  g_autofree char *coverage = describe_coverage (list, percent);
  g_autofree char *share = n_fields > 1
                               ? cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u field: %s",
                                                                "%'u fields: %s", n_fields),
                                                   n_fields, coverage)
                               : g_strdup (coverage);
  gulong n_empty = list->total_empty;
  g_autofree char *empty = n_empty > 0
                               ? cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'lu empty cell",
                                                                "%'lu empty cells", n_empty),
                                                   n_empty)
                               : NULL;

  if (!list->counts->partial)
    return g_strjoin (" · ", share, values, empty, NULL);
  return g_strjoin (" · ", values, _ ("the file has more than can be listed"), NULL);
}

/* Returns: (transfer full) (nullable): the name of the file that the field takes corrections from
 */
static char *
dup_corrections_name (CwValuesFooter *self, const CwFieldOptions *options)
{
  CwNode *node = cw_previewer_get_node (cw_value_counter_get_previewer (self->counter));
  if (options->corrections == 0 || (int) options->corrections > cw_node_count_tables (node))
    return NULL;

  CwNode *feeder = cw_project_get_source (get_project (self), node, (int) options->corrections - 1);
  g_autofree char *path = feeder != NULL ? cw_node_dup_file (feeder) : NULL;
  return path != NULL ? g_filename_display_basename (path) : NULL;
}

static void
offer_sharing (CwValuesFooter *self, CwField *field)
{
  guint n = field != NULL ? cw_field_get_rules (field)->n_rows : 0;

  gtk_widget_set_visible (GTK_WIDGET (self->share_button), n > 0);
  if (n == 0)
    return;

  g_autofree char *file = dup_corrections_name (self, cw_field_get_options (field));
  g_autofree char *label =
      file != NULL ? cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "Add %'u Rule to %s",
                                                    "Add %'u Rules to %s", n),
                                       n, file)
                   : g_strdup (_ ("Move to a Shared Table…"));
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (self->share_button)), label);
  cw_widget_set_label (self->share_button, "%s", label);
}

static void
list_changed_cb (CwValuesFooter *self)
{
  const CwValueList *list = cw_value_counter_get_list (self->counter);
  gboolean whole = list != NULL && !list->counts->partial;
  guint64 filled = whole ? list->total - list->total_empty : 0;
  /* Rounded down: 100% means every cell. */
  guint permille = filled > 0 ? 1000 * (filled - list->total_unmatched) / filled : 1000;
  g_autofree char *percent = cw_percent_dup (permille, whole && filled > list->total_unmatched);
  g_autofree char *summary = list != NULL ? summarize (list, percent) : g_strdup ("");

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (GTK_WIDGET (self->coverage), whole && !others_stay (list));
  gtk_progress_bar_set_fraction (self->coverage, permille / 1000.0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "values.export",
                                 list != NULL && list->n_unmatched > 0 && !list->only_tidies);

  CwField *field = cw_value_counter_get_field (self->counter);
  offer_sharing (self, field);
  gtk_widget_set_visible (self->refusals_button,
                          field != NULL && cw_field_get_not_same (field)->n_rows > 0);
}

static void
refusals_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwField *field = cw_value_counter_get_field (CW_VALUES_FOOTER (widget)->counter);

  if (cw_field_get_not_same (field)->n_rows > 0)
    cw_refusals_dialog_present (widget, field);
}

static void
write_export (CwTask *task)
{
  const Export *export = task->data;
  g_autoptr (CwTable) table = cw_value_list_tabulate_unmatched (export->list);

  cw_table_export (table, export->path, export->audience, &task->error);
}

static void
exported_cb (gpointer self, CwTask *task)
{
  if (task->error != NULL)
    cw_alert_error (self, _ ("Could Not Export the Values"), task->error);
  else
    cw_widget_toast (self, "%s", _ ("Unmatched values exported"));
}

static void
clear_export (gpointer data)
{
  cw_value_list_unref (((Export *) data)->list);
  g_free (((Export *) data)->path);
}

static void
target_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  static const CwTaskType type = { write_export, exported_cb, clear_export, sizeof (Export) };
  g_autofree char *path = cw_choose_finish (result, NULL);
  if (path == NULL)
    return;

  CwValuesFooter *self = user_data;
  CwValueList *list = cw_value_counter_get_list (self->counter);
  g_autoptr (GError) error = NULL;
  if (!cw_project_check_export (get_project (self), path, &error))
    exported_cb (self, &(CwTask){ .error = error });
  else if (list != NULL)
    cw_task_start (&self->exporting, &type, self, NULL,
                   &(Export){ cw_value_list_ref (list), g_steal_pointer (&path),
                              cw_project_find_audience (get_project (self), NULL) });
}

static void
export_action (GtkWidget *widget, const char *action, GVariant *extension)
{
  CwValuesFooter *self = CW_VALUES_FOOTER (widget);
  /* Translators: a file's name; the first %s is the name of a column, the second "csv" or "xlsx" */
  g_autofree char *name = g_strdup_printf (_ ("%s-unmatched.%s"),
                                           cw_value_counter_get_list (self->counter)->counts->field,
                                           g_variant_get_string (extension, NULL));
  g_autofree char *suggestion = cw_project_dup_path_beside_data (get_project (self), name);

  cw_choose_target_async (widget, _ ("Export Unmatched Values"), CW_CHOOSE_DATA, suggestion,
                          self->choosing, target_chosen_cb, self);
}

static void
cw_values_footer_dispose (GObject *object)
{
  CwValuesFooter *self = CW_VALUES_FOOTER (object);

  g_cancellable_cancel (self->choosing);
  g_clear_object (&self->choosing);
  G_OBJECT_CLASS (cw_values_footer_parent_class)->dispose (object);
  g_clear_object (&self->counter);
}

static void
cw_values_footer_class_init (CwValuesFooterClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_values_footer_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/values/cw-values-footer.ui");
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, coverage);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, summary);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, progress_box);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, doing);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, progress);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, stop_button);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, share_button);
  gtk_widget_class_bind_template_child (widget_class, CwValuesFooter, refusals_button);
  gtk_widget_class_install_action (widget_class, "values.show-refusals", NULL, refusals_action);
  gtk_widget_class_install_action (widget_class, "values.export", "s", export_action);
}

static void
cw_values_footer_init (CwValuesFooter *self)
{
  self->choosing = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (GTK_WIDGET (self));
}

void
cw_values_footer_set_counter (CwValuesFooter *self, CwValueCounter *counter)
{
  g_return_if_fail (CW_IS_VALUES_FOOTER (self) && self->counter == NULL);

  self->counter = g_object_ref (counter);
  g_signal_connect_object (counter, "notify::list", G_CALLBACK (list_changed_cb), self,
                           G_CONNECT_SWAPPED);
  list_changed_cb (self);
}

void
cw_values_footer_show_progress (CwValuesFooter *self, const char *doing, double fraction)
{
  gtk_widget_set_visible (self->progress_box, doing != NULL);
  if (doing == NULL)
    return;
  gtk_label_set_text (self->doing, doing);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), fraction >= 0);
  gtk_progress_bar_set_fraction (self->progress, CLAMP (fraction, 0, 1));
  gtk_button_set_label (self->stop_button, fraction >= 0 ? _ ("Stop") : _ ("Resume"));
}

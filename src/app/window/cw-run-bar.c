#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-file-names.h"
#include "document/cw-fix-buttons.h"
#include "document/cw-node-files.h"
#include "document/cw-wording.h"
#include "project/cw-paths.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-message.h"
#include "widgets/cw-style.h"
#include "widgets/cw-widget-util.h"
#include "window/cw-coverage.h"
#include "window/cw-run-bar.h"
#include "window/cw-warning-list.h"

#define TICK_MS 100
#define MAX_NAMED 3

struct _CwRunBar
{
  AdwBin parent_instance;
  CwRunController *controller;
  GCancellable *cancellable;
  guint tick_source;
  CwExport export; /* what the open chooser is for */

  GtkImage *icon;
  GtkLabel *heading;
  CwMessage *detail;
  GtkProgressBar *progress;
  GtkWidget *cancel_button;
  CwFixButtons *fixes;
  GtkWidget *problem_button;
  GtkWidget *done_buttons;
  GtkWidget *file_button;
  GtkMenuButton *coverage;
  CwWarningList *warnings;
  GtkWidget *close_button;
};

G_DEFINE_FINAL_TYPE (CwRunBar, cw_run_bar, ADW_TYPE_BIN)

static guint problem_activated_signal;

static CwProject *
get_project (CwRunBar *self)
{
  return cw_document_get_project (cw_run_controller_get_document (self->controller));
}

/* Returns: (nullable): NULL where all went to servers */
static const char *
get_first_output (CwRunBar *self)
{
  GPtrArray *outputs = cw_run_controller_get_report (self->controller)->outputs;

  for (guint i = 0; i < outputs->len; i++)
    if (g_path_is_absolute (((CwOutputStats *) outputs->pdata[i])->path))
      return ((CwOutputStats *) outputs->pdata[i])->path;
  return NULL;
}

static void
show_texts (CwRunBar *self, const char *heading, const char *detail)
{
  gtk_label_set_text (self->heading, heading);
  cw_message_set_text (self->detail, detail);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  CwRunBar *self = user_data;
  double seconds;
  CwProgress progress = cw_run_controller_get_progress (self->controller, &seconds);
  g_autofree char *rows = cw_count_dup_text (progress.rows);
  g_autofree char *rate =
      g_format_size ((guint64) ((double) progress.bytes / MAX (seconds, 0.001)));
  g_autofree char *detail = g_strdup_printf (
      /* Translators: the second %s is a size, such as “80 MB” */
      g_dngettext (GETTEXT_PACKAGE, "%s row, %s per second", "%s rows, %s per second",
                   progress.rows),
      rows, rate);

  cw_message_set_text (self->detail,
                       progress.rows > 0 ? detail
                       : cw_run_controller_get_state (self->controller) == CW_RUN_CONTROLLER_RUNNING
                           ? _ ("Preparing the rules")
                           : "");
  if (progress.total_bytes > 0)
    gtk_progress_bar_set_fraction (self->progress,
                                   (double) progress.bytes / (double) progress.total_bytes);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
fixed_cb (CwRunBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.run", NULL);
}

static void
show_report (CwRunBar *self, const CwReport *report)
{
  g_autoptr (GString) files = g_string_new (NULL);
  g_autofree char *rows = cw_count_dup_text (report->rows_written);
  g_autofree char *cells = cw_count_dup_text (report->cells_changed);
  g_autofree char *heading = NULL;
  g_autofree char *detail = NULL;

  for (guint i = 0; i < report->outputs->len; i++)
    {
      const CwOutputStats *output = g_ptr_array_index (report->outputs, i);
      CwNode *node = cw_project_find_node (get_project (self), output->node);
      g_autofree char *name = cw_path_is_address (output->path) && node != NULL
                                  ? cw_node_dup_display_name (node)
                                  : g_filename_display_basename (output->path);

      if (i <= MAX_NAMED)
        g_string_append_printf (files, i > 0 ? ", %s" : "%s", i < MAX_NAMED ? name : "…");
    }
  heading = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row written to %s",
                                          "%s rows written to %s", report->rows_written),
                             rows, files->str);
  detail = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s cell changed in %.1f s",
                                         "%s cells changed in %.1f s", report->cells_changed),
                            cells, MAX (report->seconds, 0.1));
  show_texts (self, heading, detail);
  cw_warning_list_show (self->warnings, report->warnings, get_project (self));
  cw_coverage_show (self->coverage, cw_run_controller_get_outcome (self->controller),
                    get_project (self));
  gtk_widget_set_visible (self->file_button, get_first_output (self) != NULL);
}

static void
show_failure (CwRunBar *self, const GError *error)
{
  CwNode *node = cw_problem_find_node (error, get_project (self));
  g_autofree char *name = node != NULL ? cw_node_dup_display_name (node) : NULL;
  g_autofree char *heading =
      node != NULL ? g_strdup_printf (_ ("The run stopped at “%s”"), name) : NULL;
  g_autofree char *text = cw_problem_dup_text (error);

  show_texts (self, node != NULL ? heading : _ ("The run stopped"), text);
  gtk_widget_set_visible (self->problem_button, node != NULL);
  cw_fix_buttons_show (self->fixes, error, get_project (self));
}

static void
update_cb (CwRunBar *self)
{
  CwRunControllerState state = cw_run_controller_get_state (self->controller);
  gboolean busy = cw_run_controller_is_busy (self->controller);
  gboolean failed = state == CW_RUN_CONTROLLER_FAILED;
  const char *icon_classes[] = { failed ? "error" : "success", NULL };

  g_clear_handle_id (&self->tick_source, g_source_remove);
  gtk_widget_set_visible (GTK_WIDGET (self), state != CW_RUN_CONTROLLER_IDLE);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), !busy);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), busy);
  gtk_widget_set_visible (self->cancel_button, busy);
  gtk_widget_set_visible (self->close_button, !busy);
  gtk_widget_set_visible (self->done_buttons, state == CW_RUN_CONTROLLER_DONE);
  cw_fix_buttons_show (self->fixes, NULL, NULL);
  gtk_widget_set_visible (self->problem_button, FALSE);
  gtk_image_set_from_icon_name (self->icon, failed ? "dialog-error-symbolic" : "cw-done-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon), icon_classes);
  /* This also ends a pulse, which would keep the frame clock going while the bar is hidden. */
  gtk_progress_bar_set_fraction (self->progress, 0);
  if (busy)
    {
      show_texts (self, state == CW_RUN_CONTROLLER_RUNNING ? _ ("Running…") : _ ("Exporting…"), "");
      show_progress_cb (self);
      self->tick_source = g_timeout_add (TICK_MS, show_progress_cb, self);
    }
  else if (failed)
    show_failure (self, cw_run_controller_get_error (self->controller));
  else if (state == CW_RUN_CONTROLLER_DONE)
    show_report (self, cw_run_controller_get_report (self->controller));
}

/* The buttons */

static void
cancel_clicked_cb (CwRunBar *self)
{
  cw_run_controller_cancel (self->controller);
}

static void
problem_clicked_cb (CwRunBar *self)
{
  g_signal_emit (self, problem_activated_signal, 0, cw_run_controller_get_error (self->controller));
}

static void
show_values_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CwRunBar *self = CW_RUN_BAR (widget);
  const char *filter;
  guint index;

  g_variant_get (parameter, "(u&s)", &index, &filter);
  const CwFieldStats *stats = cw_run_controller_get_report (self->controller)->fields->pdata[index];
  gtk_menu_button_popdown (self->coverage);
  g_signal_emit_by_name (self, "values-activated",
                         &(CwPlace){ stats->node, stats->field, g_intern_string (filter) });
}

static void
warning_activated_cb (CwRunBar *self, const GError *warning)
{
  g_signal_emit (self, problem_activated_signal, 0, warning);
}

static void
show_file_clicked_cb (CwRunBar *self)
{
  g_autofree char *path = g_path_get_dirname (get_first_output (self));
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (folder);

  gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), uri, GDK_CURRENT_TIME);
}

/* Exports */

static void
export_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *path = cw_choose_finish (result, NULL);
  CwRunBar *self = user_data;

  if (path != NULL && !cw_run_controller_export (self->controller, path, self->export))
    cw_widget_toast (self, "%s", _ ("The data has changed: run the project again"));
}

static void
export_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CwRunBar *self = CW_RUN_BAR (widget);
  gboolean summary = g_str_equal (action, "run.export-summary");
  gboolean totals = g_str_equal (action, "run.export-totals");
  const char *output = get_first_output (self);
  g_autofree char *stem =
      output != NULL ? cw_path_dup_stem (output) : cw_project_dup_name (get_project (self));
  /* Translators: a file's name; %s is that of the output */
  g_autofree char *name = g_strdup_printf (summary  ? _ ("%s-summary.html")
                                           : totals ? _ ("%s-totals.csv")
                                                    : _ ("%s-changes.csv"),
                                           stem);
  g_autofree char *folder = output != NULL ? g_path_get_dirname (output) : g_strdup ("");
  g_autofree char *suggestion = g_build_filename (folder, name, NULL);

  self->export = summary ? CW_EXPORT_SUMMARY : totals ? CW_EXPORT_TOTALS : CW_EXPORT_CHANGES;
  cw_choose_target_async (widget,
                          summary  ? _ ("Export Summary")
                          : totals ? _ ("Export Totals")
                                   : _ ("Export Changes"),
                          summary ? CW_CHOOSE_PAGE : CW_CHOOSE_DATA, suggestion, self->cancellable,
                          export_chosen_cb, self);
}

static void
exported_cb (CwRunBar *self, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (error != NULL)
    cw_alert_error (self, _ ("Could Not Export"), error);
  else
    cw_widget_toast (self, _ ("Exported “%s”"), name);
}

static void
drop_run_controller (CwRunBar *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->tick_source, g_source_remove);
  if (self->controller != NULL)
    g_signal_handlers_disconnect_by_data (self->controller, self);
  g_clear_object (&self->controller);
}

void
cw_run_bar_set_run_controller (CwRunBar *self, CwRunController *controller)
{
  drop_run_controller (self);
  self->controller = g_object_ref (controller);
  self->cancellable = g_cancellable_new ();
  g_signal_connect_object (controller, "changed", G_CALLBACK (update_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (controller, "exported", G_CALLBACK (exported_cb), self,
                           G_CONNECT_SWAPPED);
  update_cb (self);
}

static void
cw_run_bar_dispose (GObject *object)
{
  drop_run_controller (CW_RUN_BAR (object));
  G_OBJECT_CLASS (cw_run_bar_parent_class)->dispose (object);
}

static void
cw_run_bar_class_init (CwRunBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_run_bar_dispose;
  problem_activated_signal = g_signal_new ("problem-activated", CW_TYPE_RUN_BAR, G_SIGNAL_RUN_LAST,
                                           0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
  g_signal_new ("values-activated", CW_TYPE_RUN_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "run.show-values", "(us)", show_values_action);
  gtk_widget_class_install_action (widget_class, "run.export-summary", NULL, export_action);
  gtk_widget_class_install_action (widget_class, "run.export-totals", NULL, export_action);
  gtk_widget_class_install_action (widget_class, "run.export-changes", NULL, export_action);
  gtk_widget_class_set_css_name (widget_class, "runbar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  g_type_ensure (CW_TYPE_FIX_BUTTONS);
  g_type_ensure (CW_TYPE_MESSAGE);
  g_type_ensure (CW_TYPE_WARNING_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/window/cw-run-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, icon);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, heading);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, detail);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, progress);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, problem_button);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, fixes);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, done_buttons);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, file_button);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, coverage);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, warnings);
  gtk_widget_class_bind_template_child (widget_class, CwRunBar, close_button);
  gtk_widget_class_bind_template_callback (widget_class, cancel_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, fixed_cb);
  gtk_widget_class_bind_template_callback (widget_class, problem_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, warning_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_file_clicked_cb);
}

static void
cw_run_bar_init (CwRunBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

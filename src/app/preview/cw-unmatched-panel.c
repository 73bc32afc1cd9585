#include "config.h"

#include "preview/cw-unmatched-panel.h"

#include "io/bytes/cw-output-file.h"
#include "io/cw-table-file.h"
#include "preview/cw-survey-button.h"
#include "preview/cw-unmatched-row.h"
#include "widgets/cw-file-dialog.h"
#include "widgets/cw-lazy-list.h"
#include "widgets/cw-style.h"

#include <glib/gi18n-lib.h>

struct _CwUnmatchedPanel
{
  AdwBin parent_instance;

  CwFieldView view;
  GSignalGroup *document_signals;
  CwNearMisses *near_misses;
  CwValueCounts *counts;
  const CwValueCount *values;
  guint n_values;

  GtkLabel *heading;
  GtkLabel *share_label;
  GtkLevelBar *share_bar;
  CwSurveyButton *survey_button;
  GtkStack *stack;
  CwLazyList *list;
};

G_DEFINE_FINAL_TYPE (CwUnmatchedPanel, cw_unmatched_panel, ADW_TYPE_BIN)

static GtkWidget *
make_row (gpointer data)
{
  return g_object_new (CW_TYPE_UNMATCHED_ROW, NULL);
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  CwUnmatchedPanel *self = data;
  CwText value = self->values[position].value;

  cw_unmatched_row_show (CW_UNMATCHED_ROW (row), position, &self->values[position],
                         cw_field_view_can_add_rule (&self->view, value),
                         cw_near_misses_ask (self->near_misses, value));
}

static void
refresh_rows (CwUnmatchedPanel *self)
{
  cw_lazy_list_set_n_rows (self->list, self->n_values);
}

static void
show_share (CwUnmatchedPanel *self, const CwFieldStats *stats, gboolean whole_file, gulong n_rows)
{
  guint64 total = stats->matched + stats->other;
  /* Rounded down: 100% means every cell. */
  int percent = total > 0 ? (int) (100 * stats->matched / total) : 100;
  g_autofree char *text =
      whole_file
          ? g_strdup_printf (_ ("%d%% matched in the whole file"), percent)
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d%% matched in the first %'lu row",
                                          "%d%% matched in the first %'lu rows", n_rows),
                             percent, n_rows);

  gtk_label_set_text (self->share_label, text);

  gtk_level_bar_set_value (self->share_bar, total > 0 ? (double) stats->matched / total : 1);
  gtk_widget_set_visible (GTK_WIDGET (self->survey_button), !whole_file);
}

static void
show_heading (CwUnmatchedPanel *self)
{
  guint n = self->n_values;
  const char *name = cw_field_view_get_column (&self->view)->name;
  g_autofree char *text =
      g_strdup_printf (cw_value_counts_is_partial (self->counts)
                           ? g_dngettext (GETTEXT_PACKAGE, "Over %'u Unmatched Value in “%s”",
                                          "Over %'u Unmatched Values in “%s”", n)
                           : g_dngettext (GETTEXT_PACKAGE, "%'u Unmatched Value in “%s”",
                                          "%'u Unmatched Values in “%s”", n),
                       n, name);

  gtk_label_set_text (self->heading, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->heading), text);
}

static void
refresh (CwUnmatchedPanel *self)
{
  g_clear_pointer (&self->counts, cw_value_counts_unref);
  self->n_values = 0;
  if (self->view.field != NULL)
    {
      const CwFieldStats *stats = self->view.field->stats;
      CwReport *report = cw_document_get_report (cw_previewer_get_document (self->view.previewer));
      const CwFieldStats *whole =
          report != NULL ? cw_report_find_field (report, stats->node, stats->field) : NULL;

      if (whole != NULL)
        stats = whole;
      self->counts = cw_value_counts_ref (stats->unmatched);
      self->values = cw_value_counts_get (self->counts, &self->n_values);
      show_heading (self);
      show_share (self, stats, whole != NULL || self->view.preview->complete,
                  self->view.preview->input->n_rows);
    }
  refresh_rows (self);
  gtk_stack_set_visible_child_name (self->stack, self->n_values > 0 ? "list" : "empty");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "unmatched.export", self->n_values > 0);
}

static void
add_rule_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwUnmatchedPanel *self = CW_UNMATCHED_PANEL (widget);
  guint position = g_variant_get_uint32 (parameter);

  if (position >= self->n_values)
    return;

  /* An edit outdates the report, which may be all that holds the value. */
  g_autofree char *value = cw_text_dup (self->values[position].value);
  const CwOffer *offer = g_str_equal (name, "unmatched.accept")
                             ? cw_near_misses_ask (self->near_misses, cw_text (value))
                             : NULL;
  cw_field_view_add_rule (&self->view, widget, cw_text (value),
                          offer != NULL ? offer->new_value : NULL);
}

GBytes *
cw_unmatched_panel_to_csv (CwUnmatchedPanel *self)
{
  GString *csv = g_string_new ("value,count\n");

  for (guint i = 0; i < self->n_values; i++)
    {
      cw_csv_append_safe_cell (csv, self->values[i].value, ',');
      g_string_append_printf (csv, ",%" G_GUINT64_FORMAT "\n", self->values[i].count);
    }
  return g_string_free_to_bytes (csv);
}

static void
export_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  CwUnmatchedPanel *self = CW_UNMATCHED_PANEL (source);
  g_autoptr (GBytes) csv = user_data;
  g_autofree char *path = cw_file_dialog_finish (result);
  g_autoptr (GError) error = NULL;
  const char *message = _ ("Unmatched values exported");

  if (path == NULL || self->view.previewer == NULL)
    return;
  if (cw_project_reads_file (
          cw_document_get_project (cw_previewer_get_document (self->view.previewer)), path))
    message = _ ("The project reads that file. Choose another name.");
  else if (!cw_output_file_save (path, g_bytes_get_data (csv, NULL), g_bytes_get_size (csv),
                                 &error))
    message = error->message;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", message);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CwUnmatchedPanel *self = CW_UNMATCHED_PANEL (widget);
  /* Translators: a file's name; %s is the name of a column */
  g_autofree char *suggestion =
      g_strdup_printf (_ ("%s-unmatched.csv"), cw_field_view_get_column (&self->view)->name);

  cw_file_dialog_save_async (widget, _ ("Export Unmatched Values"), CW_FILES_DATA,
                             g_strdelimit (suggestion, "/", '-'), export_chosen_cb,
                             cw_unmatched_panel_to_csv (self));
}

static void
cw_unmatched_panel_dispose (GObject *object)
{
  CwUnmatchedPanel *self = CW_UNMATCHED_PANEL (object);

  g_clear_object (&self->document_signals);
  G_OBJECT_CLASS (cw_unmatched_panel_parent_class)->dispose (object);
  g_clear_object (&self->near_misses);
  g_clear_pointer (&self->counts, cw_value_counts_unref);
  cw_field_view_clear (&self->view);
}

static void
cw_unmatched_panel_class_init (CwUnmatchedPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_unmatched_panel_dispose;
  g_type_ensure (CW_TYPE_LAZY_LIST);
  g_type_ensure (CW_TYPE_SURVEY_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-unmatched-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedPanel, heading);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedPanel, share_label);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedPanel, share_bar);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedPanel, survey_button);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedPanel, list);
  gtk_widget_class_install_action (widget_class, "unmatched.add-rule", "u", add_rule_action);
  gtk_widget_class_install_action (widget_class, "unmatched.accept", "u", add_rule_action);
  gtk_widget_class_install_action (widget_class, "unmatched.export", NULL, export_action);
}

static void
cw_unmatched_panel_init (CwUnmatchedPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_lazy_list_set_funcs (self->list, make_row, bind_row, self);
  gtk_level_bar_remove_offset_value (self->share_bar, GTK_LEVEL_BAR_OFFSET_LOW);
  gtk_level_bar_remove_offset_value (self->share_bar, GTK_LEVEL_BAR_OFFSET_FULL);

  self->near_misses = cw_near_misses_new ();
  g_signal_connect_swapped (self->near_misses, "found", G_CALLBACK (refresh_rows), self);
  self->document_signals = g_signal_group_new (CW_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "notify::report", G_CALLBACK (refresh),
                                  self);
}

void
cw_unmatched_panel_set_field (CwUnmatchedPanel *self, CwPreviewer *previewer,
                              const CwFieldPreview *field)
{
  g_return_if_fail (CW_IS_UNMATCHED_PANEL (self));

  if (field == self->view.field)
    return;

  gboolean another = field == NULL || self->view.field == NULL ||
                     field->input_column != self->view.field->input_column;
  cw_field_view_set (&self->view, previewer, field);
  cw_near_misses_set_field (self->near_misses, &self->view);
  cw_survey_button_set_previewer (self->survey_button, self->view.previewer);
  g_signal_group_set_target (self->document_signals,
                             field != NULL ? cw_previewer_get_document (previewer) : NULL);
  refresh (self);
  if (another)
    cw_lazy_list_reveal (self->list, 0);
}

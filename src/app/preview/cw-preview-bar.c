#include "config.h"

#include "preview/cw-preview-bar.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "run/cw-field-coverage.h"
#include "widgets/cw-row-filter.h"
#include "widgets/cw-widget-util.h"

/* A preview that comes sooner than this needs no spinner. */
#define SPINNER_DELAY_MS 300

struct _CwPreviewBar
{
  GtkBox parent_instance;

  const CwComparison *comparison;
  const CwFieldPreview *field;
  CwRowFilter *filter;
  guint spinner_timeout;

  GtkLabel *summary;
  GtkSpinner *spinner;
  GtkEditable *search;
  GtkToggleButton *search_button;
  GtkWidget *filters;
  GtkToggleButton *only_changed;
  GtkToggleButton *only_unmatched;
  GtkButton *values_button;
};

G_DEFINE_FINAL_TYPE (CwPreviewBar, cw_preview_bar, GTK_TYPE_BOX)

static guint narrowed_signal;

static void
narrowed_cb (CwPreviewBar *self)
{
  g_signal_emit (self, narrowed_signal, 0);
}

/* The two filters exclude each other, and both may be off. */
static void
filter_toggled_cb (CwPreviewBar *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    gtk_toggle_button_set_active (
        button == self->only_changed ? self->only_unmatched : self->only_changed, FALSE);
  narrowed_cb (self);
}

static void
search_toggled_cb (CwPreviewBar *self)
{
  gboolean searching = gtk_toggle_button_get_active (self->search_button);

  if (!searching && gtk_widget_get_focus_child (GTK_WIDGET (self->search)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->search_button));
  gtk_widget_set_visible (GTK_WIDGET (self->search), searching);
  if (searching)
    gtk_widget_grab_focus (GTK_WIDGET (self->search));
  else
    gtk_editable_set_text (self->search, "");
}

static void
search_changed_cb (CwPreviewBar *self)
{
  cw_row_filter_set_text (self->filter, gtk_editable_get_text (self->search));
}

static void
search_stopped_cb (CwPreviewBar *self)
{
  gtk_toggle_button_set_active (self->search_button, FALSE);
}

/* Conditions that test no column yet have no values to tell apart. */
static gboolean
has_values_to_review (const CwFieldStats *stats)
{
  return stats != NULL && !cw_field_stats_only_tidies (stats) &&
         (cw_recoder_get_match (stats->recoder) != CW_MATCH_CONDITIONS ||
          cw_recoder_get_n_keys (stats->recoder) > 0);
}

static void
list_changed_cb (CwPreviewBar *self, GParamSpec *pspec, CwValueCounter *counter)
{
  const CwValueList *list = cw_value_counter_get_list (counter);
  guint n = list != NULL && has_values_to_review (list->stats) ? list->n_unmatched : 0;

  gtk_widget_set_visible (GTK_WIDGET (self->values_button), n > 0);
  if (n == 0)
    return;

  g_autofree char *label = cw_counts_printf (
      list->counts->partial ? g_dngettext (GETTEXT_PACKAGE, "Review Over %'u Unmatched Value",
                                           "Review Over %'u Unmatched Values", n)
                            : g_dngettext (GETTEXT_PACKAGE, "Review %'u Unmatched Value",
                                           "Review %'u Unmatched Values", n),
      n);
  gtk_button_set_label (self->values_button, label);
}

static void
cw_preview_bar_dispose (GObject *object)
{
  CwPreviewBar *self = CW_PREVIEW_BAR (object);

  g_clear_handle_id (&self->spinner_timeout, g_source_remove);
  G_OBJECT_CLASS (cw_preview_bar_parent_class)->dispose (object);
  g_clear_object (&self->filter);
}

static void
cw_preview_bar_class_init (CwPreviewBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_preview_bar_dispose;
  narrowed_signal = g_signal_new ("narrowed", CW_TYPE_PREVIEW_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-preview-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, summary);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, search);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, search_button);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, filters);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, only_changed);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, only_unmatched);
  gtk_widget_class_bind_template_child (widget_class, CwPreviewBar, values_button);
  gtk_widget_class_bind_template_callback (widget_class, filter_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped_cb);
}

static void
cw_preview_bar_init (CwPreviewBar *self)
{
  self->filter = cw_row_filter_new ();
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (narrowed_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (GTK_WIDGET (self->search_button));
}

void
cw_preview_bar_show (CwPreviewBar *self, const CwComparison *comparison,
                     const CwFieldPreview *field, gboolean brief)
{
  self->comparison = comparison;
  self->field = brief ? NULL : field;
  gtk_widget_set_visible (self->filters, self->field != NULL);
  cw_row_filter_set_table (self->filter, comparison != NULL ? comparison->table : NULL);
  if (comparison == NULL)
    return;

  g_autofree char *rows =
      cw_preview_describe_rows (comparison->table->n_rows, comparison->preview->complete);
  g_autoptr (GString) text = g_string_new (rows);
  if (self->field != NULL)
    {
      gulong changed = field->stats->changed;

      g_string_append (text, " · ");
      cw_counts_append (
          text,
          g_dngettext (GETTEXT_PACKAGE, "%'lu change in “%s”", "%'lu changes in “%s”", changed),
          changed, field->stats->field);
    }
  gtk_label_set_text (self->summary, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), text->str);
}

void
cw_preview_bar_set_counter (CwPreviewBar *self, CwValueCounter *counter)
{
  g_signal_connect_object (counter, "notify::list", G_CALLBACK (list_changed_cb), self,
                           G_CONNECT_SWAPPED);
  list_changed_cb (self, NULL, counter);
}

static void
spinner_due_cb (gpointer data)
{
  CwPreviewBar *self = data;

  self->spinner_timeout = 0;
  gtk_spinner_start (self->spinner);
}

void
cw_preview_bar_set_busy (CwPreviewBar *self, gboolean busy)
{
  g_clear_handle_id (&self->spinner_timeout, g_source_remove);
  gtk_spinner_stop (self->spinner);
  if (busy)
    self->spinner_timeout = g_timeout_add_once (SPINNER_DELAY_MS, spinner_due_cb, self);
}

GArray *
cw_preview_bar_dup_rows (CwPreviewBar *self, const char **if_none)
{
  gboolean changed = self->field != NULL && gtk_toggle_button_get_active (self->only_changed);
  gboolean unmatched = self->field != NULL && gtk_toggle_button_get_active (self->only_unmatched);
  GArray *found = cw_row_filter_get_rows (self->filter);

  *if_none = found != NULL ? _ ("No Results Found")
             : changed     ? _ ("No Changed Rows")
             : unmatched   ? _ ("No Unmatched Rows")
                           : _ ("No Rows");
  if (changed || unmatched)
    return cw_comparison_filter (self->comparison, self->field, changed, found);
  return found != NULL ? g_array_ref (found) : NULL;
}

void
cw_preview_bar_start_search (CwPreviewBar *self)
{
  gtk_toggle_button_set_active (self->search_button, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

void
cw_preview_bar_show_all (CwPreviewBar *self)
{
  gtk_toggle_button_set_active (self->only_changed, FALSE);
  gtk_toggle_button_set_active (self->only_unmatched, FALSE);
  gtk_toggle_button_set_active (self->search_button, FALSE);
}

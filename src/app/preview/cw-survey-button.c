#include "config.h"

#include "preview/cw-survey-button.h"

#include "run/cw-run.h"
#include "widgets/cw-alert.h"

#include <glib/gi18n-lib.h>

#define PROGRESS_INTERVAL_MS 150

struct _CwSurveyButton
{
  GtkButton parent_instance;

  CwPreviewer *previewer;
  GSignalGroup *document_signals;
  CwRun *run;
  GCancellable *cancellable;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (CwSurveyButton, cw_survey_button, GTK_TYPE_BUTTON)

static void
stop (CwSurveyButton *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->run);
  g_clear_handle_id (&self->timeout, g_source_remove);
  gtk_button_set_label (GTK_BUTTON (self), _ ("Count All"));
}

static gboolean
show_progress (gpointer data)
{
  CwSurveyButton *self = data;
  CwProgress progress = cw_run_get_progress (self->run);
  int percent = progress.total_bytes > 0 ? (int) (100 * progress.bytes / progress.total_bytes) : 0;
  g_autofree char *label = g_strdup_printf (_ ("Cancel (%d%%)"), MIN (percent, 100));

  gtk_button_set_label (GTK_BUTTON (self), label);
  return G_SOURCE_CONTINUE;
}

static void
surveyed_cb (GObject *run, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CwSurveyButton) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = cw_run_execute_finish (CW_RUN (run), result, &error);

  if (self->run != CW_RUN (run))
    return;
  stop (self);
  if (report != NULL)
    {
      cw_document_set_report (cw_previewer_get_document (self->previewer), report);
      return;
    }

  cw_alert_error (self, _ ("Could Not Count All Rows"), error);
}

static void
cw_survey_button_clicked (GtkButton *button)
{
  CwSurveyButton *self = CW_SURVEY_BUTTON (button);

  if (self->run != NULL || self->previewer == NULL)
    {
      stop (self);
      return;
    }

  CwDocument *document = cw_previewer_get_document (self->previewer);
  const char *id = cw_node_get_id (cw_previewer_get_node (self->previewer));

  self->run =
      cw_run_new_survey (cw_document_get_project (document), cw_document_get_cache (document), id);
  self->cancellable = g_cancellable_new ();
  self->timeout = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  show_progress (self);
  cw_run_execute_async (self->run, self->cancellable, surveyed_cb, g_object_ref (self));
}

static void
cw_survey_button_unroot (GtkWidget *widget)
{
  stop (CW_SURVEY_BUTTON (widget));
  GTK_WIDGET_CLASS (cw_survey_button_parent_class)->unroot (widget);
}

static void
cw_survey_button_dispose (GObject *object)
{
  CwSurveyButton *self = CW_SURVEY_BUTTON (object);

  g_clear_object (&self->document_signals);
  g_clear_object (&self->previewer);
  G_OBJECT_CLASS (cw_survey_button_parent_class)->dispose (object);
}

static void
cw_survey_button_class_init (CwSurveyButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_survey_button_dispose;
  GTK_WIDGET_CLASS (klass)->unroot = cw_survey_button_unroot;
  GTK_BUTTON_CLASS (klass)->clicked = cw_survey_button_clicked;
}

static void
cw_survey_button_init (CwSurveyButton *self)
{
  self->document_signals = g_signal_group_new (CW_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed", G_CALLBACK (stop), self);
  stop (self);
}

void
cw_survey_button_set_previewer (CwSurveyButton *self, CwPreviewer *previewer)
{
  if (!g_set_object (&self->previewer, previewer))
    return;
  stop (self);
  g_signal_group_set_target (self->document_signals,
                             previewer != NULL ? cw_previewer_get_document (previewer) : NULL);
}

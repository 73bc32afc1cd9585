#include "config.h"

#include "editors/replace/cw-problem-bar.h"

#include "widgets/cw-widget-util.h"

struct _CwProblemBar
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *message;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (CwProblemBar, cw_problem_bar, GTK_TYPE_BOX)

static guint way_out_signal;

static void
clicked_cb (CwProblemBar *self)
{
  g_signal_emit (self, way_out_signal, 0);
}

static void
cw_problem_bar_class_init (CwProblemBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  way_out_signal = g_signal_new ("way-out", CW_TYPE_PROBLEM_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-problem-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, icon);
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, message);
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, button);
  gtk_widget_class_bind_template_callback (widget_class, clicked_cb);
}

static void
cw_problem_bar_init (CwProblemBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cw_problem_bar_show (CwProblemBar *self, const char *message, gboolean stops_run,
                     const char *way_out)
{
  gtk_widget_set_visible (GTK_WIDGET (self), message != NULL);
  if (message == NULL)
    return;
  gtk_label_set_text (self->message, message);
  gtk_image_set_from_icon_name (self->icon,
                                stops_run ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  cw_widget_set_class (self, "stops", stops_run);
  gtk_widget_set_visible (GTK_WIDGET (self->button), way_out != NULL);
  if (way_out != NULL)
    gtk_button_set_label (self->button, way_out);
}

#include "config.h"

#include "editors/replace/cw-problem-bar.h"

#include "widgets/cw-widget-util.h"

struct _CwProblemBar
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *message;
  CwFixButtons *fixes;
  GtkButton *button;
  GtkWidget *close_button;
};

G_DEFINE_FINAL_TYPE (CwProblemBar, cw_problem_bar, GTK_TYPE_BOX)

static guint accepted_signal;
static guint dismissed_signal;

static void
clicked_cb (CwProblemBar *self)
{
  g_signal_emit (self, accepted_signal, 0);
}

static void
close_clicked_cb (CwProblemBar *self)
{
  g_signal_emit (self, dismissed_signal, 0);
}

static void
cw_problem_bar_class_init (CwProblemBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  accepted_signal = g_signal_new ("accepted", CW_TYPE_PROBLEM_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  dismissed_signal = g_signal_new ("dismissed", CW_TYPE_PROBLEM_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (CW_TYPE_FIX_BUTTONS);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-problem-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, icon);
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, message);
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, button);
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, fixes);
  gtk_widget_class_bind_template_child (widget_class, CwProblemBar, close_button);
  gtk_widget_class_bind_template_callback (widget_class, close_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, clicked_cb);
}

static void
cw_problem_bar_init (CwProblemBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->close_button);
}

void
cw_problem_bar_show (CwProblemBar *self, const char *message, gboolean stops_run,
                     const char *remedy)
{
  gtk_widget_set_visible (GTK_WIDGET (self), message != NULL);
  if (message == NULL)
    return;
  gtk_label_set_text (self->message, message);
  gtk_image_set_from_icon_name (self->icon,
                                stops_run ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  cw_widget_set_class (self, "stops", stops_run);
  gtk_widget_set_visible (GTK_WIDGET (self->button), remedy != NULL);
  if (remedy != NULL)
    gtk_button_set_label (self->button, remedy);
}

CwFixButtons *
cw_problem_bar_get_fixes (CwProblemBar *self)
{
  return self->fixes;
}

void
cw_problem_bar_offer (CwProblemBar *self, const char *message, const char *action)
{
  cw_problem_bar_show (self, message, FALSE, action);
  gtk_image_set_from_icon_name (self->icon, "dialog-information-symbolic");
  cw_widget_set_class (self, "offer", TRUE);
  gtk_widget_set_visible (self->close_button, TRUE);
}

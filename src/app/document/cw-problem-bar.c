#include "config.h"

#include "document/cw-problem-bar.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-wording.h"
#include "widgets/cw-message.h"
#include "widgets/cw-widget-util.h"

struct _CwProblemBar
{
  GtkBox parent_instance;
  GtkWidget *icon;
  GtkWidget *message;
  GtkWidget *fixes;
  GtkWidget *link;
  GtkWidget *close_button;
};

G_DEFINE_FINAL_TYPE (CwProblemBar, cw_problem_bar, GTK_TYPE_BOX)

void
cw_problem_bar_show (CwProblemBar *self, const GError *problem, CwProject *project,
                     const char *link)
{
  gtk_widget_set_visible (GTK_WIDGET (self), problem != NULL);
  cw_fix_buttons_show (CW_FIX_BUTTONS (self->fixes), problem, project);
  if (problem == NULL)
    return;

  gboolean stops = cw_error_stops_run (problem);
  gboolean is_note = g_error_matches (problem, CW_ERROR, CW_ERROR_NOTE);
  g_autofree char *text =
      stops ? cw_problem_dup_text (problem) : g_utf8_make_valid (problem->message, -1);

  cw_message_set_text (CW_MESSAGE (self->message), text);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), stops     ? "dialog-error-symbolic"
                                                        : is_note ? "dialog-information-symbolic"
                                                                  : "dialog-warning-symbolic");
  cw_widget_set_class (self, "stops", stops);
  cw_widget_set_class (self, "note", is_note);
  g_object_set (self->link, "label", link != NULL ? link : "", "visible", link != NULL, NULL);
  gtk_widget_set_visible (self->close_button, is_note);
}

static void
fixed_cb (CwProblemBar *self, const GError *problem)
{
  g_signal_emit_by_name (self, "fixed", problem);
}

static void
clicked_cb (CwProblemBar *self, GtkWidget *button)
{
  g_signal_emit_by_name (self, button == self->link ? "link-activated" : "dismissed");
}

static void
cw_problem_bar_class_init (CwProblemBarClass *klass)
{
  GType type = CW_TYPE_PROBLEM_BAR;

  g_signal_new ("fixed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR);
  g_signal_new ("link-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("dismissed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "problembar");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static GtkWidget *
append (gpointer box, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (box), child);
  return child;
}

static void
cw_problem_bar_init (CwProblemBar *self)
{
  g_object_set (self, "visible", FALSE, "spacing", 9, NULL);
  self->icon = append (self, g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                           GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  self->message = append (self, g_object_new (CW_TYPE_MESSAGE, "hexpand", TRUE, NULL));

  /* A fix may have a caption under it, so the buttons line up by their tops. */
  GtkWidget *buttons =
      append (self, g_object_new (GTK_TYPE_BOX, "spacing", 9, "valign", GTK_ALIGN_CENTER, NULL));
  self->fixes = append (buttons, g_object_new (CW_TYPE_FIX_BUTTONS, NULL));
  self->link = append (buttons, g_object_new (GTK_TYPE_BUTTON, "valign", GTK_ALIGN_START, NULL));
  self->close_button = append (
      buttons, g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text",
                             _ ("Dismiss"), "valign", GTK_ALIGN_START, "has-frame", FALSE, NULL));
  cw_widget_name_buttons (self->close_button);
  g_signal_connect_swapped (self->fixes, "fixed", G_CALLBACK (fixed_cb), self);
  g_signal_connect_swapped (self->link, "clicked", G_CALLBACK (clicked_cb), self);
  g_signal_connect_swapped (self->close_button, "clicked", G_CALLBACK (clicked_cb), self);
}

#include "config.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-banner.h"
#include "widgets/cw-widget-util.h"

struct _CwBanner
{
  AdwBin parent_instance;
  GtkLabel *label;
  GtkBox *buttons;
};

G_DEFINE_FINAL_TYPE (CwBanner, cw_banner, ADW_TYPE_BIN)

static guint dismissed_signal;

void
cw_banner_set_text (CwBanner *self, const char *text)
{
  GtkWidget *button;

  gtk_label_set_text (self->label, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), text);
  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->buttons))) != NULL)
    gtk_box_remove (self->buttons, button);
}

void
cw_banner_add_button (CwBanner *self, const char *label, const char *action, GVariant *target)
{
  gtk_box_append (self->buttons, g_object_new (GTK_TYPE_BUTTON, "label", label, "action-target",
                                               target, "action-name", action, NULL));
}

static void
close_clicked_cb (CwBanner *self)
{
  g_signal_emit (self, dismissed_signal, 0);
}

static void
cw_banner_class_init (CwBannerClass *klass)
{
  dismissed_signal = g_signal_new ("dismissed", CW_TYPE_BANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "messagestrip");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
cw_banner_init (CwBanner *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *close =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text",
                    _ ("Dismiss"), "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

  self->label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->buttons = g_object_new (GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (close, "circular");
  cw_widget_name_buttons (close);
  g_signal_connect_object (close, "clicked", G_CALLBACK (close_clicked_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (box, GTK_WIDGET (self->label));
  gtk_box_append (box, GTK_WIDGET (self->buttons));
  gtk_box_append (box, close);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}

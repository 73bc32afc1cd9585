#include "config.h"

#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-alert.h"
#include "widgets/cw-visible-text.h"

void
cw_widget_set_label (gpointer widget, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *label = g_strdup_vprintf (format, args);
  va_end (args);

  /* Rows are filled again on every key press, and each update is a message on the bus. */
  if (g_strcmp0 (label, g_object_get_data (widget, "accessible-label")) == 0)
    return;
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_object_set_data_full (widget, "accessible-label", g_steal_pointer (&label), g_free);
}

void
cw_widget_name_buttons (GtkWidget *widget)
{
  const char *tooltip = gtk_widget_get_tooltip_text (widget);
  if (tooltip != NULL && (GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget)))
    cw_widget_set_label (widget, "%s", tooltip);
  /* It is the toggle inside a menu button that takes the focus. */
  if (tooltip != NULL && GTK_IS_MENU_BUTTON (widget))
    cw_widget_set_label (gtk_widget_get_first_child (widget), "%s", tooltip);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    cw_widget_name_buttons (child);
}

void
cw_widget_set_class (gpointer widget, const char *css_class, gboolean set)
{
  if (set == gtk_widget_has_css_class (widget, css_class))
    return;
  if (set)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

GtkWidget *
cw_line_new (const char *css_class)
{
  GtkWidget *line = gtk_inscription_new (NULL);
  gtk_inscription_set_text_overflow (GTK_INSCRIPTION (line),
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  gtk_widget_set_hexpand (line, TRUE);
  gtk_widget_set_valign (line, GTK_ALIGN_CENTER);
  if (css_class != NULL)
    gtk_widget_add_css_class (line, css_class);
  return line;
}

gboolean
cw_line_set_text (GtkWidget *line, CwText text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *shown = cw_visible_text (text, attributes);
  PangoAttrList *old_attributes = gtk_inscription_get_attributes (GTK_INSCRIPTION (line));
  if (g_strcmp0 (shown, gtk_inscription_get_text (GTK_INSCRIPTION (line))) == 0 &&
      old_attributes != NULL && pango_attr_list_equal (attributes, old_attributes))
    return FALSE;
  gtk_inscription_set_text (GTK_INSCRIPTION (line), shown);
  gtk_inscription_set_attributes (GTK_INSCRIPTION (line), attributes);
  return TRUE;
}

void
cw_popover_open_at (GtkPopover *popover, GtkWidget *anchor)
{
  graphene_rect_t bounds;
  if (!gtk_widget_compute_bounds (anchor, gtk_widget_get_parent (GTK_WIDGET (popover)), &bounds))
    return;
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ bounds.origin.x, bounds.origin.y,
                                                         bounds.size.width, bounds.size.height });
  gtk_popover_popup (popover);
}

void
cw_widget_toast (gpointer widget, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  gtk_widget_activate_action (widget, "win.toast", "s", text);
}

void
cw_widget_tell (gpointer widget, const char *heading, const char *body)
{
  gtk_window_present (GTK_WINDOW (cw_alert_new (widget, heading, body, _ ("_Close"))));
}

AdwMessageDialog *
cw_widget_ask (gpointer widget, const char *heading, const char *body, const char *verb)
{
  AdwMessageDialog *dialog = cw_alert_new (widget, heading, body, _ ("_Cancel"));
  cw_alert_add (dialog, "accept", verb, ADW_RESPONSE_SUGGESTED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

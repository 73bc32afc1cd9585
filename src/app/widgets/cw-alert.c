#include "config.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-alert.h"
#include "widgets/cw-search-row.h"

/* A response may destroy the parent, which GTK 4.8 would still touch as it frees the dialog. */
static void
leave_parent_cb (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

AdwMessageDialog *
cw_alert_new (gpointer parent, const char *heading, const char *body, const char *cancel_label)
{
  g_autofree char *valid_body = g_utf8_make_valid (body, -1);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), heading, valid_body));

  gtk_accessible_update_property (GTK_ACCESSIBLE (dialog), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  adw_message_dialog_add_response (dialog, "cancel", cancel_label);
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (leave_parent_cb), NULL);
  return dialog;
}

void
cw_alert_add (AdwMessageDialog *dialog, const char *id, const char *label,
              AdwResponseAppearance appearance)
{
  adw_message_dialog_add_response (dialog, id, label);
  adw_message_dialog_set_response_appearance (dialog, id, appearance);
  if (appearance == ADW_RESPONSE_SUGGESTED)
    adw_message_dialog_set_default_response (dialog, id);
}

GtkListBox *
cw_alert_add_list (AdwMessageDialog *dialog)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                                  GTK_ALIGN_START, "width-request", 380, "margin-start", 3,
                                  "margin-end", 3, "margin-top", 3, "margin-bottom", 3, NULL);
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (dialog));
  int half = parent != NULL ? gtk_widget_get_height (GTK_WIDGET (parent)) / 2 : 0;

  gtk_widget_add_css_class (list, "boxed-list");
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                            "propagate-natural-height", TRUE, "max-content-height", MAX (half, 280),
                            "child", list, NULL));
  return GTK_LIST_BOX (list);
}

AdwComboRow *
cw_alert_add_choice (GtkListBox *list, const char *title, const char *const *choices,
                     guint selected)
{
  g_autoptr (GtkStringList) model = gtk_string_list_new (choices);
  AdwComboRow *row = g_object_new (CW_TYPE_SEARCH_ROW, "use-markup", FALSE, "title-lines", 2,
                                   "model", model, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_combo_row_set_selected (row, selected);
  gtk_list_box_append (list, GTK_WIDGET (row));
  return row;
}

static gboolean
parent_ticked_cb (GtkWidget *parent, GdkFrameClock *clock, gpointer dialog)
{
  if (gtk_widget_get_width (parent) == 0)
    return G_SOURCE_CONTINUE;

  /* Has the dialog look at its parent's size again. */
  gtk_window_set_transient_for (dialog, NULL);
  gtk_window_set_transient_for (dialog, GTK_WINDOW (parent));
  gtk_window_present (dialog);
  return G_SOURCE_REMOVE;
}

void
cw_alert_present (AdwMessageDialog *dialog)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (dialog)));

  if (parent != NULL && gtk_widget_get_mapped (parent) && gtk_widget_get_width (parent) == 0)
    gtk_widget_add_tick_callback (parent, parent_ticked_cb, g_object_ref (dialog), g_object_unref);
  else
    gtk_window_present (GTK_WINDOW (dialog));
}

void
cw_alert_error (gpointer parent, const char *heading, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    cw_alert_present (cw_alert_new (parent, heading, error->message, _ ("_Close")));
}

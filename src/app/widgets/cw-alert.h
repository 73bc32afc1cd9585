#pragma once

#include <adwaita.h>

/* A dialog over the window of @parent whose first response, "cancel", is called @cancel_label.
 * Both texts are plain. */
AdwMessageDialog *cw_alert_new (gpointer parent, const char *heading, const char *body,
                                const char *cancel_label);

/* Adds a response; a suggested one is the default. */
void cw_alert_add (AdwMessageDialog *dialog, const char *id, const char *label,
                   AdwResponseAppearance appearance);

/* Gives @dialog a list that scrolls, for rows.
 * Returns: (transfer none) */
GtkListBox *cw_alert_add_list (AdwMessageDialog *dialog);

/* Appends a row that offers the (array zero-terminated=1) @choices. The texts are plain.
 * Returns: (transfer none) */
AdwComboRow *cw_alert_add_choice (GtkListBox *list, const char *title, const char *const *choices,
                                  guint selected);

/* Does nothing, and does not touch @parent, for a cancellation. */
void cw_alert_error (gpointer parent, const char *heading, const GError *error);

/* For an alert that may come as its window opens. It waits until the window has a size, or it
 * would be laid out for a tiny one and then jump. */
void cw_alert_present (AdwMessageDialog *dialog);

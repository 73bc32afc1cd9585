#pragma once

#include <adwaita.h>

#include "table/cw-text.h"
#include "widgets/cw-style.h"

/* The label that a screen reader speaks. */
void cw_widget_set_label (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Gives each button in @widget its tooltip as its label for screen readers. */
void cw_widget_name_buttons (GtkWidget *widget);

void cw_widget_set_class (gpointer widget, const char *css_class, gboolean set);

/* Returns: the width of @text in the font of @widget */
int cw_widget_measure_text (gpointer widget, const char *text);

/* Binds @keys, such as "<Control>c|Insert", to @action. */
void cw_widget_class_add_keys (GtkWidgetClass *widget_class, const char *keys, const char *action);

/* One line of text that takes the room it is given, and never asks for more. */
GtkWidget *cw_line_new (const char *css_class);

/* Shows the start of @text, with signs for what cannot be seen. FALSE if nothing changed. */
gboolean cw_line_set_text (GtkWidget *line, CwText text);

/* Lets an empty entry of any kind hold text of any length. GTK's own cuts it at 65,534 bytes. */
void cw_editable_lift_limit (gpointer editable);

/* Scrolls the viewport around @widget to it, and to what follows it. */
void cw_widget_scroll_into_view (GtkWidget *widget);

/* Scrolls likewise, focuses @widget, and marks it until the focus leaves. */
void cw_widget_reveal (GtkWidget *widget);

/* Reserves the height that @widget needs at its least width. A popover otherwise takes wrapped text
 * for shorter than it is, and cuts off what scrolls in it. */
void cw_widget_reserve_height (GtkWidget *widget);

/* Fills the popover of @button with @scroller, which gets as high as the window allows whenever it
 * opens. */
void cw_menu_button_set_list (GtkMenuButton *button, GtkWidget *scroller);

/* Lets @row show more of a long choice than the 20 characters of libadwaita. */
void cw_combo_row_widen (AdwComboRow *row);

/* Opens @popover, which many widgets share, at @anchor. */
void cw_popover_open_at (GtkPopover *popover, GtkWidget *anchor);

void cw_widget_toast (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

#pragma once

#include "widgets/cw-position-list.h"

/* A row of a long list: a name, a detail and a sign of trouble, over a button that drops a menu
 * down. It is far lighter than a row with a GtkDropDown of its own. */
#define CW_TYPE_CHOICE_LINE (cw_choice_line_get_type ())
G_DECLARE_FINAL_TYPE (CwChoiceLine, cw_choice_line, CW, CHOICE_LINE, GtkBox)

/* The button is named for the project's @key, and calls @open with @owner and itself. */
GtkWidget *cw_choice_line_new (const char *key, GCallback open, gpointer owner);

GtkWidget *cw_choice_line_get_button (CwChoiceLine *self);

/* For the signal "activate" of a list of them: works the button of that line. */
void cw_choice_line_activate_cb (CwPositionList *lines, guint position);

/* Takes over @name, which the next fill shows in place of the whole one. */
void cw_choice_line_set_short_name (CwChoiceLine *self, char *name);

/* @choice is stressed where it is @active. @problem is (nullable). */
void cw_choice_line_fill (CwChoiceLine *self, const char *name, const char *detail,
                          const char *choice, gboolean active, const GError *problem);

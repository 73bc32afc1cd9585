#pragma once

#include <gtk/gtk.h>

#include "values/cw-subject.h"

G_BEGIN_DECLS

/* Where the user chooses what a subject becomes: from its own choices, from the table's rows or the
 * new values in use, or by typing. Its other buttons activate values.keep and values.skip. Signals:
 *  "chosen" (CwVerdict verdict, const char *text)
 *  "pointed" (const char *text): the user has put another choice under the cursor
 *  "left": the user is done with the entry
 */
#define CW_TYPE_CHOICE_PANEL (cw_choice_panel_get_type ())
G_DECLARE_FINAL_TYPE (CwChoicePanel, cw_choice_panel, CW, CHOICE_PANEL, GtkBox)

/* Takes over the (nullable) @subject. For one of the same id, what was typed and chosen stays. */
void cw_choice_panel_set_subject (CwChoicePanel *self, CwSubject *subject);

/* Moves the cursor by @step. */
void cw_choice_panel_step (CwChoicePanel *self, int step);

/* Chooses what is under the cursor or, where nothing is, focuses the entry. */
void cw_choice_panel_accept (CwChoicePanel *self);

/* Focuses the entry. It gets the key that the (nullable) @controller is handling, and else the text
 * of the choice under the cursor, to edit. */
gboolean cw_choice_panel_start_typing (CwChoicePanel *self, GtkEventControllerKey *controller);

G_END_DECLS

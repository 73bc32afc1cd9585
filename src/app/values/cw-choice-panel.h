#pragma once

#include <gtk/gtk.h>

#include "values/cw-selected-values.h"

/* Where the user chooses what the selected values become: one of the choices made for them, a row
 * of the table, a new value in use, or typed text. Its buttons activate values.keep,
 * values.skip and values.refuse.
 *
 * Signals:
 *  "chosen" (CwVerdict verdict, const char *text)
 *  "pointed" (const char *text): the user has put another choice under the cursor
 *  "left": the user is done with the entry
 */
#define CW_TYPE_CHOICE_PANEL (cw_choice_panel_get_type ())
G_DECLARE_FINAL_TYPE (CwChoicePanel, cw_choice_panel, CW, CHOICE_PANEL, GtkBox)

/* Takes over the (nullable) @selected. If its id is the same as before, what was typed and chosen
 * stays. Its choices are @settled once they have taken in every decision so far. */
void cw_choice_panel_set_selected (CwChoicePanel *self, CwSelectedValues *selected,
                                   gboolean settled);

/* Returns: (nullable): the candidate under the cursor, if the user may refuse it */
const char *cw_choice_panel_get_candidate (CwChoicePanel *self);

/* Call it before a refusal is recorded: nothing is then accepted until the choices are settled. */
void cw_choice_panel_expect_refusal (CwChoicePanel *self);

/* Moves the cursor by @step. */
void cw_choice_panel_step (CwChoicePanel *self, int step);

/* Chooses what is under the cursor or, where nothing is, focuses the entry. A suggestion that is
 * not sure waits until the choices are settled, and is dropped if another has then taken its place.
 * A choice that has only just come under the cursor by itself is not accepted. */
void cw_choice_panel_accept (CwChoicePanel *self);

/* Focuses the entry. It gets the key that the (nullable) @controller is handling, and else the text
 * of the choice under the cursor, to edit. */
gboolean cw_choice_panel_start_typing (CwChoicePanel *self, GtkEventControllerKey *controller);

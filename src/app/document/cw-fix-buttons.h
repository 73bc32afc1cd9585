#pragma once

#include <gtk/gtk.h>

#include "project/cw-project.h"

/* A button for each fix of a problem, with its effect; hidden while there is none. The fixes are
 * first tried off the main thread, and one that makes things worse gets no button. The signal
 * "fixed" (const GError *problem) follows a click, once the project has changed. */
#define CW_TYPE_FIX_BUTTONS (cw_fix_buttons_get_type ())
G_DECLARE_FINAL_TYPE (CwFixButtons, cw_fix_buttons, CW, FIX_BUTTONS, GtkBox)

/* Both are (nullable). */
void cw_fix_buttons_show (CwFixButtons *self, const GError *problem, CwProject *project);

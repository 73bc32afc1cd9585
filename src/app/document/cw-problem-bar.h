#pragma once

#include "document/cw-fix-buttons.h"

/* The strip that shows an error, a warning or a note, with a button for each of its fixes.
 *
 * Signals:
 *  "fixed" (const GError *problem): a fix has changed the project
 *  "link-activated": the user wants to go where the link leads
 *  "dismissed": the user has closed a note
 */
#define CW_TYPE_PROBLEM_BAR (cw_problem_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwProblemBar, cw_problem_bar, CW, PROBLEM_BAR, GtkBox)

/* With no @problem the bar is hidden, and with no @project its fixes. The (nullable) @link labels
 * one more button, which changes nothing and leads to where the problem can be mended by hand. */
void cw_problem_bar_show (CwProblemBar *self, const GError *problem, CwProject *project,
                          const char *link);
